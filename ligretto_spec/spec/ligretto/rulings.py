"""The rulings of Ligretto, and the two ways to make one."""

from pathlib import Path
from typing import TYPE_CHECKING

from ligretto_spec.spec.core import rulings
from ligretto_spec.spec.core.book import Book
from ligretto_spec.spec.core.rulings import Referee

from .position import Position

BOOK = Book(Path(__file__).parent)


class Ruling(rulings.Ruling[Position]):
    """The answer to one move. `if ruling:` is always true, so test `ruling.legal`."""

    __slots__ = ()


if TYPE_CHECKING:
    # All games raise one class. A type checker is told which game's ruling it carries.
    class IllegalMove(rulings.IllegalMove):
        """`apply` was given a move that the rules refuse."""

        ruling: Ruling

else:
    IllegalMove = rulings.IllegalMove

_REFEREE = Referee(Ruling, BOOK.message)
allowed, refused = _REFEREE.allowed, _REFEREE.refused
