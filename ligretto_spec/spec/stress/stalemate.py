"""When nobody can make progress, and what the table does then."""

from ligretto_spec.spec.core.cards import same_cards

from . import refusals
from .call import call_refusal
from .draw import restarted, turned_up
from .merge import legal_merges
from .moves import Remedy
from .play import legal_plays
from .position import Position
from .rules import Rules, check_table
from .rulings import Ruling, allowed, refused


def is_stuck(rules: Rules, position: Position) -> bool:
    """Whether the round goes on, but nobody can play, call, or draw a card by merging. Rules: stress.stuck."""
    check_table(rules, position)
    if position.over or not call_refusal(position):
        return False
    return not any(
        any(legal_plays(rules, position, seat)) or (player.hand and any(legal_merges(rules, position, seat)))
        for seat, player in enumerate(position.players)
    )


def must_gather(position: Position) -> bool:
    """Whether a turn-up would find no card. Rules: stress.gather."""
    return not any(player.hand for player in position.players)


def judge_remedy(rules: Rules, position: Position, move: Remedy) -> Ruling:
    """A turn-up. With both hands empty, each first takes their own pile. Rules: stress.stuck, stress.gather."""
    if not is_stuck(rules, position):
        return refused(position, refusals.NOT_STUCK)
    if not must_gather(position):
        after, steps = turned_up(rules, position.players, position.centre)
        return allowed(after, ("stress.stuck", *steps))
    hands = move.hands or ()
    if len(hands) != len(position.centre) or not all(map(same_cards, hands, position.centre)):
        return refused(position, refusals.BAD_GATHER)
    after, steps = restarted(rules, hands, [player.row for player in position.players])
    return allowed(after, ("stress.stuck", "stress.gather", *steps))
