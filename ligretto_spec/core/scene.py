"""A table as any game shows it, and as every renderer draws it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

R = TypeVar("R")
P = TypeVar("P")
M = TypeVar("M")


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


@dataclass(frozen=True, kw_only=True)
class Attempt(Generic[M]):
    """A move that a person at the table could try, legal or not, and the gesture for it.

    With neither `card` nor `target` it is a button. With both, one picks the card and then the pile.
    """

    move: M
    card: tuple[str, int] | None = None
    """A pile's key, and an index into it."""
    target: str | None = None
    """A pile's key."""


class View(ABC, Generic[R, P, M]):
    """How a game is shown to people."""

    pips: bool = False
    """Whether its pieces are dice, not cards."""

    @abstractmethod
    def scene(self, rules: R, position: P) -> Scene:
        """The table. A place where a card could be put has a pile, even an empty one."""

    @abstractmethod
    def describe(self, move: M) -> str:
        """A move in a few words, such as "seat 0 plays G5 onto G4@1"."""

    @abstractmethod
    def attempts(self, rules: R, position: P) -> Iterable[Attempt[M]]:
        """What people could try here: every legal move, and the mistakes that the cards in view invite."""

    def telling(self, rules: R, position: P) -> Iterable[str]:
        """Hidden cards that decide whether the table is stuck."""
        return ()
