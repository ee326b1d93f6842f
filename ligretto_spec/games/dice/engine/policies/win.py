"""The kind of the option `win` that only this game has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ligretto_spec.core.policy import POSITIVE
from ligretto_spec.core.win import Win


@dataclass(frozen=True, kw_only=True)
class RoundsEach(Win):
    """The highest total wins, after at least `rounds` rounds for each player."""

    kind: Literal["rounds-each"] = "rounds-each"
    rounds: int = field(default=3, metadata=POSITIVE)

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """Rules: dice.match."""
        return self.leaders(rounds) if len(rounds) >= self.rounds * len(rounds[0]) else ()
