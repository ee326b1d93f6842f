"""Complete a sketch to a whole position, always in the same way."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import is_loose, read_named
from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.cards import COLOURS, OTHERS
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.dice.deal import drawn
from ligretto_spec.spec.dice.die import FACES, Dice, Die
from ligretto_spec.spec.dice.rules import Rules, seats


def complete(rules: Rules, sketch: Data) -> Data:
    """Share out the dice that a sketch does not name. None of them fits.

    A list that is given is exact, unless it starts with "...". Seats with such a list, or with none, take the other
    dice in turn; the caller takes none. A line that is left out holds what nobody has room for.
    """
    caller, players = sketch.get("caller"), sketch.get("players", [])
    size = max(2, len(players), (caller or 0) + 1)
    with error_context("players"):
        check_players(size, seats(rules))
    lists = [player.get("dice", [OTHERS]) for player in players + [{}] * (size - len(players))]
    loose = [seat for seat, dice in enumerate(lists) if is_loose(dice) and seat != caller]
    named = [read_named(Die, dice, f"players[{seat}].dice") for seat, dice in enumerate(lists)]
    given = sketch.get("board", {})
    others = _shared_out(_spare(named, given), {seat: drawn(size) - len(named[seat]) for seat in loose})
    held = Counter(die[0] for die in chain(*named, *others.values()))
    board = {colour: given.get(colour, max(0, FACES - held[colour])) for colour in COLOURS}
    hands = [
        [*dice, *(_idle(colour, board, dice) for colour in others.get(seat, ()))] for seat, dice in enumerate(named)
    ]
    over = sketch.get("over", caller is not None)
    return {**sketch, "players": [{"dice": dice} for dice in hands], "board": board, "over": over}


def _spare(named: Sequence[Dice], given: Mapping[str, int]) -> list[str]:
    """The colours of the dice that have no place yet: first those of the given lines, then those of named dice."""
    held = Counter(die.colour for die in chain(*named))
    colours = sorted(COLOURS, key=lambda colour: (colour not in given, not held[colour]))
    return [colour for colour in colours for _ in range(FACES - max(0, given.get(colour, 0)) - held[colour])]


def _shared_out(spare: Sequence[str], room: Mapping[int, int]) -> dict[int, list[str]]:
    turns = [seat for turn in range(max(room.values(), default=0)) for seat in room if turn < room[seat]]
    return {seat: [colour for taker, colour in zip(turns, spare, strict=False) if taker == seat] for seat in room}


def _idle(colour: str, board: Mapping[str, int], beside: Dice) -> str:
    """A die that does not fit. It has a number, unless its neighbours have none."""
    if beside and beside[0].number is None:
        return colour
    return f"{colour}{1 if board[colour] == FACES - 1 else FACES}"
