"""Dice. Each is a string, its own name, that also knows its colour and number."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import TypeAlias

from ligretto_spec.spec.core.cards import COLOURS, Name, unreadable

FACES = 6
"""The numbers on a die, the spaces in a line, and the dice of a colour."""


class Die(Name):
    """A die, such as `R4`, or a bare `R` before its first roll. It equals its name, and reads any case and order.

    >>> Die("4r"), Die("4r").colour, Die("R4").number, Die("R").number
    ('R4', 'R', 4, None)
    """

    __slots__ = ()

    def __new__(cls, name: str) -> "Die":
        found = _SPELLINGS.get(name.strip().upper()) if isinstance(name, str) else None
        if found is None:
            expected = 'a die. Write its colour, R, G, B or Y, and once it is rolled its number, 1 to 6: "R4".'
            raise unreadable(name, _SPELLINGS, expected)
        return found

    @property
    def colour(self) -> str:
        """One of `RGBY`."""
        return self[0]

    @property
    def number(self) -> int | None:
        """From 1 to 6; `None` before its first roll."""
        return _NUMBERS[self]


Dice: TypeAlias = tuple[Die, ...]


def die_of(colour: str, number: int | None = None) -> Die:
    """The die of this colour that shows this number."""
    return _SPELLINGS[f"{colour}{number or ''}"]


def in_order(dice: Iterable[str]) -> Dice:
    """Dice have no order, so they are kept in one: by colour, then by number."""
    return tuple(sorted([die if type(die) is Die else Die(die) for die in dice], key=_PLACES.__getitem__))


_NUMBERS = MappingProxyType(
    {
        str.__new__(Die, f"{colour}{number or ''}"): number
        for colour in COLOURS
        for number in (None, *range(1, FACES + 1))
    }
)
_PLACES = MappingProxyType({die: place for place, die in enumerate(_NUMBERS)})
_SPELLINGS = MappingProxyType({spelling: die for die in _NUMBERS for spelling in (die[:], die[::-1])})
