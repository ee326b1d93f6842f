"""What fits on the pile, and when it burns."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from ligretto_spec.spec.core.cards import SUITS, Card, Cards
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .pack import RANKS, VALUE, Rank, one_rank
from .policies import Effects


def misfit(effects: Effects, card: Card, top: Card | None) -> Refusal | None:
    """Say why a card cannot go on the pile, outside a series.

    Rules: deck.ranks, play.equal-or-higher, special.reset, special.burn, special.lower.
    """
    if top is None or effects.of(card) or effects.of(top) in ("reset", "burn"):
        return None
    if effects.of(top) == "lower":
        return None if VALUE[card] < VALUE[top] else refusals.TOO_HIGH
    return None if VALUE[card] >= VALUE[top] else refusals.TOO_LOW


def deciding_rule(effects: Effects, card: Card, top: Card | None) -> str:
    """The rule that says whether a card fits."""
    effect = effects.of(card) or (top and effects.of(top))
    return f"special.{effect}" if effect else "play.equal-or-higher"


def burning_rule(effects: Effects, pile: Cards) -> str | None:
    """The rule under which a pile is due to burn, if it is. Rules: special.burn, special.four."""
    if pile and effects.of(pile[-1]) == "burn":
        return "special.burn"
    return "special.four" if len(pile) >= len(SUITS) and one_rank(pile[-len(SUITS) :]) else None


@lru_cache
def series_ladder(effects: Effects) -> Mapping[Rank, int]:
    """The ranks that a series climbs, numbered from the lowest."""
    ranks = [rank for rank in RANKS if rank not in effects.reset + effects.burn]
    return MappingProxyType({rank: rung for rung, rank in enumerate(ranks)})
