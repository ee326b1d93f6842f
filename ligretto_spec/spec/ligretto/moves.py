"""What players and the table can do. A card may be given as its name."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from ligretto_spec.spec.core.arguments import listed
from ligretto_spec.spec.core.cards import Card, Cards, Owned


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """A card to the centre."""

    do: ClassVar[str] = "play"
    player: int
    """The seat that makes the move, counted from 0."""
    card: Card
    """The card that is played."""
    onto: Owned | None
    """The card that the player saw on top of the pile; `None` opens a pile."""
    at: float | None = None
    """In a race: when the card reached the pile, in milliseconds."""

    def __post_init__(self) -> None:
        if type(self.card) is not Card:
            object.__setattr__(self, "card", Card(self.card))
        if self.onto is not None and type(self.onto) is not Owned:
            object.__setattr__(self, "onto", Owned(self.onto))

    def __repr__(self) -> str:
        at = "" if self.at is None else f", at={self.at}"
        return f"Play(player={self.player}, card={self.card!r}, onto={self.onto!r}{at})"


@dataclass(frozen=True, slots=True, kw_only=True)
class Flip:
    """Cards from the hand to the discard."""

    do: ClassVar[str] = "flip"
    player: int
    """The seat that makes the move, counted from 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Recycle:
    """The discard becomes the hand."""

    do: ClassVar[str] = "recycle"
    player: int
    """The seat that makes the move, counted from 0."""
    hand: Cards | None = None
    """The new order, where the rules shuffle."""

    def __post_init__(self) -> None:
        if self.hand is not None:
            object.__setattr__(self, "hand", tuple(map(Card, listed(self.hand, "hand"))))


@dataclass(frozen=True, slots=True, kw_only=True)
class Refill:
    """The stack's top into a gap in the row."""

    do: ClassVar[str] = "refill"
    player: int
    """The seat that makes the move, counted from 0."""
    slot: int
    """The empty slot, counted from 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """A card, with any that lie on it, onto a slot of the player's own row."""

    do: ClassVar[str] = "build"
    player: int
    """The seat that makes the move, counted from 0."""
    card: Card
    """The card that moves; of a run, the lowest."""
    slot: int
    """The slot that it goes to, counted from 0."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "card", Card(self.card))


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """The shout that ends the round."""

    do: ClassVar[str] = "call"
    player: int
    """The seat that makes the move, counted from 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Remedy:
    """The table's way out of a stalemate: the move `{"do": "stalemate"}`."""

    do: ClassVar[str] = "stalemate"
    hands: tuple[Cards, ...] | None = None
    """Each seat's new hand, where the rules shuffle."""

    def __post_init__(self) -> None:
        if self.hands is not None:
            hands = tuple(tuple(map(Card, listed(hand, "hands"))) for hand in listed(self.hands, "hands"))
            object.__setattr__(self, "hands", hands)


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    """Cards that land together, the lowest first."""

    do: ClassVar[str] = "race"
    plays: tuple[Play, ...]
    """At most one play from each player."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "plays", listed(self.plays, "plays"))


Move: TypeAlias = Play | Flip | Recycle | Refill | Build | Call | Remedy | Race
"""Any move of this game."""
