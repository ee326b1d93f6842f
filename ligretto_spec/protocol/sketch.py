"""What the sketches of all games have in common: a list that starts with "..." takes other cards too."""

from collections.abc import Callable
from typing import TypeVar

from ligretto_spec.spec.core.cards import OTHERS, read_each
from ligretto_spec.spec.core.errors import InvalidInput

T = TypeVar("T")

LOOSEN_A_LIST = f' To let a list take the others, start it with "{OTHERS}".'
"""Replaces `GIVE_A_SKETCH` in the error for a sketch that is short of cards."""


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
