"""What a real engine need not cope with."""

from functools import lru_cache

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.idiot.deal import deal
from ligretto_spec.spec.idiot.moves import Chance, Follow, Pass, Swap
from ligretto_spec.spec.idiot.pack import DEALT
from ligretto_spec.spec.idiot.pile import burning_rule, series_ladder
from ligretto_spec.spec.idiot.position import Player, Position
from ligretto_spec.spec.idiot.rules import Rules

from ..corners import is_valid
from ..game import unchecked


def is_possible(rules: Rules, data: Data) -> bool:
    """Whether table cards went in their order, no burn was missed, and a phase has a past that leads to it."""
    position = unchecked(data)
    if any(burning_rule(rules.effects, position.pile[: size + 1]) for size in range(len(position.pile))):
        return False
    if not all(_in_order(player, stocked=bool(position.stock)) for player in position.players):
        return False
    if (position.phase, position.chaser) == ("play", None):
        return True
    return is_valid(rules, position) and _has_a_past(position)


def _in_order(player: Player, *, stocked: bool) -> bool:
    return (not player.up or all(player.down)) and (not stocked or len(player.up) == DEALT)


def _has_a_past(position: Position) -> bool:
    if position.phase == "swap":
        return not position.pile and not position.burnt
    follower = position.turn if position.phase == "follow" else position.chaser
    return follower is None or not all(position.players[follower].down)


@lru_cache(maxsize=256)
def foreign_moves(rules: Rules) -> frozenset[str]:
    """The kinds of move that these rules never allow."""
    dealt = deal(rules, 2)
    offer = rules.follow_up.offer(dealt, 0)
    has = {
        Swap.do: dealt.phase == "swap",
        Chance.do: rules.chance.allows(stuck=True) or rules.chance.allows(stuck=False),
        Follow.do: offer.phase == "follow" or offer.chaser is not None,
        Pass.do: offer.phase == "follow" or has_series(rules),
    }
    return frozenset(do for do, allowed in has.items() if not allowed)


def has_series(rules: Rules) -> bool:
    """Whether any card continues any series."""
    rungs = len(series_ladder(rules.effects))
    return any(rules.series.climbs(rise) for rise in range(1 - rungs, rungs))
