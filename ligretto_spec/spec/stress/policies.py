"""The options of Stress, with one class for each kind."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from ligretto_spec.spec.core import win
from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.policy import POSITIVE, Policy

from .pack import distance
from .position import Row


@dataclass(frozen=True, kw_only=True)
class Fitting(Policy, ABC):
    """Which cards a centre pile takes."""

    kind: str

    @abstractmethod
    def allows(self, card: Card, top: Card) -> bool:
        """Whether the card may lie on this one."""


@dataclass(frozen=True, kw_only=True)
class Adjacent(Fitting):
    """One rank above or below."""

    kind: Literal["adjacent"] = "adjacent"

    def allows(self, card: Card, top: Card) -> bool:
        """Rules: stress.adjacent."""
        return distance(card, top) == 1


@dataclass(frozen=True, kw_only=True)
class AdjacentOrEqual(Fitting):
    """One rank above or below, or the same rank."""

    kind: Literal["adjacent-or-equal"] = "adjacent-or-equal"

    def allows(self, card: Card, top: Card) -> bool:
        """Rules: stress.adjacent."""
        return distance(card, top) <= 1


@dataclass(frozen=True, kw_only=True)
class Pairing(Policy, ABC):
    """How cards of one rank come to share a slot."""

    kind: str

    @abstractmethod
    def allows_merging(self) -> bool:
        """Whether a player may put one slot on another."""

    def slot_for(self, row: Row, gap: int, card: Card) -> int:
        """Where a card goes that was drawn for a gap: there, or on a slot of its rank."""
        return gap


@dataclass(frozen=True, kw_only=True)
class ByMove(Pairing):
    """Merging is a move, made when the player likes."""

    kind: Literal["by-move"] = "by-move"

    def allows_merging(self) -> bool:
        """Rules: stress.pairs."""
        return True


@dataclass(frozen=True, kw_only=True)
class AtOnce(Pairing):
    """There is no such move, but a card that is drawn joins the first slot of its rank."""

    kind: Literal["at-once"] = "at-once"

    def allows_merging(self) -> bool:
        """Rules: stress.pairs."""
        return False

    def slot_for(self, row: Row, gap: int, card: Card) -> int:
        """Rules: stress.pairs."""
        return next((slot for slot, pile in enumerate(row) if pile and pile[-1].rank == card.rank), gap)


@dataclass(frozen=True, kw_only=True)
class Never(Pairing):
    """Each card keeps a slot of its own."""

    kind: Literal["never"] = "never"

    def allows_merging(self) -> bool:
        """Rules: stress.pairs."""
        return False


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


@dataclass(frozen=True, kw_only=True)
class Lone(Policy, ABC):
    """Whether the only player with a hand turns up for both."""

    kind: str

    @abstractmethod
    def lays_second(self, pile: Cards) -> bool:
        """Whether a second card goes on this, the other player's pile. It must be true of an empty one."""


@dataclass(frozen=True, kw_only=True)
class OwnPile(Lone):
    """The other pile gets a card only if it is empty."""

    kind: Literal["own-pile"] = "own-pile"

    def lays_second(self, pile: Cards) -> bool:
        """Rules: stress.lone."""
        return not pile


@dataclass(frozen=True, kw_only=True)
class BothPiles(Lone):
    """The other pile always gets a card."""

    kind: Literal["both-piles"] = "both-piles"

    def lays_second(self, pile: Cards) -> bool:
        """Rules: stress.lone."""
        return True


@dataclass(frozen=True, kw_only=True)
class Rounds(win.Rounds):
    """Whoever has won most rounds wins, after at least `rounds` of them."""

    rounds: int = field(default=1, metadata=POSITIVE)


@dataclass(frozen=True, kw_only=True)
class Points(win.Points):
    """Whoever has won most rounds wins, once that is at least `points`."""

    points: int = field(default=2, metadata=POSITIVE)
