"""A table as any game shows it, and as every renderer draws it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Pile:
    """Cards that lie together, bottom first."""

    key: str
    """Names the same place in every position of a round, such as `0.row.2`."""
    label: str
    """Neighbours with the same label form a group, as the slots of a row do."""
    cards: tuple[str, ...]
    shown: frozenset[int]
    """The indices of the cards to draw face up. The others are folded into a count."""


def top_shown(key: str, label: str, cards: Sequence[str]) -> Pile:
    """A pile of which only the top is seen."""
    return Pile(key=key, label=label, cards=tuple(cards), shown=frozenset(range(len(cards))[-1:]))


def all_shown(key: str, label: str, cards: Sequence[str]) -> Pile:
    """Cards that are spread out."""
    return Pile(key=key, label=label, cards=tuple(cards), shown=frozenset(range(len(cards))))


def hidden(key: str, label: str, cards: Sequence[str]) -> Pile:
    """A face-down pile."""
    return Pile(key=key, label=label, cards=tuple(cards), shown=frozenset())


@dataclass(frozen=True, kw_only=True)
class Area:
    """One seat's cards, or the shared ones."""

    label: str
    piles: tuple[Pile, ...]
    seat: int | None = None
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A position, ready to draw."""

    areas: tuple[Area, ...]
    note: str = ""
