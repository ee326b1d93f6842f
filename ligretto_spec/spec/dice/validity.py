"""What makes a position valid, reachable or not."""

from collections import Counter
from collections.abc import Sequence

from ligretto_spec.spec.core.arguments import check_players, check_seat
from ligretto_spec.spec.core.errors import GIVE_A_SKETCH, InvalidInput, error_context

from .deal import drawn
from .die import FACES
from .position import Position
from .rules import Rules, seats
from .scoring import Count, counts


def check_position(rules: Rules, position: Position) -> None:
    """Raise `InvalidInput`, naming the place, unless the position is valid. Rules: dice.set."""
    with error_context("players"):
        check_players(len(position.players), seats(rules))
    _check_colours(position)
    for seat, player in enumerate(position.players):
        if len({die.number is None for die in player.dice}) > 1:
            raise InvalidInput(
                f"players[{seat}]: some dice have a number and some have none. A roll takes them all, so number each."
            )
    with error_context("caller"):
        _check_caller(position)
    with error_context("players"):
        check_counts(rules, counts(position))


def _check_colours(position: Position) -> None:
    held = Counter(die.colour for player in position.players for die in player.dice)
    for colour, last in position.board.items():
        if not 0 <= last <= FACES:
            raise InvalidInput(f"board.{colour}: a line's last number is from 0 to {FACES}, not {last}.")
        if last + held[colour] != FACES:
            fix = GIVE_A_SKETCH if last + held[colour] < FACES else " Lower the line, or take some away."
            raise InvalidInput(
                f"board.{colour}: the line has {last} and the players hold {held[colour]}, but a colour has "
                f"{FACES} dice.{fix}"
            )


def _check_caller(position: Position) -> None:
    if position.caller is None:
        if position.over:
            raise InvalidInput("a finished round has a caller. Name the seat that ended it.")
        return
    check_seat(position.caller, len(position.players))
    if not position.over:
        raise InvalidInput("only a finished round has a caller. Set over to true, or leave the caller out.")


def check_counts(rules: Rules, table: Sequence[Count]) -> None:
    """Raise `InvalidInput` unless some valid position has these counts. Rules: dice.draw, dice.end."""
    check_players(len(table), seats(rules))
    if sum(count.out for count in table) > 1:
        raise InvalidInput("only the caller is out, so at most one seat.")
    most = drawn(len(table))
    for seat, count in enumerate(table):
        if count.dice > most:
            raise InvalidInput(f"seat {seat} holds {count.dice} dice, but each of {len(table)} players draws {most}.")
        if count.out and count.dice:
            raise InvalidInput(f"seat {seat} ended the round, so it holds no dice, not {count.dice}.")
        if not (count.out or count.dice or rules.ending.needs_call()):
            raise InvalidInput(
                f"seat {seat} holds no dice, and under these rules a last die ends the round. "
                'Make it the caller, give it a die, or set ending = "on-call".'
            )
