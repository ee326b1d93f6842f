"""What fits in the centre."""

from ligretto_spec.core.cards import Card, Owned
from ligretto_spec.core.rulings import Refusal

from . import refusals
from .policies.deck import Deck
from .position import Centre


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


def openings(deck: Deck, centre: Centre) -> dict[Card, list[Owned | None]]:
    """Each card that fits, with the tops that take it; `None` stands for a new pile."""
    wanted: dict[Card, list[Owned | None]] = {card: [None] for card in deck.cards[:: deck.ranks]}
    for pile in centre:
        if card := deck.after.get(pile[-1].card):
            wanted.setdefault(card, []).append(pile[-1])
    return wanted


def pile_with(centre: Centre, card: Owned) -> int | None:
    """Find the pile that holds a card, covered or not. Whose it is does not matter. Rules: centre.shared."""
    for index, pile in enumerate(centre):
        if card in pile:
            return index
    return None
