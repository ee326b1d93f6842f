"""The few kinds of draw from which the strategies are built. Each shrinks towards its first option."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from hypothesis import strategies as st

T = TypeVar("T")


class Choose:
    """Makes choices with the `draw` of a composite strategy."""

    def __init__(self, draw: st.DrawFn) -> None:
        self.draw = draw

    def one(self, options: Sequence[T]) -> T:
        """One of the options. List an option twice to make it more likely."""
        return options[self.draw(_indexes(len(options)))]

    def rarely(self, one_in: int) -> bool:
        """True about once in this many times."""
        return self.one(range(one_in)) == one_in - 1

    def indexes(self, count: int) -> bytes:
        """Several small numbers in a single draw. Hypothesis shrinks each of them, at a byte each in its buffer."""
        return self.draw(_bytes(count))

    def several(self, options: Sequence[T], count: int) -> list[T]:
        """This many of the options, with repeats."""
        return [options[index % len(options)] for index in self.indexes(count)]

    def order(self, items: Sequence[T]) -> list[T]:
        """A permutation. It shrinks towards the given order, and 32 decks of them fit in the buffer."""
        left = list(items)
        return [left.pop(index % len(left)) for index in self.indexes(len(left))]


def take(cards: list[T], count: int) -> tuple[T, ...]:
    """Remove up to this many cards from the front of the list, and return them."""
    taken = tuple(cards[:count])
    del cards[:count]
    return taken


@cache
def _indexes(size: int) -> st.SearchStrategy[int]:
    return st.integers(0, size - 1)


@cache
def _bytes(count: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=count, max_size=count)
