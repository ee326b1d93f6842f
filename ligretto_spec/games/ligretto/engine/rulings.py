"""Ligretto's rulings, and the two ways to make one."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ligretto_spec.core import rulings
from ligretto_spec.core.book import Book
from ligretto_spec.core.frozen import fast_constructor
from ligretto_spec.core.rulings import Refusal

from .position import Position

BOOK = Book(Path(__file__).parent.parent)
Steps: TypeAlias = tuple[str, ...]


class Ruling(rulings.Ruling[Position]):
    """The answer to one move."""

    __slots__ = ()


if TYPE_CHECKING:
    # All games raise one class. A type checker is told which game's ruling it carries.
    class IllegalMove(rulings.IllegalMove):
        """`apply` was given a move that the rules refuse."""

        ruling: Ruling

else:
    IllegalMove = rulings.IllegalMove

_new_ruling = fast_constructor(Ruling)


def allowed(position: Position, steps: Steps) -> Ruling:
    """The move is legal, and leads to this position."""
    return _new_ruling(True, position, steps, None, None, None, None)


def refused(position: Position, refusal: Refusal, then: Steps = ()) -> Ruling:
    """The move is refused, and leaves this position."""
    code, rule = refusal
    return _new_ruling(False, position, (rule, *then), code, rule, BOOK.message(refusal), None)
