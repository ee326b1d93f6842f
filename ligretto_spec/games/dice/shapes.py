"""The JSON shapes of the positions, sketches, moves and counts of Ligretto Dice."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from ligretto_spec.formats.shapes import FAIL_FAST, Flag, Names, Natural, Text, Whole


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
    board: Board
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
    board: SketchedBoard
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
