"""All that the page shows: the table, and what the visitor is in the middle of."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.render.svg import Place
from ligretto_spec.support.view import Attempt, view_of

from .table import SharedTable

RACE = "race"
"""The move whose `plays` are moves of the kind `play`, each with its time."""


@dataclass(frozen=True, kw_only=True)
class Staged:
    """One card of a race that has yet to land."""

    play: Data
    card: Place | None


@dataclass(frozen=True, kw_only=True)
class State:
    """Only `table` goes into the link."""

    table: SharedTable
    seed: int | None = None
    """The seed that dealt the table's start, if one did."""
    undone: tuple[Any, ...] = ()
    """Moves to redo, the next one last."""
    picked: Place | None = None
    choices: tuple[Any, ...] = ()
    """The moves that the last gesture could mean."""
    race: tuple[Staged, ...] | None = None
    """`None` unless a race is being staged."""
    all_shown: bool = False
    notice: str = ""
    """What the last event did, in words."""
    focus: tuple[str, ...] = ()
    """The IDs of the controls that should take the focus, best first."""

    @cached_property
    def attempts(self) -> tuple[Attempt[Any], ...]:
        """What can be tried now. While a race is staged, only plays can."""
        game = self.table.game
        attempts = view_of(game).attempts(self.table.rules, self.table.position)
        return tuple(each for each in attempts if self.race is None or game.wire.write_move(each.move)["do"] == "play")

    def onto(self, key: str) -> list[Attempt[Any]]:
        """What a touch of this pile could mean."""
        return [each for each in self.attempts if each.target == key and each.card == self.picked]


def pile_id(key: str) -> str:
    """The ID of the control that covers a pile."""
    return f"pg-pile-{key}"


def spot_id(key: str) -> str:
    """The ID of a pile's place. Where that is to take the focus, the first control of its area does."""
    return f"pg-spot-{key}"


def card_id(place: Place) -> str:
    """The ID of the control for one card of a spread pile."""
    return f"pg-card-{place[0]}-{place[1]}"
