"""The house rule that would explain a finding."""

from collections.abc import Sequence
from functools import cache

from ligretto_spec.conformance.asking.compare import MALFORMED
from ligretto_spec.conformance.inference.infer import Detective
from ligretto_spec.conformance.inference.rivals import with_policy
from ligretto_spec.conformance.programs.examiner import Outcome
from ligretto_spec.protocol.settings import departures
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet

from .findings import Finding
from .ledger import Ledger

_MEMBERS_TRIED = 60


def house_rules(
    ledger: Ledger, found: Sequence[Finding], seed: int, kinds: Sequence[type[Policy]]
) -> dict[str, RuleSet]:
    """By a finding's rule: a rule set under which its answer is right, and no right answer becomes wrong."""
    book, rules = ledger.examiner.game.book, ledger.rules
    found = [each for each in found if each.outcome.wrong and each.outcome.wrong[0].part != MALFORMED]
    options = [option for each in found for rule in each.suspects for option in book.rules[rule].options]
    played = Detective(ledger.examiner, seed, kinds).settle(rules, options) if found else rules
    singles = [with_policy(rules, option, getattr(played, option)) for option in departures(rules, played)]
    rivals = [each for each in dict.fromkeys([played, *singles]) if each and each != rules]

    @cache
    def is_sound(rival: RuleSet) -> bool:
        return all(ledger.examiner.passes_under(rival, each) is not False for each in ledger.passed)

    explained = {}
    for finding in found:
        if rival := next((each for each in rivals if _explains(ledger, each, finding) and is_sound(each)), None):
            explained[finding.rule] = _least_of(ledger, rival, finding)
    return explained


def _explains(ledger: Ledger, rival: RuleSet, finding: Finding) -> bool:
    """Whether it makes the finding's answer right, and nearly all the others that failed with it."""
    sample = finding.members[:: len(finding.members) // _MEMBERS_TRIED + 1]
    others = [_is_right(ledger, rival, each) for each in sample]
    return bool(_is_right(ledger, rival, finding.outcome)) and others.count(False) <= others.count(True) / 4


def _is_right(ledger: Ledger, rival: RuleSet, outcome: Outcome) -> bool | None:
    """The position may be one that the rival never leads to: its answer there still counts. `None` if it is invalid."""
    return ledger.examiner.passes_under(rival, outcome, even_if_unfair=True)


def _least_of(ledger: Ledger, rival: RuleSet, finding: Finding) -> RuleSet:
    """The rival without the options that this finding does not need."""
    for option in departures(ledger.rules, rival):
        nearer = with_policy(rival, option, getattr(ledger.rules, option))
        rival = nearer if nearer and _is_right(ledger, nearer, finding.outcome) else rival
    return rival
