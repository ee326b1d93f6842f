"""The option `roll`: when a player may roll."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy

from ..board import fitting
from ..position import Position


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
