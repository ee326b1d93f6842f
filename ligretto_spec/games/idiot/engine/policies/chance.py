"""The option `chance`: whether a player may try the stock's top card."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Chancing(Policy, ABC):
    """Who may try the stock's top card."""

    kind: str

    @abstractmethod
    def allows(self, *, stuck: bool) -> bool:
        """Whether a player may, given whether they are unable to play."""


@dataclass(frozen=True, kw_only=True)
class ChanceWhenStuck(Chancing):
    """One who cannot play may."""

    kind: Literal["when-stuck"] = "when-stuck"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.chance, play.must."""
        return stuck


@dataclass(frozen=True, kw_only=True)
class NoChance(Chancing):
    """Nobody may."""

    kind: Literal["never"] = "never"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.chance."""
        return False
