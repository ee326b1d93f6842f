"""The option `follow_up`: whether a face-down card that was laid may be followed by another."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy

from ..position import Position


@dataclass(frozen=True, kw_only=True)
class FollowUp(Policy, ABC):
    """Who moves after a face-down card has been laid."""

    kind: str

    @abstractmethod
    def offer(self, position: Position, seat: int) -> Position:
        """The position with its `turn`, `phase` and `chaser` set. The seat has cards left, and nothing burnt."""


@dataclass(frozen=True, kw_only=True)
class FollowInTurn(FollowUp):
    """The next player waits while the seat decides."""

    kind: Literal["in-turn"] = "in-turn"

    def offer(self, position: Position, seat: int) -> Position:
        """Rules: table.follow-up, table.race."""
        return position.with_turn(seat, "follow")


@dataclass(frozen=True, kw_only=True)
class FollowRace(FollowUp):
    """The turn passes, and the seat may follow up until the next player moves."""

    kind: Literal["race"] = "race"

    def offer(self, position: Position, seat: int) -> Position:
        """Rules: table.race."""
        return position.with_turn(position.next_player(seat), chaser=seat)


@dataclass(frozen=True, kw_only=True)
class NoFollowUp(FollowUp):
    """The turn passes."""

    kind: Literal["never"] = "never"

    def offer(self, position: Position, seat: int) -> Position:
        """Rules: table.follow-up."""
        return position.with_turn(position.next_player(seat))
