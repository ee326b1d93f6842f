"""A match of Idiot."""

from ligretto_spec.spec.idiot.moves import Move
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.spec.idiot.rulings import Ruling
from ligretto_spec.support.match import BaseMatch

from .game import GAME


class Match(BaseMatch[Rules, Position, Move, Ruling]):
    """A whole match of Idiot. It is immutable: `after` and `next_round` return a new one.

    Get one from `Match.start` or `Match.from_record`.
    Idiot has no scores, so a match is one game, and `rounds` and `totals` stay empty.
    """

    _game = GAME
