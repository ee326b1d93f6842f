"""The option `misplay`: what it costs to put a card where it does not fit."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Literal

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.policy import POSITIVE, Policy

from ..position import Player, Position, with_stack


@dataclass(frozen=True, kw_only=True)
class Misplay(Policy, ABC):
    """What it costs to put a card where it does not fit."""

    kind: str

    @abstractmethod
    def penalise(self, position: Position, seat: int, card: Card) -> Position:
        """The position after the penalty. The card is still where the player took it from."""

    def moved_cards(self, before: Player, after: Player) -> bool:
        """Whether the row then refills, and an empty stack ends the round, as after a play."""
        return replace(after, fines=before.fines) != before


@dataclass(frozen=True, kw_only=True)
class UnderStack(Misplay):
    """The card goes under its owner's stack."""

    kind: Literal["under-stack"] = "under-stack"

    def penalise(self, position: Position, seat: int, card: Card) -> Position:
        """Rules: misplay.penalty."""
        rest = position.players[seat].without(card)
        return position.with_player(seat, with_stack(rest, (card, *rest.stack), rest.row))

    def moved_cards(self, before: Player, after: Player) -> bool:
        """Even the only card of a stack has moved, though it ends where it was."""
        return True


@dataclass(frozen=True, kw_only=True)
class TakeBack(Misplay):
    """The card goes back, and nothing changes."""

    kind: Literal["take-back"] = "take-back"

    def penalise(self, position: Position, seat: int, card: Card) -> Position:
        """Rules: misplay.penalty."""
        return position


@dataclass(frozen=True, kw_only=True)
class Fine(Misplay):
    """The card goes back, and the round's score drops by `points`."""

    kind: Literal["fine"] = "fine"
    points: int = field(default=1, metadata=POSITIVE)
    """The points that each misplay costs."""

    def penalise(self, position: Position, seat: int, card: Card) -> Position:
        """Rules: misplay.penalty."""
        player = position.players[seat]
        return position.with_player(seat, replace(player, fines=player.fines + self.points))
