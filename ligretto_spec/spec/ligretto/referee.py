"""Any move, by anyone, at any time."""

from collections.abc import Callable, Mapping, Sequence
from math import isfinite
from random import Random
from typing import Any

from ligretto_spec.spec.core.arguments import check_seat, check_whole, is_whole
from ligretto_spec.spec.core.cards import Card, shuffle
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted

from . import refusals
from .build import judge_build, legal_builds
from .hand import flip_refusal, judge_flip, judge_recycle, recycle_refusal
from .moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy, call_by, flip_by, recycle_by
from .play import judge_play, legal_plays
from .policies.deck import lacking
from .position import Position
from .race import judge_race
from .rules import Rules, check_table, other_deck
from .rulings import IllegalMove, Ruling, refused
from .stack import call_refusal, judge_call, judge_refill, legal_refills
from .stalemate import judge_remedy
from .validity import check_position

_JUDGES: Mapping[type, Callable[[Rules, Position, Any], Ruling]] = {
    Play: judge_play,
    Flip: judge_flip,
    Recycle: judge_recycle,
    Refill: judge_refill,
    Build: judge_build,
    Call: judge_call,
    Remedy: judge_remedy,
    Race: judge_race,
}
_SLIPS = (AttributeError, KeyError)
"""What wrong arguments lead to. They are checked only then, so that right ones cost no time."""


def judge(rules: Rules, position: Position, move: Move) -> Ruling:
    """Rule on a move. A malformed one, such as a move by a seat that the table lacks, raises `InvalidInput`.

    Rules: play.no-turns, end.frozen.
    """
    try:
        if type(move) is Flip:  # three moves in four, and its seat is all that can be wrong
            check_seat(move.player, len(position.players))
        else:
            _check_move(rules, len(position.players), move)
        if position.over:
            return refused(position, refusals.ROUND_OVER)
        return _JUDGES[type(move)](rules, position, move)
    except _SLIPS:
        _check_arguments(rules, position)
        raise


def apply(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a legal move. A refused one raises `IllegalMove`, which carries the ruling."""
    ruling = judge(rules, position, move)
    if not ruling.legal:
        raise IllegalMove(ruling)
    return ruling.position


def legal_moves(rules: Rules, position: Position, player: int) -> Sequence[Move]:
    """Every move that `judge` accepts from one seat, each play onto a present top; no race and no remedy.

    A recycle is listed without its order. Where the rules shuffle, `shuffled` fills that in.
    """
    try:
        if type(player) is not int or not 0 <= player < len(position.players):  # saves a call
            check_seat(player, len(position.players))
        cards = position.players[player]
        if cards.stack and cards.stack[-1] not in rules.deck.number:
            raise other_deck(cards.stack[-1])
        if position.over:
            return ()
        moves: tuple[Move, ...] = legal_plays(rules, position, player)
        if rules.building.draws_on():
            moves += tuple(legal_builds(rules, cards, player))
    except _SLIPS:
        _check_arguments(rules, position)
        raise
    if cards.stack and not all(cards.row):
        moves += legal_refills(cards, player)
    if not flip_refusal(rules, position, player):
        moves += (flip_by(player),)
    elif not recycle_refusal(rules, position, player):
        moves += (recycle_by(player),)
    if not call_refusal(cards):
        moves += (call_by(player),)
    return moves


def shuffled(rules: Rules, position: Position, move: Move, chance: Random) -> Move:
    """The move with a random order filled in, if it is a recycle or a remedy for which the rules shuffle."""
    check_table(rules, position)
    if isinstance(move, Recycle) and rules.recycle.shuffles:
        check_seat(move.player, len(position.players))
        return Recycle(player=move.player, hand=shuffle(position.players[move.player].discard, chance))
    if isinstance(move, Remedy) and rules.stalemate.shuffles:
        return Remedy(hands=tuple(shuffle(player.hand + player.discard, chance) for player in position.players))
    return move


def _check_arguments(rules: Rules, position: Position) -> None:
    check_table(rules, position)
    with error_context("the position does not fit these rules"):
        check_position(rules, position)


def _check_move(rules: Rules, players: int, move: Move) -> None:
    """Refuse a malformed move. `judge` sees to flips itself."""
    if type(move) is Recycle or type(move) is Call:
        check_seat(move.player, players)
    elif type(move) is Play:
        check_seat(move.player, players)
        _check_card(rules, move.card)
        if move.onto:
            _check_card(rules, move.onto.card)
            check_seat(move.onto.owner, players)
    elif type(move) is Refill or type(move) is Build:
        check_seat(move.player, players)
        check_whole(move.slot, "slot")
        if type(move) is Build:
            _check_card(rules, move.card)
    elif type(move) is Race:
        for play in move.plays:
            _check_racer(play)
            _check_move(rules, players, play)
    elif type(move) is not Remedy:
        raise InvalidInput(f"{quoted(move)} is not a move of Ligretto. To read one from JSON, use read_move.")


def _check_racer(play: object) -> None:
    if not isinstance(play, Play):
        raise InvalidInput(f"a race holds only plays, not {quoted(play)}.")
    if not (play.at is None or is_whole(play.at) or (isinstance(play.at, float) and isfinite(play.at))):
        raise InvalidInput(f"at: expected a number of milliseconds, not {quoted(play.at)}.")


def _check_card(rules: Rules, card: Card) -> None:
    if card not in rules.deck.number:
        raise lacking(rules.deck, card)
