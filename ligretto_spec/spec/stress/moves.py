"""What players and the table can do. A card may be given as its name."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from ligretto_spec.spec.core.arguments import listed
from ligretto_spec.spec.core.cards import Card, Cards

from .pack import pack_card


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """A card from the row to a centre pile."""

    do: ClassVar[str] = "play"
    player: int
    """The seat that makes the move, counted from 0."""
    card: Card
    """The card that is played."""
    onto: Card
    """The card that the player saw on top of the pile."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "card", pack_card(self.card))
        object.__setattr__(self, "onto", pack_card(self.onto))


@dataclass(frozen=True, slots=True, kw_only=True)
class Merge:
    """A whole slot onto another of the same rank."""

    do: ClassVar[str] = "merge"
    player: int
    """The seat that makes the move, counted from 0."""
    card: Card
    """The top of the slot that moves."""
    slot: int
    """Where it goes."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "card", pack_card(self.card))


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """The shout of "Stress", which makes the other player take both piles."""

    do: ClassVar[str] = "call"
    player: int
    """The seat that makes the move, counted from 0."""
    hand: Cards | None = None
    """The other player's new hand, before the refill and the turn-up, where the rules shuffle."""

    def __post_init__(self) -> None:
        if self.hand is not None:
            object.__setattr__(self, "hand", tuple(map(pack_card, listed(self.hand, "hand"))))


@dataclass(frozen=True, slots=True, kw_only=True)
class Remedy:
    """The table's way out of a stalemate: the move `{"do": "stalemate"}`."""

    do: ClassVar[str] = "stalemate"
    hands: tuple[Cards, ...] | None = None
    """When both hands are empty: each seat's own pile, shuffled."""

    def __post_init__(self) -> None:
        if self.hands is not None:
            hands = tuple(tuple(map(pack_card, listed(hand, "hands"))) for hand in listed(self.hands, "hands"))
            object.__setattr__(self, "hands", hands)


Move: TypeAlias = Play | Merge | Call | Remedy
"""Any move of this game."""
