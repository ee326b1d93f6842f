"""Ligretto Dice, as the tools see it."""

from ligretto_spec.core.game import Game

from .engine.deal import deal
from .engine.moves import Move
from .engine.position import Position
from .engine.referee import is_stuck, judge, legal_moves, shuffled
from .engine.rules import Rules, seats
from .engine.rulings import BOOK
from .engine.scoring import scores, winners
from .wire import DiceWire

GAME: Game[Rules, Position, Move] = Game(
    name="dice",
    title="Ligretto Dice",
    module="ligretto_spec.dice",
    preset="ligretto-dice",
    rule_set=Rules,
    book=BOOK,
    wire=DiceWire(),
    seats=seats,
    deal=deal,
    judge=judge,
    legal_moves=legal_moves,
    shuffled=shuffled,
    is_stuck=is_stuck,
    scores=scores,
    winners=winners,
)
