"""The options of Ligretto Dice, with one class for each kind."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ligretto_spec.spec.core.policy import POSITIVE, Policy
from ligretto_spec.spec.core.win import Win

from .board import fitting
from .position import Position


@dataclass(frozen=True, kw_only=True)
class Rolling(Policy, ABC):
    """When a player who holds dice may roll them."""

    kind: str

    @abstractmethod
    def allows(self, position: Position, seat: int) -> bool:
        """Whether the seat may roll now. It must be true while none of their dice fits."""


@dataclass(frozen=True, kw_only=True)
class AnyTime(Rolling):
    """A player may roll past a die that fits."""

    kind: Literal["any-time"] = "any-time"

    def allows(self, position: Position, seat: int) -> bool:
        """Rules: dice.no-turns."""
        return True


@dataclass(frozen=True, kw_only=True)
class WhenStuck(Rolling):
    """A player may roll only while none of their dice fits."""

    kind: Literal["stuck"] = "stuck"

    def allows(self, position: Position, seat: int) -> bool:
        """Rules: dice.no-turns."""
        return not fitting(position, seat)


@dataclass(frozen=True, kw_only=True)
class Ending(Policy, ABC):
    """How a player with no dice left ends the round."""

    kind: str

    @abstractmethod
    def needs_call(self) -> bool:
        """Whether play goes on after a last die, until someone calls."""


@dataclass(frozen=True, kw_only=True)
class OnEmpty(Ending):
    """A last die ends the round, and its player is the caller."""

    kind: Literal["on-empty"] = "on-empty"

    def needs_call(self) -> bool:
        """Rules: dice.end."""
        return False


@dataclass(frozen=True, kw_only=True)
class OnCall(Ending):
    """Play goes on until a player with no dice calls."""

    kind: Literal["on-call"] = "on-call"

    def needs_call(self) -> bool:
        """Rules: dice.end."""
        return True


@dataclass(frozen=True, kw_only=True)
class RoundsEach(Win):
    """The highest total wins, after at least `rounds` rounds for each player."""

    kind: Literal["rounds-each"] = "rounds-each"
    rounds: int = field(default=3, metadata=POSITIVE)
    """How many rounds are played for each player."""

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """Rules: dice.match."""
        return self.leaders(rounds) if len(rounds) >= self.rounds * len(rounds[0]) else ()
