"""The option `handicap`: who is dealt a larger or a smaller stack."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ligretto_spec.spec.core.policy import POSITIVE, SIGNED, Policy


@dataclass(frozen=True, kw_only=True)
class Handicap(Policy, ABC):
    """How the size of the stack differs from seat to seat. It changes only the deal."""

    kind: str

    @abstractmethod
    def extra_cards(self, seat: int, rounds: Sequence[Sequence[int]]) -> int:
        """How many more cards this seat's stack gets, or fewer if negative, given the scores of the earlier rounds."""


@dataclass(frozen=True, kw_only=True)
class NoHandicap(Handicap):
    """All stacks have the same size."""

    kind: Literal["none"] = "none"

    def extra_cards(self, seat: int, rounds: Sequence[Sequence[int]]) -> int:
        """Rules: setup.handicap."""
        return 0


@dataclass(frozen=True, kw_only=True)
class FixedHandicap(Handicap):
    """Each seat gets the same number of extra cards in every round."""

    kind: Literal["fixed"] = "fixed"
    extra: tuple[int, ...] = field(default=(), metadata={"each": SIGNED})
    """The extra cards of seat 0, of seat 1, and so on. Seats past the end of the list get none."""

    def extra_cards(self, seat: int, rounds: Sequence[Sequence[int]]) -> int:
        """Rules: setup.handicap."""
        return self.extra[seat] if seat < len(self.extra) else 0


@dataclass(frozen=True, kw_only=True)
class ProgressiveHandicap(Handicap):
    """A seat's stack grows with each round in which it had the highest score, shared or not."""

    kind: Literal["progressive"] = "progressive"
    step: int = field(default=1, metadata=POSITIVE)
    """The extra cards for each such round."""

    def extra_cards(self, seat: int, rounds: Sequence[Sequence[int]]) -> int:
        """Rules: setup.handicap."""
        return self.step * sum(scores[seat] == max(scores) for scores in rounds)
