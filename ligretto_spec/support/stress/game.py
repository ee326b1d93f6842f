"""Stress, as the tools see it."""

from ligretto_spec.protocol.game import Game
from ligretto_spec.spec.stress.deal import deal
from ligretto_spec.spec.stress.moves import Move
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.referee import judge, legal_moves, shuffled
from ligretto_spec.spec.stress.rules import Rules, seats
from ligretto_spec.spec.stress.rulings import BOOK
from ligretto_spec.spec.stress.scoring import scores, winners
from ligretto_spec.spec.stress.stalemate import is_stuck
from ligretto_spec.spec.stress.validity import check_position

from .wire import StressWire

GAME: Game[Rules, Position, Move] = Game(
    name="stress",
    title="Stress",
    module="ligretto_spec.stress",
    preset="stress",
    rule_set=Rules,
    position=Position,
    book=BOOK,
    wire=StressWire(),
    seats=seats,
    check_position=check_position,
    deal=deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    is_stuck=is_stuck,
    scores=scores,
    winners=winners,
)
