"""How model players play Stress."""

from collections.abc import Iterable

from ligretto_spec.spec.stress.moves import Move, Play, Remedy
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

from .game import GAME
from .sight import Sight


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`, which picks a legal move at random. Extend it to bring your own."""


class StressSimulator(Simulator[Rules, Position, Move]):
    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        cards = [pile[-1] for pile in position.players[seat].row if pile]
        return [Play(player=seat, card=card, onto=pile[-1]) for card in cards for pile in position.centre]


SIMULATION = StressSimulator(game=GAME, bot=Bot, remedy=Remedy())
