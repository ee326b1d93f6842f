"""Ligretto, as the tools see it."""

from ligretto_spec.protocol.game import Game
from ligretto_spec.spec.ligretto.deal import deal
from ligretto_spec.spec.ligretto.moves import Move
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge, legal_moves, shuffled
from ligretto_spec.spec.ligretto.rules import Rules, seats
from ligretto_spec.spec.ligretto.rulings import BOOK
from ligretto_spec.spec.ligretto.scoring import scores, winners
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.spec.ligretto.validity import check_position

from .wire import LigrettoWire

GAME: Game[Rules, Position, Move] = Game(
    name="ligretto",
    title="Ligretto",
    module="ligretto_spec",
    preset="ligretto",
    rule_set=Rules,
    position=Position,
    book=BOOK,
    wire=LigrettoWire(),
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
