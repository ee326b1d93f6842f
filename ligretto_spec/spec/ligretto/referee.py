"""Any move, by anyone, at any time."""

from collections.abc import Sequence
from functools import cache
from math import isfinite
from random import Random

from ligretto_spec.spec.core.arguments import check_random, check_seat, check_whole, is_whole
from ligretto_spec.spec.core.cards import Card, shuffle
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.rulings import accepted

from . import refusals
from .build import judge_build, legal_builds
from .hand import flip_refusal, judge_flip, judge_recycle, recycle_refusal
from .moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from .play import judge_play, legal_plays
from .policies.deck import lacking
from .position import Position
from .race import judge_race
from .rules import Rules, check_table
from .rulings import Ruling, refused
from .stack import call_refusal, judge_call, judge_refill, legal_refills
from .stalemate import judge_remedy


def judge(rules: Rules, position: Position, move: Move) -> Ruling:
    """Rule on a move. A malformed one, such as a move by a seat that the table lacks, raises `InvalidInput`.

    Rules: play.no-turns, end.frozen.
    """
    check_table(rules, position)
    _check_move(rules, len(position.players), move)
    if position.over:
        return refused(position, refusals.ROUND_OVER)
    if isinstance(move, Flip):
        return judge_flip(rules, position, move)
    if isinstance(move, Play):
        return judge_play(rules, position, move)
    if isinstance(move, Recycle):
        return judge_recycle(rules, position, move)
    if isinstance(move, Refill):
        return judge_refill(rules, position, move)
    if isinstance(move, Build):
        return judge_build(rules, position, move)
    if isinstance(move, Call):
        return judge_call(rules, position, move)
    if isinstance(move, Remedy):
        return judge_remedy(rules, position, move)
    return judge_race(rules, position, move)


def apply(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a legal move. A refused one raises `IllegalMove`, which carries the ruling."""
    return accepted(judge(rules, position, move))


def legal_moves(rules: Rules, position: Position, player: int) -> Sequence[Move]:
    """Every move that `judge` accepts from one seat, each play onto a present top; no race and no remedy.

    A recycle is listed without its order. Where the rules shuffle, `shuffled` fills that in.
    """
    check_table(rules, position)
    check_seat(player, len(position.players))
    if position.over:
        return ()
    seat, cards = int(player), position.players[player]
    moves: tuple[Move, ...] = legal_plays(rules, position, seat)
    if rules.building.draws_on():
        moves += tuple(legal_builds(rules, cards, seat))
    if () in cards.row:
        moves += legal_refills(cards, seat)
    if not flip_refusal(rules, position, seat):
        moves += (_flip(seat),)
    elif not recycle_refusal(rules, position, seat):
        moves += (Recycle(player=seat),)
    if not call_refusal(cards):
        moves += (Call(player=seat),)
    return moves


def shuffled(rules: Rules, position: Position, move: Move, chance: Random) -> Move:
    """The move with a random order filled in, if it is a recycle or a remedy for which the rules shuffle."""
    check_table(rules, position)
    _check_move(rules, len(position.players), move)
    check_random(chance)
    if isinstance(move, Recycle) and rules.recycle.shuffles:
        return Recycle(player=move.player, hand=shuffle(position.players[move.player].discard, chance))
    if isinstance(move, Remedy) and rules.stalemate.shuffles:
        return Remedy(hands=tuple(shuffle(player.hand + player.discard, chance) for player in position.players))
    return move


@cache  # nearly every list of moves has a flip
def _flip(seat: int) -> Flip:
    return Flip(player=seat)


def _check_move(rules: Rules, players: int, move: Move) -> None:
    """Refuse a malformed move."""
    if isinstance(move, (Flip, Recycle, Call)):
        check_seat(move.player, players)
    elif isinstance(move, Play):
        check_seat(move.player, players)
        _check_card(rules, move.card)
        if move.onto:
            _check_card(rules, move.onto.card)
            check_seat(move.onto.owner, players)
    elif isinstance(move, (Refill, Build)):
        check_seat(move.player, players)
        check_whole(move.slot, "slot")
        if isinstance(move, Build):
            _check_card(rules, move.card)
    elif isinstance(move, Race):
        for play in move.plays:
            _check_racer(play)
            _check_move(rules, players, play)
    elif not isinstance(move, Remedy):
        raise InvalidInput(f"{quoted(move)} is not a move of Ligretto. To read one from JSON, use read_move.")


def _check_racer(play: object) -> None:
    if not isinstance(play, Play):
        raise InvalidInput(f"a race holds only plays, not {quoted(play)}.")
    if not (play.at is None or is_whole(play.at) or (isinstance(play.at, float) and isfinite(play.at))):
        raise InvalidInput(f"at: expected a number of milliseconds, not {quoted(play.at)}.")


def _check_card(rules: Rules, card: Card) -> None:
    if card not in rules.deck.number:
        raise lacking(rules.deck, card)
