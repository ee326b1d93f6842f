"""How model players play Ligretto Dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from ligretto_spec.core.table import RandomBot, Table

from .engine.die import Dice
from .engine.moves import Move, Play
from .engine.position import Board, Position
from .engine.rules import Rules
from .game import GAME


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it: all of it, as dice lie in the open."""

    rules: Rules
    seat: int
    board: Board
    dice: tuple[Dice, ...]
    """What each seat holds."""


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`, which draws a legal move by lot. Extend it to bring your own."""


class DiceTable(Table[Rules, Position, Move]):
    def sight(self, rules: Rules, position: Position, seat: int) -> Sight:
        return Sight(rules=rules, seat=seat, board=position.board, dice=tuple([each.dice for each in position.players]))

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        return [Play(player=seat, die=die) for die in position.players[seat].dice]

    def caller(self, position: Position) -> int | None:
        return position.caller


TABLE = DiceTable(game=GAME, bot=Bot)
