"""The JSON shapes of the positions, sketches, moves and counts of Ligretto Dice."""

from collections.abc import Mapping
from typing import Annotated, Literal, NotRequired

from pydantic import BeforeValidator
from typing_extensions import TypedDict

from ligretto_spec.protocol.shapes import FAIL_FAST, Flag, Names, Natural, Text, Whole
from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.core.errors import InvalidInput, quoted


def _by_colour(board: object) -> object:
    """The board with its colours in capitals. An unknown one is refused: to ignore it would lose a line."""
    if not isinstance(board, Mapping):
        return board
    lines = {}
    for key, last in board.items():
        colour = key.strip().upper() if isinstance(key, str) else key
        if colour not in tuple(COLOURS):
            raise InvalidInput(f'{quoted(key)} is not a colour. Name a line "R", "G", "B" or "Y".')
        if colour in lines:
            raise InvalidInput(f"{quoted(key)} is given twice, in two spellings. Keep one.")
        lines[colour] = last
    return lines


_ANY_CASE = BeforeValidator(_by_colour)


class Player(TypedDict):
    """One seat's dice, in any order."""

    dice: Names


class Board(TypedDict):
    """The last number on each line, 0 while it is empty."""

    R: Whole
    G: Whole
    B: Whole
    Y: Whole


class Position(TypedDict):
    """The whole table."""

    players: Annotated[list[Player], FAIL_FAST]
    board: Annotated[Board, _ANY_CASE]
    over: Flag
    caller: NotRequired[Whole | None]


class SketchedPlayer(TypedDict, total=False):
    """The dice that matter at one seat. The list may start with "...", for others."""

    dice: Names


class SketchedBoard(TypedDict, total=False):
    """The lines that matter."""

    R: Whole
    G: Whole
    B: Whole
    Y: Whole


class Sketch(TypedDict, total=False):
    """A position that names only the dice that matter."""

    players: Annotated[list[SketchedPlayer], FAIL_FAST]
    board: Annotated[SketchedBoard, _ANY_CASE]
    over: Flag
    caller: Whole | None


class Roll(TypedDict):
    """All of a player's dice, as they fell."""

    do: Literal["roll"]
    player: Whole
    dice: NotRequired[Names | None]


class Play(TypedDict):
    """A die to the line of its colour."""

    do: Literal["play"]
    player: Whole
    die: Text


class Call(TypedDict):
    """The shout that ends the round."""

    do: Literal["call"]
    player: Whole


class Count(TypedDict):
    """What a score keeper notes of one seat: the dice that it holds, and whether it is the caller."""

    dice: Natural
    out: NotRequired[Flag]
