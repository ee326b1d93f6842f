"""Options that others keep from ever showing, each with the reason."""

from dataclasses import replace

from ..engine.policies.flip import Flipping
from ..engine.policies.stack_play import NeverFromStack
from ..engine.policies.stalemate import EndRound, FlipSingles, Reshuffle, RotateHand, RotateStack
from ..engine.rules import Rules
from .setup import shortest


def canonical(rules: Rules) -> Rules:
    """One form for rule sets that answer every question alike."""
    deck, flip, stalemate = rules.deck, rules.flip, rules.stalemate
    if deck.ranks == 2:
        # A run of two has one order.
        deck = replace(deck, order="up")
    if type(flip) is Flipping:
        # No flip can turn more than a deck.
        flip = replace(flip, count=min(flip.count, len(deck.cards)))
    if type(flip) is Flipping and flip.count == 1:
        # A packet of one has no order, and is never short.
        flip = replace(flip, short="turn-rest", shows="third")
    if type(flip) is Flipping and flip.short == "turn-rest" and (flip.count == 1 or rules.recycle.shuffles):
        # Every card of the hand can show, so every stalemate is dead.
        stalemate = EndRound() if type(stalemate) in (Reshuffle, RotateHand, FlipSingles) else stalemate
    if (
        type(stalemate) is RotateStack
        and type(rules.stack_play) is NeverFromStack
        and "stack" not in rules.building.draws_on()
    ):
        # No stack card could leave were it the top, so every stalemate is dead.
        stalemate = EndRound()
    return rules.replace(deck=deck, layout=shortest(rules.layout, deck.max_players), flip=flip, stalemate=stalemate)
