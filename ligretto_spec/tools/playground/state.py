"""All that the page shows: the table, and what the visitor is in the middle of."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ligretto_spec.render.scene import Pile, Scene
from ligretto_spec.render.svg import Place
from ligretto_spec.support.view import Attempt, view_of

from .table import SharedTable


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A position that is being set up. Whenever it is valid, it is also the table's start."""

    versions: tuple[Any, ...]
    """The position before the first change, and after each."""
    place: Place | None = None
    """The place that the next card goes to."""
    owner: int = 0
    """Whose card goes to a shared pile."""
    is_begun: bool = False
    """Whether it has replaced the table that was there before."""


@dataclass(frozen=True, kw_only=True)
class State:
    """Only `table` goes into the link."""

    table: SharedTable
    undone: tuple[Any, ...] = ()
    """Moves to redo, the next one last."""
    picked: tuple[Place, ...] = ()
    choices: tuple[Any, ...] = ()
    """The moves that the last gesture could mean."""
    draft: Draft | None = None
    all_shown: bool = False
    notice: str = ""
    """What the last event did, in words, unless a ruling says it."""
    refused: str = ""
    """The name of the last event, if it was refused."""
    focus: tuple[str, ...] = ()
    """The IDs of the controls that should take the focus, best first."""

    @cached_property
    def scene(self) -> Scene:
        position = self.draft.versions[-1] if self.draft else self.table.position
        return view_of(self.table.game).scene(self.table.rules, position)

    @cached_property
    def piles(self) -> dict[str, Pile]:
        return {pile.key: pile for area in self.scene.areas for pile in area.piles}

    @cached_property
    def attempts(self) -> tuple[Attempt[Any], ...]:
        """What can be tried now. While a race is staged, only plays can."""
        table = self.table
        attempts = () if self.draft else view_of(table.game).attempts(table.rules, table.position)
        return tuple(each for each in attempts if table.race is None or each.move.do == "play")

    @cached_property
    def held(self) -> list[Attempt[Any]]:
        """The attempts with just the cards that are picked."""
        return [each for each in self.attempts if {*each.cards} == {*self.picked}]

    def onto(self, key: str) -> list[Any]:
        """The moves that a touch of this pile could mean."""
        return [each.move for each in self.held if each.target == key]


def pile_id(key: str) -> str:
    """The ID of the control that covers a pile."""
    return f"pg-pile-{key}"


def spot_id(key: str) -> str:
    """The ID of a pile's place. Where that is to take the focus, the first control of its area does."""
    return f"pg-spot-{key}"


def card_id(place: Place) -> str:
    """The ID of the control for one card of a pile."""
    return f"pg-card-{place[0]}-{place[1]}"
