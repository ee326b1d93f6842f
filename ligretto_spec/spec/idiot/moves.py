"""What a player can do. A card may be given as its name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from ligretto_spec.spec.core.arguments import is_whole, listed
from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import InvalidInput, quoted

from .pack import DEALT, in_order, pack_card


@dataclass(frozen=True, slots=True, kw_only=True)
class Swap:
    """Choose which three of the hand and face-up cards lie face up."""

    do: ClassVar[str] = "swap"
    player: int
    """The seat that makes the move, counted from 0."""
    up: Cards
    """The three cards that will lie face up."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "up", in_order(_cards(self.up)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """Cards of one rank, from the hand or face up, to the pile."""

    do: ClassVar[str] = "play"
    player: int
    """The seat that makes the move, counted from 0."""
    cards: Cards
    """In the order in which they are laid: the last lies on top."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", _cards(self.cards))


@dataclass(frozen=True, slots=True, kw_only=True)
class Chance:
    """Turn the stock's top card, which must then be played."""

    do: ClassVar[str] = "chance"
    player: int
    """The seat that makes the move, counted from 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PickUp:
    """Take the whole pile."""

    do: ClassVar[str] = "pick-up"
    player: int
    """The seat that makes the move, counted from 0."""
    card: Card | None = None
    """The face-up card to take with it, where `add_face_up` applies."""

    def __post_init__(self) -> None:
        if self.card is not None:
            object.__setattr__(self, "card", pack_card(self.card))


@dataclass(frozen=True, slots=True, kw_only=True)
class Blind:
    """Turn a face-down card, which must then be played."""

    do: ClassVar[str] = "blind"
    player: int
    """The seat that makes the move, counted from 0."""
    slot: int
    """The face-down slot, from 0 to 2."""

    def __post_init__(self) -> None:
        _check_slot(self.slot)


@dataclass(frozen=True, slots=True, kw_only=True)
class Follow:
    """Turn another face-down card, in the hope that it equals the last."""

    do: ClassVar[str] = "follow"
    player: int
    """The seat that makes the move, counted from 0."""
    slot: int
    """The face-down slot, from 0 to 2."""

    def __post_init__(self) -> None:
        _check_slot(self.slot)


@dataclass(frozen=True, slots=True, kw_only=True)
class Pass:
    """Stop a series, or leave a follow-up untried."""

    do: ClassVar[str] = "pass"
    player: int
    """The seat that makes the move, counted from 0."""


Move: TypeAlias = Swap | Play | Chance | PickUp | Blind | Follow | Pass
"""Any move of this game."""


def _cards(names: Iterable[str]) -> Cards:
    if isinstance(names, str):
        raise InvalidInput(f"expected several cards, not {quoted(names)}. Put a lone card in a tuple.")
    return tuple(map(pack_card, listed(names, "cards")))


def _check_slot(slot: int) -> None:
    if not is_whole(slot) or not 0 <= slot < DEALT:
        raise InvalidInput(f"there is no slot {quoted(slot)}. The face-down slots are 0 to {DEALT - 1}.")
