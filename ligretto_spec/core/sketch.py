"""What the sketches of all games have in common: a list that starts with "..." takes other cards too."""

from collections.abc import Callable
from typing import TypeVar

from .cards import OTHERS, read_each
from .errors import InvalidInput

T = TypeVar("T")

GIVE_A_SKETCH = " To name only some of them, give a sketch."
"""Ends the error for a position that is short of cards."""
LOOSEN_A_LIST = f' To let a list take the others, start it with "{OTHERS}".'
"""What is said instead where it was a sketch."""


def is_loose(pile: list[str]) -> bool:
    """Whether a list takes cards that the sketch does not name."""
    return pile[:1] == [OTHERS]


def named(pile: list[str]) -> list[str]:
    """The cards that a list names."""
    return pile[is_loose(pile) :]


def read_named(read: Callable[[str], T], pile: list[str], place: str) -> tuple[T, ...]:
    """Those cards, read. An error names the place, and the index in the list as it was written."""
    try:
        return tuple(map(read, named(pile)))
    except InvalidInput:
        return read_each(read, named(pile), place, start=int(is_loose(pile)))
