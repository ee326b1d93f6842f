"""The option `ending`: whether an empty stack needs a call."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy

from ..position import Player


@dataclass(frozen=True, kw_only=True)
class Ending(Policy, ABC):
    """Whether a round can end without a call."""

    kind: str

    @abstractmethod
    def ends_round(self, player: Player) -> bool:
        """Whether the move that left the player like this ends the round, with them as the caller."""


@dataclass(frozen=True, kw_only=True)
class OnCall(Ending):
    """Play goes on until a player with an empty stack calls."""

    kind: Literal["on-call"] = "on-call"

    def ends_round(self, player: Player) -> bool:
        """Rules: end.call."""
        return False


@dataclass(frozen=True, kw_only=True)
class OnEmpty(Ending):
    """The move that empties a stack ends the round."""

    kind: Literal["on-empty"] = "on-empty"

    def ends_round(self, player: Player) -> bool:
        """Rules: end.call."""
        return not player.stack
