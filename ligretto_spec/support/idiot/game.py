"""Idiot, as the tools see it."""

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game
from ligretto_spec.spec.idiot.deal import deal
from ligretto_spec.spec.idiot.moves import Move
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.referee import idiot, judge, legal_moves, shuffled, winners
from ligretto_spec.spec.idiot.rules import Rules, seats
from ligretto_spec.spec.idiot.rulings import BOOK
from ligretto_spec.spec.idiot.validity import check_position

from .wire import IdiotWire


def _outcome(rules: Rules, position: Position) -> Data:
    return {"winners": list(winners(rules, position)), "idiot": idiot(rules, position)}


GAME: Game[Rules, Position, Move] = Game(
    name="idiot",
    title="Idiot",
    module="ligretto_spec.idiot",
    preset="idiot",
    rule_set=Rules,
    position=Position,
    book=BOOK,
    wire=IdiotWire(),
    seats=seats,
    check_position=check_position,
    deal=deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    outcome=_outcome,
)
