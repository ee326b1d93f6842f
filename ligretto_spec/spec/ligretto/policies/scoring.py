"""The option `scoring`: what a round is worth."""

from dataclasses import dataclass, field

from ligretto_spec.spec.core.policy import SIGNED, Policy


@dataclass(frozen=True, slots=True, kw_only=True)
class Count:
    """What a score keeper notes of one seat."""

    centre: int
    """How many of its cards lie in the centre."""
    stack: int
    """How many cards its stack has left."""
    tens: int = 0
    """How many of its centre cards finished a pile."""
    out: bool = False
    """Whether it is the caller."""
    fines: int = 0
    """The points that it lost to misplays."""


@dataclass(frozen=True, kw_only=True)
class Scoring(Policy):
    """Points for a card in the centre, for one in the stack, extra for a 10, and extra for the caller."""

    centre: int = field(default=1, metadata=SIGNED)
    """The points for each card in the centre."""
    stack: int = field(default=-2, metadata=SIGNED)
    """The points for each card left in the stack."""
    ten: int = field(default=0, metadata=SIGNED)
    """The extra points for each card that finished a pile."""
    out: int = field(default=0, metadata=SIGNED)
    """The extra points for the caller."""

    def score(self, count: Count) -> int:
        """One seat's score for the round. Rules: score.round."""
        cards = self.centre * count.centre + self.stack * count.stack
        return cards + self.ten * count.tens + self.out * count.out - count.fines
