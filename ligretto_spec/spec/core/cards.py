"""Cards. Each is a string, its own name, that also knows its suit and rank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from random import Random
from types import MappingProxyType
from typing import NoReturn, TypeAlias, TypeVar

from .errors import InvalidInput, error_context, quoted

T = TypeVar("T")

COLOURS = "RGBY"
SUITS = "SHDC"
HIGHEST_RANK = 13
OTHERS = "..."
"""In a sketch, the cards that it does not name."""
MOST_PLAYERS = 32
_COURT = MappingProxyType({1: "A", 11: "J", 12: "Q", 13: "K"})


class Name(str):
    """A string whose attributes cannot be changed."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{self} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{self} cannot be changed")

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return type(self), (str(self),)


class Card(Name):
    """A card, such as `G4` or `SA`. It equals its name, and reads any letter case and either order.

    >>> Card("4g"), Card("4g").suit, Card("H1").rank
    ('G4', 'G', 1)
    """

    __slots__ = ("rank", "suit")
    suit: str
    """One of `RGBY` or `SHDC`."""
    rank: int
    """From 1 to 13. The ace is 1."""

    def __new__(cls, name: str) -> "Card":
        found = _SPELLINGS.get(name.strip().upper()) if isinstance(name, str) else None
        if found is None:
            raise unreadable(name, _SPELLINGS, 'a card. Write the suit, then the rank: "G4", "R10", "SA".')
        return found

    @property
    def colour(self) -> str:
        """The same as `suit`, in the word of Ligretto's rules."""
        return self.suit


class Owned(Name):
    """A card in the centre with its owner's seat, such as `G4@1`. It equals its name."""

    __slots__ = ("card", "owner")
    card: Card
    """The card without its owner."""
    owner: int
    """The seat whose deck it comes from."""

    def __new__(cls, name: str) -> "Owned":
        face, at, seat = name.partition("@") if isinstance(name, str) else (name, "", "")
        card, seat = Card(face), seat.strip()
        if not at:
            raise InvalidInput(f'{quoted(name)} has no owner. In the centre a card carries its seat: "{card}@0".')
        if not (seat.isascii() and seat.isdigit() and len(seat) <= 2):
            raise InvalidInput(f'{quoted(name)} has no seat after the "@". Seats count from 0: "{card}@0".')
        return owned(card, int(seat))


Cards: TypeAlias = tuple[Card, ...]
"""A pile, bottom first."""


def unreadable(name: object, spellings: Mapping[str, str], expected: str) -> InvalidInput:
    """The error for a name that is not a card or a die. It may be in the wrong place rather than misspelt."""
    face, at, _ = name.strip().upper().partition("@") if isinstance(name, str) else ("", "", "")
    if at and (piece := spellings.get(face.strip())):
        return InvalidInput(f'{quoted(name)} names an owner with "@", and none belongs here. Write "{piece}".')
    if face == OTHERS:
        return InvalidInput(f'"{OTHERS}" belongs only in a sketch, where it goes first in its list, and only once.')
    if "JOKER" in face:
        return InvalidInput(f"{quoted(name)} is a joker, and jokers are not modelled. Play without them.")
    return InvalidInput(f"{quoted(name)} is not {expected}")


@cache
def card_of(suit: str, rank: int) -> Card:
    """The one card of this suit and rank."""
    card = str.__new__(Card, suit + (_COURT.get(rank, str(rank)) if suit in SUITS else str(rank)))
    object.__setattr__(card, "suit", suit)
    object.__setattr__(card, "rank", rank)
    return card


@cache
def owned(card: Card, owner: int) -> Owned:
    """The card as it lies in the centre."""
    result = str.__new__(Owned, f"{card}@{int(owner)}")
    object.__setattr__(result, "card", Card(card))
    object.__setattr__(result, "owner", int(owner))
    return result


def read_each(read: Callable[[str], T], pile: Sequence[str], place: str, start: int = 0) -> tuple[T, ...]:
    """Pieces from their names, one by one. An error names the place and the index."""
    cards = []
    for index, name in enumerate(pile, start):
        with error_context(f"{place}[{index}]"):
            cards.append(read(name))
    return tuple(cards)


def same_cards(these: Iterable[str], those: Iterable[str]) -> bool:
    """Whether two piles differ at most in their order."""
    return sorted(these) == sorted(those)


def names(cards: Iterable[str]) -> list[str]:
    """The cards as plain strings, for JSON."""
    return [*map(_plain, cards)]


@cache
def _plain(card: str) -> str:
    return str(card)


_SPELLINGS = MappingProxyType(
    {
        spelling: card
        for card in (card_of(suit, rank) for suit in COLOURS + SUITS for rank in range(1, HIGHEST_RANK + 1))
        for rank in (card[1:], str(card.rank))
        for spelling in (card.suit + rank, rank + card.suit)
    }
)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with another item at one index."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def shuffle(items: Sequence[T], rng: Random) -> tuple[T, ...]:
    """The items in a random order."""
    return tuple(rng.sample(items, len(items)))
