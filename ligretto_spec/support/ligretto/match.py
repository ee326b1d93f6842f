"""A match of Ligretto."""

from ligretto_spec.spec.ligretto.moves import Move
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.rulings import Ruling
from ligretto_spec.support.match import BaseMatch

from .game import GAME


class Match(BaseMatch[Rules, Position, Move, Ruling]):
    """A whole match of Ligretto or one of its relatives. It is immutable: `after` and `next_round` return a new one.

    Get one from `Match.start` or `Match.from_record`.
    """

    _game = GAME
