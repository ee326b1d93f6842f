"""Stress, as the tools see it."""

from ligretto_spec.core.game import Game

from .engine.deal import deal
from .engine.moves import Move
from .engine.position import Position
from .engine.referee import judge, legal_moves, shuffled
from .engine.rules import Rules, seats
from .engine.rulings import BOOK
from .engine.scoring import scores, winners
from .engine.stalemate import is_stuck
from .wire import StressWire

GAME: Game[Rules, Position, Move] = Game(
    name="stress",
    title="Stress",
    module="ligretto_spec.stress",
    preset="stress",
    rule_set=Rules,
    book=BOOK,
    wire=StressWire(),
    seats=seats,
    deal=deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    is_stuck=is_stuck,
    scores=scores,
    winners=winners,
)
