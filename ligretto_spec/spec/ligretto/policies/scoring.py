"""The option `scoring`: what a round is worth."""

from dataclasses import dataclass, field

from ligretto_spec.spec.core.policy import SIGNED, Policy


@dataclass(frozen=True, slots=True, kw_only=True)
class Count:
    """What a score keeper notes of one seat."""

    centre: int
    stack: int
    tens: int = 0
    """How many of its centre cards finished a pile."""
    out: bool = False
    """Whether it is the caller."""
    fines: int = 0


@dataclass(frozen=True, kw_only=True)
class Scoring(Policy):
    """Points for a card in the centre, for one in the stack, extra for a 10, and extra for the caller."""

    centre: int = field(default=1, metadata=SIGNED)
    stack: int = field(default=-2, metadata=SIGNED)
    ten: int = field(default=0, metadata=SIGNED)
    out: int = field(default=0, metadata=SIGNED)

    def score(self, count: Count) -> int:
        """One seat's score for the round. Rules: score.round."""
        cards = self.centre * count.centre + self.stack * count.stack
        return cards + self.ten * count.tens + self.out * count.out - count.fines
