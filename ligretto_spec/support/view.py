"""How a game is shown to people."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, cast

from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.render.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Attempt(Generic[M]):
    """A move that a person at the table could try, legal or not, and the gesture for it.

    With neither `cards` nor `target` it is a button. With both, one picks the cards and then the pile.
    """

    move: M
    cards: tuple[tuple[str, int], ...] = ()
    """Each is a pile's key, and an index into it. They can be picked in any order."""
    target: str | None = None
    """A pile's key."""
    label: str = ""
    """What a button says, if not the name of its move."""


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
        """What people could try here: every legal move, and the mistakes that are possible with the visible cards."""

    def prompt(self, rules: R, position: P) -> str:
        """What to do next, where it is not to pick a card and then a pile."""
        return ""

    def telling(self, rules: R, position: P) -> Iterable[str]:
        """Hidden cards that decide whether the table is stuck."""
        return ()


def view_of(game: Game[R, P, M]) -> View[R, P, M]:
    """How a game's table is drawn."""
    return cast(View[R, P, M], game.part("view"))
