"""Any move, by either player, at any time."""

from collections.abc import Sequence
from random import Random

from ligretto_spec.spec.core.arguments import check_own, check_random, check_seat, check_whole
from ligretto_spec.spec.core.cards import shuffle
from ligretto_spec.spec.core.rulings import accepted

from . import refusals
from .call import call_refusal, judge_call, picked_up
from .merge import judge_merge, legal_merges
from .moves import Call, Merge, Move, Play, Remedy
from .play import judge_play, legal_plays
from .position import Position
from .rules import Rules, check_table
from .rulings import Ruling, refused
from .stalemate import judge_remedy, must_gather


def judge(rules: Rules, position: Position, move: Move) -> Ruling:
    """Rule on a move. A malformed one, such as a move by a seat that the table lacks, raises `InvalidInput`.

    Rules: stress.no-turns, stress.end.
    """
    _check_move(rules, position, move)
    if position.over:
        return refused(position, refusals.ROUND_OVER)
    if isinstance(move, Play):
        return judge_play(rules, position, move)
    if isinstance(move, Merge):
        return judge_merge(rules, position, move)
    if isinstance(move, Call):
        return judge_call(rules, position, move)
    return judge_remedy(rules, position, move)


def apply(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a legal move. A refused one raises `IllegalMove`, which carries the ruling."""
    return accepted(judge(rules, position, move))


def legal_moves(rules: Rules, position: Position, player: int) -> Sequence[Move]:
    """Every move that `judge` accepts from one seat, each play onto a present top; no remedy.

    A call is listed without its order. Where the rules shuffle, `shuffled` fills that in.
    """
    check_table(rules, position)
    check_seat(player, len(position.players))
    if position.over:
        return ()
    calls = () if call_refusal(position) else (Call(player=player),)
    return (*legal_plays(rules, position, player), *legal_merges(rules, position, player), *calls)


def shuffled(rules: Rules, position: Position, move: Move, chance: Random) -> Move:
    """The move with a random order filled in, if it is a call or a remedy for which the rules shuffle."""
    _check_move(rules, position, move)
    check_random(chance)
    if isinstance(move, Call) and rules.pickup.shuffles:
        return Call(player=move.player, hand=shuffle(picked_up(position, move.player), chance))
    if isinstance(move, Remedy) and must_gather(position):
        return Remedy(hands=tuple(shuffle(pile, chance) for pile in position.centre))
    return move


def _check_move(rules: Rules, position: Position, move: Move) -> None:
    check_table(rules, position)
    check_own(move, (Play, Merge, Call, Remedy), "a move of Stress", "ligretto_spec.stress.read_move")
    if not isinstance(move, Remedy):
        check_seat(move.player, len(position.players))
    if isinstance(move, Merge):
        check_whole(move.slot, "slot")
