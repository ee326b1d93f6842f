"""The option `refill`: when a gap in the row is filled."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy
from ligretto_spec.core.tuples import replaced

from ..position import Player, with_stack


@dataclass(frozen=True, kw_only=True)
class Refilling(Policy, ABC):
    """Whether gaps fill by themselves."""

    kind: str

    @abstractmethod
    def after_move(self, player: Player) -> Player:
        """The player after any refills that follow their move without being asked for."""


@dataclass(frozen=True, kw_only=True)
class AtOnce(Refilling):
    """Gaps fill from left to right while the stack lasts."""

    kind: Literal["at-once"] = "at-once"

    def after_move(self, player: Player) -> Player:
        """Rules: row.refill."""
        while player.stack and () in player.row:
            player = filled(player, player.row.index(()))
        return player


@dataclass(frozen=True, kw_only=True)
class ByMove(Refilling):
    """Filling a gap is a move of its own."""

    kind: Literal["by-move"] = "by-move"

    def after_move(self, player: Player) -> Player:
        """Rules: row.refill."""
        return player


def filled(player: Player, slot: int) -> Player:
    """The player after moving the stack's top into a gap."""
    return with_stack(player, player.stack[:-1], replaced(player.row, slot, player.stack[-1:]))
