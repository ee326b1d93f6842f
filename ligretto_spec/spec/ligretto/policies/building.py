"""The option `building`: whether cards may be piled up in a player's own row."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy

from ..position import Source

_ONE_SIDE = "RBHD"


@dataclass(frozen=True, kw_only=True)
class Building(Policy, ABC):
    """Which cards may go onto a pile of the player's own row."""

    kind: str

    @abstractmethod
    def draws_on(self) -> Collection[Source]:
        """The places from which a card may be built. With none, there is no building."""

    @abstractmethod
    def contrasts(self, card: Card, top: Card) -> bool:
        """Whether the card's colour may lie on that top."""

    @abstractmethod
    def descends(self, number: int, top: int) -> bool:
        """Whether a card of this number may lie on a top of that number."""

    def moves_runs(self) -> bool:
        """Whether a covered row card may move, with those on it."""
        return False

    def fills_gaps(self) -> bool:
        """Whether a build may start a pile in a gap."""
        return False


@dataclass(frozen=True, kw_only=True)
class NoBuilding(Building):
    """Each slot holds one card."""

    kind: Literal["none"] = "none"

    def draws_on(self) -> Collection[Source]:
        """Rules: build.allowed."""
        return ()

    def contrasts(self, card: Card, top: Card) -> bool:
        """No card lies on another."""
        return False

    def descends(self, number: int, top: int) -> bool:
        """No card lies on another."""
        return False


@dataclass(frozen=True, kw_only=True)
class BuildDown(Building):
    """Row piles count down, in contrasting colours."""

    kind: Literal["down"] = "down"
    step: Literal["one", "any"] = "one"
    """Whether a card must be exactly one lower than the card beneath it, or may be any lower."""
    colour: Literal["opposite", "different"] = "opposite"
    """Whether its colour must be the opposite one, or only a different one."""
    sources: tuple[Source, ...] = get_args(Source)
    """Where a card may come from."""
    runs: bool = False
    """Whether a card may move together with those that lie on it."""
    gaps: Literal["refill", "any"] = "refill"
    """Whether only a refill may fill a gap, or a build may too."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.sources:
            raise InvalidInput('sources: name at least one of stack, discard and row, or choose the kind "none".')
        object.__setattr__(self, "sources", tuple(source for source in get_args(Source) if source in self.sources))
        if self.step == "any" and "row" in self.sources:
            raise InvalidInput(
                'step = "any" cannot go with "row" among the sources, as the search for a stalemate would explode. '
                'Set sources = ["stack", "discard"].'
            )

    def draws_on(self) -> Collection[Source]:
        """Rules: build.allowed, build.sources."""
        return self.sources

    def contrasts(self, card: Card, top: Card) -> bool:
        """Rules: build.colour."""
        if self.colour == "different":
            return card.suit != top.suit
        return (card.suit in _ONE_SIDE) != (top.suit in _ONE_SIDE)

    def descends(self, number: int, top: int) -> bool:
        """Rules: build.descending."""
        return number == top - 1 if self.step == "one" else number < top

    def moves_runs(self) -> bool:
        """Rules: build.run."""
        return self.runs

    def fills_gaps(self) -> bool:
        """Rules: build.gap."""
        return self.gaps == "any"
