"""How model players play Ligretto Dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from ligretto_spec.spec.dice.die import Dice
from ligretto_spec.spec.dice.moves import Move, Play
from ligretto_spec.spec.dice.position import Board, Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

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
    """The default player of `simulate`, which picks a legal move at random. Extend it to bring your own."""


class DiceSimulator(Simulator[Rules, Position, Move]):
    def sight(self, rules: Rules, position: Position, seat: int) -> Sight:
        return Sight(rules=rules, seat=seat, board=position.board, dice=tuple([each.dice for each in position.players]))

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        return [Play(player=seat, die=die) for die in position.players[seat].dice]

    def caller(self, position: Position) -> int | None:
        return position.caller


SIMULATION = DiceSimulator(game=GAME, bot=Bot)
