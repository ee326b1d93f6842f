"""The option `lone`: the turn-up when only one player has a hand."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.cards import Cards
from ligretto_spec.core.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Lone(Policy, ABC):
    """Whether the only player with a hand turns up for both."""

    kind: str

    @abstractmethod
    def lays_second(self, pile: Cards) -> bool:
        """Whether a second card goes on this, the other player's pile. It must be true of an empty one."""


@dataclass(frozen=True, kw_only=True)
class OwnPile(Lone):
    """The other pile gets a card only if it is empty."""

    kind: Literal["own-pile"] = "own-pile"

    def lays_second(self, pile: Cards) -> bool:
        """Rules: stress.lone."""
        return not pile


@dataclass(frozen=True, kw_only=True)
class BothPiles(Lone):
    """The other pile always gets a card."""

    kind: Literal["both-piles"] = "both-piles"

    def lays_second(self, pile: Cards) -> bool:
        """Rules: stress.lone."""
        return True
