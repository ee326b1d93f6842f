"""What one answer says for one rule set against another."""

from typing import NamedTuple

from .judge import Judge, Outcome

_MADE_LIVE = 5


class Votes(NamedTuple):
    """Of the questions that two rule sets answer differently: how many the program answers more like each does."""

    holder: int = 0
    rival: int = 0
    neither: int = 0

    @property
    def holds(self) -> bool:
        """Whether the answers bear out the holder, and do not merely fit it less badly."""
        return self.holder > self.rival and self.holder >= self.neither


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


def weight(judge: Judge, ours: Outcome, theirs: Outcome) -> int:
    """A live game can stay for long where some limit refuses a move, so a move that was made counts for more."""
    if is_idle(judge, ours, theirs):
        return 0
    right, other = (ours, theirs) if ours.passed else (theirs, ours)
    is_made = right.passed and right.steps and other.steps and right.steps[-1].ruling.legal
    return _MADE_LIVE if ours.seen.question.is_live and is_made and not other.steps[-1].ruling.legal else 1


def vote_of(ours: Outcome, theirs: Outcome) -> str | None:
    """Whom an answer speaks for. A bug in some other place of the position must not spoil the vote."""
    if theirs.skipped or (ours.passed and theirs.passed):
        return None
    these, those = ({each.place for each in outcome.wrong} for outcome in (ours, theirs))
    if these < those or those < these:
        return "holder" if these < those else "rival"
    return "neither" if ours.expected != theirs.expected else None
