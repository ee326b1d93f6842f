"""A match of Ligretto Dice."""

from ligretto_spec.spec.dice.moves import Move
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.spec.dice.rulings import Ruling
from ligretto_spec.support.match import BaseMatch

from .game import GAME


class Match(BaseMatch[Rules, Position, Move, Ruling]):
    """A whole match of Ligretto Dice. It is immutable: `after` and `next_round` return a new one.

    Get one from `Match.start` or `Match.from_record`.
    """

    _game = GAME
