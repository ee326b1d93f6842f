"""What fits in the centre."""

from collections.abc import Mapping
from typing import TypeAlias

from ligretto_spec.spec.core.cards import Card, Owned
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .policies.deck import Deck
from .position import Centre

Openings: TypeAlias = Mapping[Card, tuple[Owned | None, ...]]

_latest: tuple[Deck | None, Centre | None, Openings] = None, None, {}
"""The last answer of `openings`, kept because most moves leave the centre as it was."""


def misfit(deck: Deck, card: Card, top: Card | None) -> Refusal | None:
    """Say why a card cannot go on a centre pile's top, or open a pile if there is no top.

    Rules: centre.opens-with-one, centre.complete, centre.same-colour, centre.ascending.
    """
    if top is None:
        return None if deck.number[card] == 1 else refusals.NEEDS_ONE
    if deck.after.get(top) == card:
        return None
    if top not in deck.after:
        return refusals.PILE_COMPLETE
    return refusals.WRONG_COLOUR if card.suit != top.suit else refusals.WRONG_NUMBER


def openings(deck: Deck, centre: Centre) -> Openings:
    """Each card that fits, with the tops that take it; `None` stands for a new pile."""
    global _latest
    latest_deck, latest_centre, wanted = _latest
    if centre is not latest_centre or deck is not latest_deck:
        wanted = _find_openings(deck, centre)
        _latest = deck, centre, wanted
    return wanted


def _find_openings(deck: Deck, centre: Centre) -> Openings:
    wanted: dict[Card, tuple[Owned | None, ...]] = dict.fromkeys(deck.cards[:: deck.ranks], (None,))
    after = deck.after
    for pile in centre:
        top = pile[-1]
        if card := after.get(top.card):
            wanted[card] = (*wanted[card], top) if card in wanted else (top,)
    return wanted


def pile_with(centre: Centre, card: Owned) -> int | None:
    """Find the pile that holds a card, covered or not. Whose it is does not matter. Rules: centre.shared."""
    for index, pile in enumerate(centre):
        if card in pile:
            return index
    return None
