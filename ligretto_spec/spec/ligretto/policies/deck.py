"""The options `deck` and `layout`: the cards that each player owns, and how they are dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import Literal, NoReturn

from ligretto_spec.spec.core.cards import HIGHEST_RANK, MOST_PLAYERS, Card, Cards, card_of
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Deck(Policy):
    """One card of each rank in each of four suits."""

    suits: Literal["RGBY", "SHDC"] = "RGBY"
    """Four colours, or the suits of ordinary playing cards."""
    ranks: int = field(default=10, metadata={"ge": 2, "le": HIGHEST_RANK})
    """How many cards each suit has."""
    order: Literal["up", "down"] = "up"
    """A pile runs 1, 2, 3 and on, or 1 and then from the highest rank down to 2."""
    max_players: int = field(default=12, metadata={"ge": 2, "le": MOST_PLAYERS})
    """The largest table."""

    @cached_property
    def cards(self) -> Cards:
        """All the cards of one player. Rules: deck.cards."""
        return tuple(card for suit in self.suits for card in whole_pile(self, suit))

    @cached_property
    def number(self) -> Mapping[Card, int]:
        """Each card's place in its run, from 1. It is what the rules mean by "a 1" and by "higher"."""
        piles = (whole_pile(self, suit) for suit in self.suits)
        return MappingProxyType(_Numbers((card, place) for pile in piles for place, card in enumerate(pile, start=1)))

    @cached_property
    def after(self) -> Mapping[Card, Card]:
        """The card that follows each card in its run. The last has none."""
        return MappingProxyType(dict(pair for suit in self.suits for pair in pairwise(whole_pile(self, suit))))

    def __getstate__(self) -> dict[str, object]:
        """Leave out the read-only tables, which cannot be pickled. A copy computes its own."""
        return {name: value for name, value in vars(self).items() if name not in ("number", "after")}


class OtherDeck(InvalidInput, KeyError):
    """A position was dealt or read under other rules. To a caller of `Deck.number` it is a `KeyError`."""

    def __str__(self) -> str:
        card = self.args[0]
        return f"the position holds {card}, which the deck of these rules lacks. Pass the rules that it was made under."


class _Numbers(dict[Card, int]):
    def __missing__(self, card: Card) -> NoReturn:
        raise OtherDeck(card)


def whole_pile(deck: Deck, suit: str) -> Cards:
    """A suit's cards in the order of a finished pile. Rules: deck.order."""
    rest = range(2, deck.ranks + 1)
    return tuple(card_of(suit, rank) for rank in (1, *(rest if deck.order == "up" else reversed(rest))))


def lacking(deck: Deck, card: str) -> InvalidInput:
    """The error for a card that the deck does not have."""
    first, last = card_of(deck.suits[0], 1), card_of(deck.suits[0], deck.ranks)
    return InvalidInput(
        f"the deck has no {card}. It has {first[1:]} to {last[1:]} in the suits {' '.join(deck.suits)}."
    )


_PILE = MappingProxyType({"ge": 1, "le": 51})


@dataclass(frozen=True, kw_only=True)
class Layout(Policy):
    """The size of the stack, and of the row at each size of table."""

    stack: int = field(default=10, metadata=_PILE)
    """How many cards each stack is dealt."""
    row: tuple[int, ...] = field(default=(5, 4, 3), metadata={"each": _PILE})
    """Slots for two players, for three, and so on. The last entry serves all larger tables."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < len(self.row) < MOST_PLAYERS:
            raise InvalidInput(f"row: give from 1 to {MOST_PLAYERS - 1} entries, the first for two players.")

    def slots(self, players: int) -> int:
        """The length of each row at a table of this size. Rules: setup.row."""
        return self.row[min(players - 2, len(self.row) - 1)]
