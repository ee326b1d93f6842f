"""The option `recycle`: how the discard becomes the hand."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from ligretto_spec.core.cards import Cards
from ligretto_spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Recycling(Policy, ABC):
    """The order of the new hand."""

    kind: str
    and_flip: bool = False
    """Whether the same move also flips."""
    shuffles: ClassVar[bool] = False
    """Whether the move must bring a new order for the cards."""

    @abstractmethod
    def new_hand(self, cards: Cards) -> Cards:
        """The new hand, given the discard; or given the checked shuffle, if this kind `shuffles`."""


@dataclass(frozen=True, kw_only=True)
class TurnOver(Recycling):
    """The discard is turned over."""

    kind: Literal["turn-over"] = "turn-over"

    def new_hand(self, cards: Cards) -> Cards:
        """Rules: hand.recycle."""
        return cards[::-1]


@dataclass(frozen=True, kw_only=True)
class Shuffle(Recycling):
    """The discard is shuffled."""

    kind: Literal["shuffle"] = "shuffle"
    shuffles: ClassVar[bool] = True

    def new_hand(self, cards: Cards) -> Cards:
        """Rules: hand.recycle."""
        return cards
