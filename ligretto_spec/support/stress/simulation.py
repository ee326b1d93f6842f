"""How model players play Stress."""

from collections.abc import Iterable
from dataclasses import dataclass

from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.stress.moves import Move, Play, Remedy
from ligretto_spec.spec.stress.position import Position, Row
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

from .game import GAME


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. From `centre` on, each field holds one entry for each seat."""

    rules: Rules
    seat: int
    centre: tuple[Cards, ...]
    """The whole piles, since every card was played face up."""
    rows: tuple[Row, ...]
    hand_sizes: tuple[int, ...]


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`, which picks a legal move at random. Extend it to bring your own."""


class StressSimulator(Simulator[Rules, Position, Move]):
    def sight(self, rules: Rules, position: Position, seat: int) -> Sight:
        return Sight(
            rules=rules,
            seat=seat,
            centre=position.centre,
            rows=tuple([each.row for each in position.players]),
            hand_sizes=tuple([len(each.hand) for each in position.players]),
        )

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        cards = [pile[-1] for pile in position.players[seat].row if pile]
        return [Play(player=seat, card=card, onto=pile[-1]) for card in cards for pile in position.centre]


SIMULATION = StressSimulator(game=GAME, bot=Bot, remedy=Remedy())
