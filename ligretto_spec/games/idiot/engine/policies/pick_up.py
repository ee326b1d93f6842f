"""The option `pick_up`: when a player may take the pile, and what goes with it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.cards import Cards
from ligretto_spec.core.policy import Policy

from ..position import Player


@dataclass(frozen=True, kw_only=True)
class PickingUp(Policy, ABC):
    """Who may take the pile."""

    kind: str
    add_face_up: bool = False
    """Whether a player who is on face-up cards takes one of them with the pile."""

    @abstractmethod
    def allows(self, *, stuck: bool) -> bool:
        """Whether a player may, given whether they are unable to play."""

    def choices(self, player: Player) -> Cards:
        """The cards of which one must go with the pile; none, if it is taken alone. Rules: table.face-up."""
        return player.up if self.add_face_up and not player.hand else ()


@dataclass(frozen=True, kw_only=True)
class PickUpWhenStuck(PickingUp):
    """Only one who cannot play may."""

    kind: Literal["when-stuck"] = "when-stuck"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.pick-up, play.must."""
        return stuck


@dataclass(frozen=True, kw_only=True)
class PickUpAnyTime(PickingUp):
    """One who could play may too."""

    kind: Literal["any-time"] = "any-time"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.pick-up."""
        return True
