"""Changing one item of a tuple."""

from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with another item at one index."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
