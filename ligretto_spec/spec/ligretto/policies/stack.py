"""The options `stack_play`, `refill` and `ending`: how cards leave the stack, and what happens when it is empty."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.spec.core.cards import replaced
from ligretto_spec.spec.core.policy import Policy

from ..position import Player, with_stack


@dataclass(frozen=True, kw_only=True)
class StackPlay(Policy, ABC):
    """Which stack cards may go straight to the centre."""

    kind: str

    @abstractmethod
    def allows(self, number: int) -> bool:
        """Whether the stack's top may be played, given its number."""


@dataclass(frozen=True, kw_only=True)
class AnyFromStack(StackPlay):
    """Any card may go from the stack to the centre."""

    kind: Literal["any"] = "any"

    def allows(self, number: int) -> bool:
        """Rules: play.from-stack."""
        return True


@dataclass(frozen=True, kw_only=True)
class NoOnesFromStack(StackPlay):
    """Any card but a 1 may go from the stack to the centre."""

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
