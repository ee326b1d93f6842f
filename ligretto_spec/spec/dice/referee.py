"""Any move, by anyone, at any time."""

from collections.abc import Sequence
from random import Random

from ligretto_spec.spec.core.arguments import check_own, check_random, check_seat
from ligretto_spec.spec.core.rulings import accepted

from . import refusals
from .board import fitting
from .die import FACES, die_of
from .moves import Call, Move, Play, Roll
from .play import call_refusal, judge_call, judge_play, judge_roll, roll_refusal
from .position import Position
from .rules import Rules, check_table
from .rulings import Ruling, refused


def judge(rules: Rules, position: Position, move: Move) -> Ruling:
    """Rule on a move. A malformed one, such as a move by a seat that the table lacks, raises `InvalidInput`.

    Rules: dice.no-turns, dice.end.
    """
    _check_move(rules, position, move)
    if position.over:
        return refused(position, refusals.ROUND_OVER)
    if isinstance(move, Roll):
        return judge_roll(rules, position, move)
    if isinstance(move, Play):
        return judge_play(rules, position, move)
    return judge_call(position, move)


def apply(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a legal move. A refused one raises `IllegalMove`, which carries the ruling."""
    return accepted(judge(rules, position, move))


def legal_moves(rules: Rules, position: Position, player: int) -> Sequence[Move]:
    """Every move that `judge` accepts from one seat, each once. A roll has no dice until `shuffled` rolls them."""
    check_table(rules, position)
    check_seat(player, len(position.players))
    if position.over:
        return ()
    moves: list[Move] = [Play(player=player, die=die) for die in fitting(position, player)]
    if not roll_refusal(rules, position, player):
        moves.append(Roll(player=player))
    if not call_refusal(position.players[player]):
        moves.append(Call(player=player))
    return tuple(moves)


def shuffled(rules: Rules, position: Position, move: Move, chance: Random) -> Move:
    """The move with random numbers filled in, if it is a roll."""
    _check_move(rules, position, move)
    check_random(chance)
    if not isinstance(move, Roll):
        return move
    held = position.players[move.player].dice
    return Roll(player=move.player, dice=tuple([die_of(die.colour, chance.randint(1, FACES)) for die in held]))


def is_stuck(rules: Rules, position: Position) -> bool:
    """Never: each die that is held has a free space in its line, and a roll can show that number."""
    check_table(rules, position)
    return False


def _check_move(rules: Rules, position: Position, move: Move) -> None:
    check_table(rules, position)
    check_own(move, (Roll, Play, Call), "a move of Ligretto Dice", "ligretto_spec.dice.read_move")
    check_seat(move.player, len(position.players))
