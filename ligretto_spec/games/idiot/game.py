"""Idiot, as the tools see it."""

from ligretto_spec.core.data import Data
from ligretto_spec.core.game import Game

from .engine.deal import deal
from .engine.moves import Move
from .engine.position import Position
from .engine.referee import idiot, judge, legal_moves, shuffled, winners
from .engine.rules import Rules, seats
from .engine.rulings import BOOK
from .wire import IdiotWire


def _outcome(rules: Rules, position: Position) -> Data:
    return {"winners": list(winners(rules, position)), "idiot": idiot(rules, position)}


GAME: Game[Rules, Position, Move] = Game(
    name="idiot",
    title="Idiot",
    module="ligretto_spec.idiot",
    preset="idiot",
    rule_set=Rules,
    book=BOOK,
    wire=IdiotWire(),
    seats=seats,
    deal=deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    outcome=_outcome,
)
