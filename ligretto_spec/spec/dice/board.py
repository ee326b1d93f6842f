"""Which die goes on which line."""

from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .die import Dice, Die
from .position import Board, Position


def misfit(die: Die, colour: str, last: int) -> Refusal | None:
    """Say why a die cannot go on the line of this colour, after this number.

    Rules: dice.ascending, dice.first-stays.
    """
    if die.number is None:
        return refusals.NOT_AVAILABLE
    if die.colour != colour:
        return refusals.WRONG_COLOUR
    if die.number <= last:
        return refusals.SPACE_TAKEN
    if die.number > last + 1:
        return refusals.WRONG_NUMBER
    return None


def line_misfit(board: Board, die: Die) -> Refusal | None:
    """Say why a die cannot go on its own colour's line. Rules: dice.ascending."""
    return misfit(die, die.colour, board[die.colour])


def fitting(position: Position, seat: int) -> Dice:
    """A player's dice that the board would take. Equal ones count once."""
    return tuple([die for die in dict.fromkeys(position.players[seat].dice) if not line_misfit(position.board, die)])
