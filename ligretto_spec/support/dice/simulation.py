"""How model players play Ligretto Dice."""

from collections.abc import Iterable

from ligretto_spec.spec.dice.moves import Move, Play
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

from .game import GAME
from .sight import Sight


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`, which picks a legal move at random. Extend it to bring your own."""


class DiceSimulator(Simulator[Rules, Position, Move]):
    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        return [Play(player=seat, die=die) for die in position.players[seat].dice]

    def caller(self, position: Position) -> int | None:
        return position.caller


SIMULATION = DiceSimulator(game=GAME, bot=Bot)
