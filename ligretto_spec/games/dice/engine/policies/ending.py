"""The option `ending`: whether the last die needs a call."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy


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
