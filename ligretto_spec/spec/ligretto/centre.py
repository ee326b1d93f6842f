"""What fits in the centre."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import TypeAlias

from ligretto_spec.spec.core.cards import Card, Cards, Owned
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .policies.deck import Deck, OtherDeck
from .position import Centre

Openings: TypeAlias = Mapping[Card, tuple[Owned | None, ...]]


def misfit(deck: Deck, card: Card, top: Card | None) -> Refusal | None:
    """Return why `card` cannot go on `top`, or None if it fits. With no `top`, the card opens a new pile.

    A card fits a pile that is not complete if it has the same colour as the top and is one higher.

    Rules: centre.opens-with-one, centre.complete, centre.same-colour, centre.ascending.
    """
    if top is None:
        return None if deck.number[card] == 1 else refusals.NEEDS_ONE
    if deck.number[top] == deck.ranks:
        return refusals.PILE_COMPLETE
    if card.suit != top.suit:
        return refusals.WRONG_COLOUR
    if deck.number[card] != deck.number[top] + 1:
        return refusals.WRONG_NUMBER
    return None


@lru_cache
def _fitting(deck: Deck) -> Mapping[Card | None, Cards]:
    """The cards that fit on each top, and those that open a pile."""
    tops = (None, *deck.cards)
    return MappingProxyType({top: tuple(card for card in deck.cards if not misfit(deck, card, top)) for top in tops})


@lru_cache  # most moves leave the centre as it was
def openings(deck: Deck, centre: Centre) -> Openings:
    """Each card that fits, with the tops that take it; `None` stands for a new pile."""
    fitting = _fitting(deck)
    wanted: dict[Card, tuple[Owned | None, ...]] = dict.fromkeys(fitting[None], (None,))
    for pile in centre:
        top = pile[-1]
        if top.card not in fitting:
            raise OtherDeck(top.card)
        for card in fitting[top.card]:
            wanted[card] = (*wanted.get(card, ()), top)
    return MappingProxyType(wanted)


def pile_with(centre: Centre, card: Owned) -> int | None:
    """Find the pile that holds a card, covered or not. Whose it is does not matter. Rules: centre.shared."""
    for index, pile in enumerate(centre):
        if card in pile:
            return index
    return None
