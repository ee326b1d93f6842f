"""From many failed questions to one small one for each bug."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from ligretto_spec.conformance.asking.compare import MALFORMED, disputed_moves, position_in
from ligretto_spec.conformance.asking.shrink import Simpler, fewer_moves, shrink
from ligretto_spec.conformance.asking.trials import kind_of_question, size, trial_of
from ligretto_spec.conformance.programs.examiner import Examiner, Outcome
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Trial, conformance_of
from ligretto_spec.support.requests import playing, read_question

_MOST_LONG_FAILURES = 30
_MOST_COMPARED = 30
_MOST_SHRUNK = 60
_MOST_COMPONENTS = 300
_CLEAREST_FIRST = ("play", "fits", "deal", "score", "winners", "stuck", "legal")


@dataclass(kw_only=True)
class Finding:
    """One bug, as far as answers can tell."""

    outcome: Outcome
    """The smallest question that shows it."""
    suspects: Sequence[str]
    members: list[Outcome] = field(default_factory=list)
    """The failures as they were first seen."""

    @property
    def rule(self) -> str:
        """The rule to blame."""
        return self.suspects[0]


def findings(examiner: Examiner, failed: Sequence[Outcome], *, shrinking: bool = True) -> list[Finding]:
    """Shrink one failure of each sort, blame it, and join those that have one cause."""
    if shrinking:
        long = sorted((each for each in failed if _moves(each) > 1), key=_order)[:_MOST_LONG_FAILURES]
        failed = [each for each in failed if _moves(each) <= 1] + [_shrunk(examiner, x, fewer_moves) for x in long]
    sorts: dict[Hashable, list[Outcome]] = {}
    for outcome in sorted(failed, key=_order):
        sorts.setdefault(_sort(examiner, outcome), []).append(outcome)
    found: list[Finding] = []
    complaints: set[str | None] = set()
    for index, members in enumerate(sorts.values()):
        # A failure that `lacks` could excuse, such as a tie, shows a bug less plainly.
        first = next((each for each in members[:_MOST_COMPARED] if not examiner.is_allowable(each)), members[0])
        # Failures with one complaint will be joined, so only the first is worth the asking.
        is_new = (complaint := _complaint(first)) not in complaints - {None}
        complaints.add(complaint)
        outcome = _shrunk(examiner, first) if shrinking and is_new and index < _MOST_SHRUNK else first
        found.append(Finding(outcome=outcome, suspects=suspects(examiner, outcome), members=members))
    order = list(examiner.game.book.rules)
    return sorted(_joined(_independent(examiner, found)), key=lambda finding: order.index(finding.rule))


def _moves(outcome: Outcome) -> int:
    return len(outcome.trial.request.get("moves", ()))


def _order(outcome: Outcome) -> tuple[object, ...]:
    request = outcome.trial.request
    return _moves(outcome) > 1, _CLEAREST_FIRST.index(request["op"]), size(request)


def _sort(examiner: Examiner, outcome: Outcome) -> Hashable:
    return *kind_of_question(outcome.sent), outcome.reply.trouble, *suspects(examiner, outcome)


def _shrunk(examiner: Examiner, outcome: Outcome, simpler: Simpler | None = None) -> Outcome:
    """The same trouble on a plainer question. A silence is left as it is: each step would cost a timeout."""
    rules, best, allowable = outcome.trial.rules, outcome, examiner.is_allowable(outcome)

    def still_fails(request: Data) -> bool:
        nonlocal best, allowable
        other = examiner.attempt(rules, request)
        if not (other and other.failed and other.reply.trouble == outcome.reply.trouble) or examiner.is_in_doubt(other):
            return False
        also = examiner.is_allowable(other)
        if allowable or not also or _moves(other) < _moves(best):
            best, allowable = other, also
        return best is other

    if outcome.reply.trouble != "silence":
        shrink(rules, outcome.trial.request, still_fails, simpler)
    return best


def suspects(examiner: Examiner, outcome: Outcome) -> Sequence[str]:
    """The rule to blame, and then those whose bugs could look the same."""
    trial, questions = outcome.trial, conformance_of(examiner.game)
    if named := [each.rule for each in outcome.wrong if each.rule]:
        return list(dict.fromkeys(named))
    if trial.request["op"] == "play":
        got = None
        with suppress(InvalidInput):
            got = position_in(trial, outcome.reply.got)
        return questions.suspects(trial, got, outcome.wrong)
    for move in _disputed(outcome)[:1]:
        if refusal := move.expected["rulings"][0].get("rule"):
            return [refusal]
        return questions.suspects(move, trial.request["position"], ())
    return questions.blame(trial)


def _disputed(outcome: Outcome) -> list[Trial[RuleSet]]:
    """For a wrong list of legal moves: each move that it has wrongly or leaves out, as a question of its own."""
    trial = outcome.trial
    if trial.request["op"] != "legal" or outcome.reply.trouble or outcome.wrong[0].part == MALFORMED:
        return []
    extra, missing = disputed_moves(trial, outcome.reply.got)
    return [each for move in extra + missing if (each := _made(trial, move))]


def _made(trial: Trial[RuleSet], move: Data) -> Trial[RuleSet] | None:
    """A listed move as a question, with the shuffle or the roll that a list leaves out."""
    game, rules = registry.game_of(trial.rules), trial.rules
    with suppress(InvalidInput):
        position, moves = read_question(game, rules, {**trial.request, "moves": [move]})
        return trial_of(rules, playing(game, rules, position, moves, Random(0)), trial.hello)
    return None


def _independent(examiner: Examiner, found: list[Finding]) -> list[Finding]:
    """Without the findings that another one explains."""
    alive = list(found)
    for finding in sorted(found, key=_vagueness, reverse=True):
        others = [each for each in alive if each is not finding]
        guilty = {each.rule for each in others} - {finding.rule}
        alike = {_complaint(each.outcome) for each in others} - {None}
        if (
            guilty.intersection(finding.suspects)
            or _complaint(finding.outcome) in alike
            or guilty.intersection(_blame_under_doubts(examiner, finding.outcome))
            or _rests_on_a_bug(examiner, finding.outcome, guilty)
        ):
            alive = others
            for cause in [each for each in others if each.rule in finding.suspects[1:]][:1]:
                cause.members += finding.members
    return alive


def _blame_under_doubts(examiner: Examiner, outcome: Outcome) -> Iterator[str]:
    """The rule that the answer would break, were an undetermined option otherwise."""
    for rival in examiner.doubts:
        trial = examiner.trial(rival, outcome.trial.request)
        if trial and trial.expected != outcome.trial.expected:
            other = examiner.judged(trial, outcome.sent, outcome.reply)
            yield from suspects(examiner, other)[:1] if other.wrong else ()


def _vagueness(finding: Finding) -> tuple[object, ...]:
    """A list of legal moves, or a ruling alone, says least about the cause. So it is the first to be explained."""
    outcome = finding.outcome
    is_raw = outcome is finding.members[0] and _complaint(outcome) is not None
    only_rulings = bool(outcome.wrong) and all(each.part.startswith("ruling") for each in outcome.wrong)
    return outcome.sent["op"] == "legal", is_raw, only_rulings, len(finding.suspects), _order(outcome)


def _complaint(outcome: Outcome) -> str | None:
    """A cause that spans rules: what a program said as it failed to answer, without the cards and numbers in it."""
    if any(not ruling["legal"] for ruling in outcome.trial.expected.get("rulings", ())[:-1]):
        return "it goes wrong after a refusal"
    unreadable = [each.got for each in outcome.wrong if each.part == MALFORMED]
    if not (outcome.reply.trouble or unreadable):
        return None
    words = " ".join([outcome.reply.what, outcome.reply.log[-300:], *unreadable])
    return re.sub(r"\w*\d\w*|\b[SHDC][AJQK]\b|\[.*", "", words)


def _rests_on_a_bug(examiner: Examiner, outcome: Outcome, guilty: set[str]) -> bool:
    """Whether a simpler question, on which this one's answer rests, already fails as another finding does."""
    components: Iterable[tuple[Data, Sequence[str]]] = [(each.request, list(guilty)) for each in _disputed(outcome)]
    if guilty and not components:
        components = conformance_of(examiner.game).components(outcome.trial)
    relevant = ((request, rules) for request, rules in components if guilty.intersection(rules))
    for request, rules in islice(relevant, _MOST_COMPONENTS):
        other = examiner.attempt(outcome.trial.rules, request)
        if other and other.failed and set(rules).intersection(suspects(examiner, _shrunk(examiner, other))):
            return True
    return False


def _joined(found: list[Finding]) -> list[Finding]:
    by_rule: dict[str, Finding] = {}
    # A deal shows a fault in the set-up more plainly than the moves that follow from it.
    for finding in sorted(found, key=lambda each: (each.outcome.sent["op"] != "deal", _order(each.outcome))):
        if (first := by_rule.setdefault(finding.rule, finding)) is not finding:
            first.members += finding.members
    return list(by_rule.values())
