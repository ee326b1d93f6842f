"""Options that others keep from ever showing, each with the reason."""

from dataclasses import replace

from ligretto_spec.spec.ligretto.policies.building import BuildDown
from ligretto_spec.spec.ligretto.policies.hand import Flipping
from ligretto_spec.spec.ligretto.policies.stack import NeverFromStack
from ligretto_spec.spec.ligretto.policies.stalemate import EndRound, FlipSingles, Reshuffle, RotateHand, RotateStack
from ligretto_spec.spec.ligretto.rules import Rules

from .draft import keeps_gaps, outlasts_a_stack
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
    if type(flip) is Flipping and _shows_every_card(flip, rules.recycle.shuffles):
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


def _shows_every_card(flip: Flipping, shuffles: bool) -> bool:
    """Whether flipping can show any card, whatever the hand and the discard."""
    if flip.count == 1 or flip.short == "turn-rest":
        # Pairs that keep their order are reversed by each recycle, so two passes show both cards of each.
        return flip.count == 1 or shuffles or (flip.count, flip.shows) == (2, "first")
    # Topping up goes round the cards as a ring. A prime step reaches them all, or else empties the hand for a shuffle.
    return shuffles and flip.shows == "third" and all(flip.count % divisor for divisor in range(2, flip.count))


def as_played(rules: Rules) -> Rules:
    """One form for rule sets under which the same moves are legal, with the same effect, wherever play can lead."""
    building, has_gaps = rules.building, keeps_gaps(rules) or outlasts_a_stack(rules)
    if type(building) is BuildDown and "row" not in building.sources:
        # A run lies in the row.
        building = replace(building, runs=False)
    if type(building) is BuildDown and (building.sources == ("stack",) or not has_gaps):
        # No card may be built into a gap, or no gap lasts.
        building = replace(building, gaps="refill")
    return canonical(rules.replace(building=building))
