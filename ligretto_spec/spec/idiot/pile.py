"""What fits on the pile, and when it burns."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from ligretto_spec.spec.core.cards import SUITS, Card, Cards
from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .pack import RANKS, VALUE, Rank, one_rank
from .policies import Effects


def effective_top(effects: Effects, pile: Cards) -> Card | None:
    """The uppermost card that is not see-through, if there is one. Rules: special.see-through."""
    for card in reversed(pile):
        if effects.of(card) != "see-through":
            return card
    return None


def misfit(effects: Effects, card: Card, pile: Cards) -> Refusal | None:
    """Say why a card cannot go on the pile, outside a series.

    Rules: deck.ranks, play.equal-or-higher, special.reset, special.burn, special.lower, special.see-through.
    """
    top = effective_top(effects, pile)
    if top is None or effects.of(top) in ("reset", "burn") or is_wild(effects, card, top):
        return None
    if effects.of(top) != "lower":
        return None if VALUE[card] >= VALUE[top] else refusals.TOO_LOW
    if effects.of(card) == "burn":
        return refusals.TOO_HIGH
    highest = VALUE[top] if effects.of(card) == "lower" else VALUE[top] - 1
    return None if VALUE[card] <= highest else refusals.TOO_HIGH


def is_wild(effects: Effects, card: Card, top: Card | None) -> bool:
    """Whether a card's own effect makes it fit, whatever its rank. Rules: special.burn, special.lower, special.skip."""
    effect = effects.of(card)
    if effect == "lower":
        return effects.lower_fits == "always"
    if effect == "burn":
        return effects.burn_on_lower or top is None or effects.of(top) != "lower"
    return effect not in (None, "skip")


def deciding_rule(effects: Effects, card: Card, top: Card | None) -> str:
    """The rule that says whether a card fits on an effective top."""
    if is_wild(effects, card, top):
        return f"special.{effects.of(card)}"
    effect = top and effects.of(top)
    return "play.equal-or-higher" if effect in (None, "skip") else f"special.{effect}"


def fitting_steps(effects: Effects, card: Card, pile: Cards) -> Steps:
    """The rules by which a card is judged: the deciding one, after looking through the top if that is needed."""
    top = effective_top(effects, pile)
    rule = deciding_rule(effects, card, top)
    return ("special.see-through", rule) if pile and top != pile[-1] else (rule,)


def burning_rule(effects: Effects, pile: Cards) -> str | None:
    """The rule under which a pile is due to burn, if it is. Rules: special.burn, special.four."""
    if not pile:
        return None
    if effects.of(pile[-1]) == "burn":
        return "special.burn"
    if effects.four_through and effects.of(pile[-1]) != "see-through":
        pile = tuple(card for card in pile if effects.of(card) != "see-through")
    return "special.four" if len(pile) >= len(SUITS) and one_rank(pile[-len(SUITS) :]) else None


@lru_cache
def series_ladder(effects: Effects) -> Mapping[Rank, int]:
    """The ranks that a series climbs, numbered from the lowest."""
    ranks = [rank for rank in RANKS if rank not in effects.reset + effects.burn + effects.see_through]
    return MappingProxyType({rank: rung for rung, rank in enumerate(ranks)})
