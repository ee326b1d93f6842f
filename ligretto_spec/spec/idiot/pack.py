"""The one pack, and the order of its ranks."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Literal, TypeAlias, get_args

from ligretto_spec.spec.core.cards import SUITS, Card, Cards
from ligretto_spec.spec.core.errors import InvalidInput, quoted

Rank: TypeAlias = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
RANKS: tuple[Rank, ...] = get_args(Rank)
"""Lowest first."""
PACK: Cards = tuple(Card(suit + rank) for rank in RANKS for suit in SUITS)
"""In the order in which unordered cards are kept."""
DEALT = 3
"""How many cards lie face down, lie face up and are held at the start."""
SEATS = range(2, 6)

RANK: Mapping[str, Rank] = MappingProxyType({card: RANKS[index // len(SUITS)] for index, card in enumerate(PACK)})
VALUE: Mapping[str, int] = MappingProxyType({card: RANKS.index(RANK[card]) + 2 for card in PACK})


@cache
def _place(card: str) -> int:
    if card not in PACK:
        raise InvalidInput(f"the pack has no {quoted(card)}. Its suits are S, H, D and C.")
    return PACK.index(card)


def pack_card(name: str) -> Card:
    """The card of the pack that a name spells. Rules: deck.cards."""
    return PACK[_place(Card(name))]


def in_order(cards: Iterable[Card]) -> Cards:
    """Cards whose order means nothing, in the one order that they are kept in."""
    return tuple(sorted(cards, key=_place))


def one_rank(cards: Cards) -> bool:
    """Whether the cards are all equal, which is to say of one rank. Rules: deck.ranks."""
    return len({card.rank for card in cards}) == 1
