"""What the answers say for one rule set against another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ligretto_spec.spec.core.errors import InvalidInput

from .judge import Judge, Observation, Outcome
from .pool import Pool
from .traces import trace_of

_MADE_LIVE = 5
_DECISIVE_LEAD = 12
_CLEAR_LEAD = 1.5


class Votes(NamedTuple):
    """Of the questions that two rule sets answer differently: how many the program answers more like each does."""

    holder: int = 0
    rival: int = 0
    neither: int = 0

    @property
    def holds(self) -> bool:
        """Whether the answers bear out the holder, and do not merely fit it less badly."""
        return self.holder > _CLEAR_LEAD * self.rival and self.holder >= self.neither

    @property
    def is_decisive(self) -> bool:
        """Whether one side is so far ahead that the other answers need not be read."""
        return 2 * max(self) - sum(self) >= _DECISIVE_LEAD


def count_votes(pool: Pool, holder: Judge, rival: Judge, evidence: Iterable[Sequence[Observation]]) -> Votes:
    """The votes of the first group of answers that has any."""
    counts = dict.fromkeys(Votes._fields, 0)
    for group in evidence:
        for ours in (pool.outcome(holder, seen) for seen in group):
            if ours.skipped or _is_right_too(rival, ours):
                continue
            if vote := _vote_of(ours, theirs := rival.outcome(ours.seen)):
                counts[vote] += _weight(rival, ours, theirs)
            elif ours.failed and theirs.failed and _applied(holder, ours) != _applied(rival, theirs):
                # A bug can look like one half of a house rule. Its other half then goes wrong under either rule.
                counts["neither"] += 2
            if Votes(**counts).is_decisive:
                break
        if any(counts.values()):
            break
    return Votes(**counts)


def _applied(judge: Judge, outcome: Outcome) -> Sequence[str]:
    trace = trace_of(judge, outcome.seen.question, outcome.steps)
    return trace.step.ruling.steps if trace.step else (trace.rule,)


def is_idle(judge: Judge, ours: Outcome, *others: Outcome) -> bool:
    """Whether a remedy that each rule set allows left no trace. It may have been refused, so it tells no kind."""
    moves, position = ours.seen.question.moves, ours.seen.question.position
    if not moves or moves[0].do != getattr(judge.conformance.remedy, "do", None):
        return False
    if not all(each.steps and each.steps[0].ruling.legal for each in (ours, *others)):
        return False
    for move in moves[1:]:
        position = judge.step(position, move).ruling.position
    return not judge.compare(position, ours.seen.reply)[1]


def _weight(judge: Judge, ours: Outcome, theirs: Outcome) -> int:
    """A live game can stay for long where some limit refuses a move, so a move that was made counts for more."""
    if is_idle(judge, ours, theirs):
        return 0
    right, other = (ours, theirs) if ours.passed else (theirs, ours)
    is_made = right.passed and right.steps and other.steps and right.steps[-1].ruling.legal
    return _MADE_LIVE if ours.seen.question.is_live and is_made and not other.steps[-1].ruling.legal else 1


def _vote_of(ours: Outcome, theirs: Outcome) -> str | None:
    """Whom an answer speaks for. A bug in some other place of the position must not spoil the vote."""
    if theirs.skipped or (ours.passed and theirs.passed):
        return None
    these, those = ({each.place for each in outcome.wrong} for outcome in (ours, theirs))
    if these < those or those < these:
        return "holder" if these < those else "rival"
    return "neither" if ours.expected != theirs.expected else None


def _is_right_too(judge: Judge, ours: Outcome) -> bool:
    """Whether other rules make the same of each move in a right answer. Most do, and this is quicker than judging."""
    if not (ours.passed and ours.seen.question.moves):
        return False
    try:
        return all(judge.game.judge(judge.rules, step.before, step.move) == step.ruling for step in ours.steps)
    except InvalidInput:
        return False


def gain(rival: Judge, wrong: Sequence[Outcome], right: Sequence[Outcome], sample: int) -> float:
    """About how many more answers a rival explains than it spoils. One that it only explains better counts half."""
    pairs = [(each, rival.outcome(each.seen)) for each in wrong[:sample]]
    gained = sum((1 if theirs.passed else 0.5) for ours, theirs in pairs if _vote_of(ours, theirs) == "rival")
    if not gained:
        return 0
    lost = sum(not _is_right_too(rival, each) and rival.outcome(each.seen).failed for each in right[:sample])
    return gained * len(wrong) / len(pairs) - lost * max(1, len(right) / sample) / 2
