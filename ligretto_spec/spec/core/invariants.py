"""What holds of every move in every game. Each game's `invariants.py` adds its own.

An invariant of positions takes the rules and a position. An invariant of moves takes the rules, a valid position,
a move that may be illegal, and the ruling on it.
"""

from typing import Protocol

from .rule_set import RuleSet
from .rulings import Ruling


class _Position(Protocol):
    @property
    def over(self) -> bool: ...


def refusals_change_nothing(rules: RuleSet, before: object, move: object, ruling: Ruling[object]) -> bool:
    """A refused move leaves the position as it was."""
    return ruling.legal or ruling.position == before


def finished_rounds_are_frozen(rules: RuleSet, before: _Position, move: object, ruling: Ruling[object]) -> bool:
    """In a finished round every move is refused with `round-over`, and nothing changes."""
    return not before.over or (ruling.code == "round-over" and ruling.position == before)
