"""The option `series`: whether a play from the hand may be continued."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Series(Policy, ABC):
    """Which cards continue a series."""

    kind: str

    @abstractmethod
    def climbs(self, rise: int) -> bool:
        """Whether a card may follow the top, given how many ranks above it it is, not counting those skipped."""


@dataclass(frozen=True, kw_only=True)
class NoSeries(Series):
    """One play is the whole turn."""

    kind: Literal["never"] = "never"

    def climbs(self, rise: int) -> bool:
        """Rules: series.continue."""
        return False


@dataclass(frozen=True, kw_only=True)
class Consecutive(Series):
    """The same rank, or the next up."""

    kind: Literal["consecutive"] = "consecutive"

    def climbs(self, rise: int) -> bool:
        """Rules: series.continue."""
        return rise in (0, 1)


@dataclass(frozen=True, kw_only=True)
class AnyHigher(Series):
    """The same rank, or any above it."""

    kind: Literal["any-higher"] = "any-higher"

    def climbs(self, rise: int) -> bool:
        """Rules: series.continue."""
        return rise >= 0
