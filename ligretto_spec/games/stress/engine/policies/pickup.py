"""The option `pickup`: how the piles join a hand after a call."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from ligretto_spec.core.cards import Cards
from ligretto_spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Pickup(Policy, ABC):
    """The order of the hand that takes both piles."""

    kind: str
    shuffles: ClassVar[bool] = False
    """Whether the call must bring a new order for the cards."""

    @abstractmethod
    def new_hand(self, hand: Cards, centre: tuple[Cards, ...], shuffle: Cards) -> Cards:
        """The new hand. If this kind `shuffles`, `shuffle` is the hand and both piles in the call's order."""


@dataclass(frozen=True, kw_only=True)
class Shuffle(Pickup):
    """The hand and both piles are shuffled together."""

    kind: Literal["shuffle"] = "shuffle"
    shuffles: ClassVar[bool] = True

    def new_hand(self, hand: Cards, centre: tuple[Cards, ...], shuffle: Cards) -> Cards:
        """Rules: stress.call."""
        return shuffle


@dataclass(frozen=True, kw_only=True)
class Under(Pickup):
    """Both piles go under the hand as they lie, seat 0's lowest."""

    kind: Literal["under"] = "under"

    def new_hand(self, hand: Cards, centre: tuple[Cards, ...], shuffle: Cards) -> Cards:
        """Rules: stress.call."""
        return centre[0] + centre[1] + hand
