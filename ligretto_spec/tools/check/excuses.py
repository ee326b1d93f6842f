"""What else could explain a finding: a house rule, or something that the program does not claim to do."""

from collections.abc import Sequence
from dataclasses import replace

from ligretto_spec.core.data import Data
from ligretto_spec.core.policy import Policy
from ligretto_spec.core.questions import Hello
from ligretto_spec.core.rule_set import RuleSet
from ligretto_spec.formats.settings import departures

from ..asking.trials import objection, trial_of
from ..inference.infer import Detective
from ..inference.rivals import with_policy
from ..programs.examiner import Outcome
from ..programs.hello import allowances
from .findings import Finding
from .ledger import Ledger

_MEMBERS_TRIED = 20


def house_rules(
    ledger: Ledger, found: Sequence[Finding], seed: int, kinds: Sequence[type[Policy]]
) -> dict[str, RuleSet]:
    """By a finding's rule: a rule set under which its answer is right, and no right answer becomes wrong."""
    book, rules = ledger.examiner.game.book, ledger.rules
    options = [option for each in found for rule in each.suspects for option in book.rules[rule].options]
    played = Detective(ledger.examiner, seed, kinds).settle(rules, options) if found else rules
    singles = [with_policy(rules, option, getattr(played, option)) for option in departures(rules, played)]
    sound: dict[RuleSet, bool] = {}

    def explains(rival: RuleSet, finding: Finding) -> bool:
        # The position may be one that the rival never leads to. Its answer there still counts.
        outcome = finding.outcome
        trial = trial_of(rival, outcome.trial.request, ledger.examiner.hello, wary=True)
        if not (trial and ledger.examiner.judged(trial, outcome.sent, outcome.reply).passed):
            return False
        if rival not in sound:
            sound[rival] = all(ledger.passes_under(rival, each) is not False for each in ledger.passed)
        return sound[rival]

    rivals = [each for each in dict.fromkeys([*singles, played]) if each and each != rules]
    explained = ((each.rule, next((rival for rival in rivals if explains(rival, each)), None)) for each in found)
    return {rule: rival for rule, rival in explained if rival}


def hello_line(ledger: Ledger, finding: Finding) -> Data:
    """The one change to `hello` that would explain a finding, if there is one."""
    hello, request = ledger.examiner.hello, finding.outcome.trial.request
    if finding.outcome.reply.trouble:
        for do in (move["do"] for move in request.get("moves", ())[-1:]):
            if not any(move["do"] == do for each in ledger.passed for move in each.sent.get("moves", ())):
                return {
                    "moves": [each for each in ledger.examiner.game.wire.move_shapes if hello.has(each) and each != do]
                }
    best, most = None, 0
    for entry in allowances(ledger.examiner.game):
        wider = replace(hello, lacks=hello.lacks | {entry})
        if _is_excused(ledger, finding.outcome, wider):
            members = finding.members[:_MEMBERS_TRIED]
            excused = sum(_is_excused(ledger, each, wider) for each in members)
            if excused > most and excused >= len(members) * 0.8:
                best, most = entry, excused
    return {"lacks": [*sorted(hello.lacks), best]} if best else {}


def _is_excused(ledger: Ledger, outcome: Outcome, hello: Hello) -> bool:
    trial = replace(outcome.trial, hello=hello)
    return bool(objection(trial)) or not ledger.examiner.judged(trial, outcome.sent, outcome.reply).failed
