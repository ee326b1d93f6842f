"""The option `pairs`: how cards of one rank come to share a slot."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.core.cards import Card
from ligretto_spec.core.policy import Policy

from ..position import Row


@dataclass(frozen=True, kw_only=True)
class Pairing(Policy, ABC):
    """How cards of one rank come to share a slot."""

    kind: str

    @abstractmethod
    def allows_merging(self) -> bool:
        """Whether a player may put one slot on another."""

    def slot_for(self, row: Row, gap: int, card: Card) -> int:
        """Where a card goes that was drawn for a gap: there, or on a slot of its rank."""
        return gap


@dataclass(frozen=True, kw_only=True)
class ByMove(Pairing):
    """Merging is a move, made when the player likes."""

    kind: Literal["by-move"] = "by-move"

    def allows_merging(self) -> bool:
        """Rules: stress.pairs."""
        return True


@dataclass(frozen=True, kw_only=True)
class AtOnce(Pairing):
    """There is no such move, but a card that is drawn joins the first slot of its rank."""

    kind: Literal["at-once"] = "at-once"

    def allows_merging(self) -> bool:
        """Rules: stress.pairs."""
        return False

    def slot_for(self, row: Row, gap: int, card: Card) -> int:
        """Rules: stress.pairs."""
        return next((slot for slot, pile in enumerate(row) if pile and pile[-1].rank == card.rank), gap)


@dataclass(frozen=True, kw_only=True)
class Never(Pairing):
    """Each card keeps a slot of its own."""

    kind: Literal["never"] = "never"

    def allows_merging(self) -> bool:
        """Rules: stress.pairs."""
        return False
