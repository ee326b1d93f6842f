"""The option `fits`: which card goes on which."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.cards import Card
from ligretto_spec.core.policy import Policy

from ..pack import distance


@dataclass(frozen=True, kw_only=True)
class Fitting(Policy, ABC):
    """Which cards a centre pile takes."""

    kind: str

    @abstractmethod
    def allows(self, card: Card, top: Card) -> bool:
        """Whether the card may lie on this one."""


@dataclass(frozen=True, kw_only=True)
class Adjacent(Fitting):
    """One rank above or below."""

    kind: Literal["adjacent"] = "adjacent"

    def allows(self, card: Card, top: Card) -> bool:
        """Rules: stress.adjacent."""
        return distance(card, top) == 1


@dataclass(frozen=True, kw_only=True)
class AdjacentOrEqual(Fitting):
    """One rank above or below, or the same rank."""

    kind: Literal["adjacent-or-equal"] = "adjacent-or-equal"

    def allows(self, card: Card, top: Card) -> bool:
        """Rules: stress.adjacent."""
        return distance(card, top) <= 1
