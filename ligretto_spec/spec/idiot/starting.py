"""The option `start`: who leads the first card."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.core.policy import Policy

from .pack import RANK, VALUE
from .position import Player

_ABOVE_THE_ACE = 15


@dataclass(frozen=True, kw_only=True)
class Starting(Policy, ABC):
    """Who leads the first card."""

    kind: str

    @abstractmethod
    def starter(self, players: Sequence[Player]) -> int:
        """The seat that starts, given each seat's cards after any swaps."""


@dataclass(frozen=True, kw_only=True)
class LowestHand(Starting):
    """The lowest hand starts. Hands are compared card by card, and a tie goes to the lowest seat."""

    kind: Literal["lowest-hand"] = "lowest-hand"

    def starter(self, players: Sequence[Player]) -> int:
        """Rules: setup.start."""
        hands = [_lowest_first(player.hand) for player in players]
        return hands.index(min(hands))


@dataclass(frozen=True, kw_only=True)
class LowestFaceUp(Starting):
    """The lowest face-up card starts. Only that card counts, and a tie goes to the lowest seat."""

    kind: Literal["lowest-face-up"] = "lowest-face-up"

    def starter(self, players: Sequence[Player]) -> int:
        """Rules: setup.start."""
        lowest = [_lowest_first(player.up)[:1] for player in players]
        return lowest.index(min(lowest))


@dataclass(frozen=True, kw_only=True)
class FirstSeat(Starting):
    """Seat 0 starts, whatever the cards are."""

    kind: Literal["first-seat"] = "first-seat"

    def starter(self, players: Sequence[Player]) -> int:
        """Rules: setup.start."""
        return 0


def _lowest_first(cards: Cards) -> list[int]:
    return sorted(_ABOVE_THE_ACE if RANK[card] == "2" else VALUE[card] for card in cards)
