"""Ligretto Dice, as the tools see it."""

from ligretto_spec.protocol.game import Game
from ligretto_spec.spec.dice.deal import deal
from ligretto_spec.spec.dice.moves import Move
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.referee import is_stuck, judge, legal_moves, shuffled
from ligretto_spec.spec.dice.rules import Rules, seats
from ligretto_spec.spec.dice.rulings import BOOK
from ligretto_spec.spec.dice.scoring import scores, winners
from ligretto_spec.spec.dice.validity import check_position

from .wire import DiceWire

GAME: Game[Rules, Position, Move] = Game(
    name="dice",
    title="Ligretto Dice",
    module="ligretto_spec.dice",
    preset="ligretto-dice",
    rule_set=Rules,
    position=Position,
    book=BOOK,
    wire=DiceWire(),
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
