"""The option `stack_play`: which stack cards may go straight to the centre."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class StackPlay(Policy, ABC):
    """Which stack cards may go straight to the centre."""

    kind: str

    @abstractmethod
    def allows(self, number: int) -> bool:
        """Whether the stack's top may be played, given its number."""


@dataclass(frozen=True, kw_only=True)
class AnyFromStack(StackPlay):
    """Any card may."""

    kind: Literal["any"] = "any"

    def allows(self, number: int) -> bool:
        """Rules: play.from-stack."""
        return True


@dataclass(frozen=True, kw_only=True)
class NoOnesFromStack(StackPlay):
    """Any card but a 1 may."""

    kind: Literal["no-ones"] = "no-ones"

    def allows(self, number: int) -> bool:
        """Rules: play.from-stack."""
        return number != 1


@dataclass(frozen=True, kw_only=True)
class NeverFromStack(StackPlay):
    """A stack card must go through the row."""

    kind: Literal["never"] = "never"

    def allows(self, number: int) -> bool:
        """Rules: play.from-stack."""
        return False
