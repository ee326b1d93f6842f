"""The option `swap`: whether players choose their face-up cards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.policy import Policy

from ..position import Position


@dataclass(frozen=True, kw_only=True)
class Swapping(Policy, ABC):
    """What comes between the deal and the first play."""

    kind: str

    @abstractmethod
    def opening(self, dealt: Position) -> Position:
        """How a game opens, given a deal in which the lowest hand has the turn."""


@dataclass(frozen=True, kw_only=True)
class NoSwap(Swapping):
    """Face-up cards stay as dealt."""

    kind: Literal["never"] = "never"

    def opening(self, dealt: Position) -> Position:
        """Rules: setup.swap."""
        return dealt


@dataclass(frozen=True, kw_only=True)
class SwapBeforePlay(Swapping):
    """Each seat swaps once, from seat 0 up."""

    kind: Literal["before-play"] = "before-play"

    def opening(self, dealt: Position) -> Position:
        """Rules: setup.swap."""
        return dealt.with_turn(0, "swap")
