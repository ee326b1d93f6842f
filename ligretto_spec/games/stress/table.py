"""How model players play Stress."""

from collections.abc import Iterable
from dataclasses import dataclass

from ligretto_spec.core.cards import Cards
from ligretto_spec.core.table import RandomBot, Table

from .engine.moves import Move, Play, Remedy
from .engine.position import Position, Row
from .engine.rules import Rules
from .game import GAME


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. From `centre` on, each field holds one entry for each seat."""

    rules: Rules
    seat: int
    centre: tuple[Cards, ...]
    """The whole piles, as each card was laid face up."""
    rows: tuple[Row, ...]
    hand_sizes: tuple[int, ...]


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`, which draws a legal move by lot. Extend it to bring your own."""


class StressTable(Table[Rules, Position, Move]):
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


TABLE = StressTable(game=GAME, bot=Bot, remedy=Remedy())
