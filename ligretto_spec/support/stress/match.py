"""A match of Stress."""

from ligretto_spec.spec.stress.moves import Move
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.spec.stress.rulings import Ruling
from ligretto_spec.support.match import BaseMatch

from .game import GAME


class Match(BaseMatch[Rules, Position, Move, Ruling]):
    """A whole match of Stress. It is immutable: `after` and `next_round` return a new one.

    Get one from `Match.start` or `Match.from_record`.
    """

    _game = GAME
