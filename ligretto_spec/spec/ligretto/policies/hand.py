"""The options `flip` and `recycle`: how cards go from the hand to the discard, and back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.core.policy import POSITIVE, Policy


@dataclass(frozen=True, kw_only=True)
class Flipping(Policy):
    """How many cards a flip turns, when it may, and which of them shows."""

    count: int = field(default=3, metadata=POSITIVE)
    """How many cards one flip turns."""
    when: Literal["any-time", "stuck"] = "any-time"
    """`stuck`: only while the player has no legal play to the centre."""
    short: Literal["turn-rest", "top-up"] = "turn-rest"
    """`top-up`: a short hand first gets the discard beneath it."""
    shows: Literal["third", "first"] = "third"
    """`third`: the packet is turned over. `first`: it keeps its order."""

    def waits(self) -> bool:
        """Whether a player who can play must do that first. Rules: hand.flip."""
        return self.when == "stuck"

    def turn(self, hand: Cards, discard: Cards, singles: bool) -> tuple[Cards, Cards]:
        """The hand and the discard after one flip of a hand that is not empty. Rules: hand.flip, hand.short."""
        count = 1 if singles else self.count
        if len(hand) < count and self.short == "top-up":
            hand, discard = discard[::-1] + hand, ()
        packet = hand[: -count - 1 : -1] if self.shows == "third" else hand[-count:]
        return hand[:-count], discard + packet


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
