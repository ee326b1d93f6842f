"""The option `stalemate`: what the table does when nobody can make progress."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.policy import Policy

from ..position import Player, Position, Source, ended, with_hand, with_stack


@dataclass(frozen=True, kw_only=True)
class Stalemate(Policy, ABC):
    """The remedy for a stalemate."""

    kind: str
    trigger: Literal["stuck", "agreement"] = "stuck"
    """`agreement`: the table may use the remedy at any time, stuck or not."""
    shuffles: ClassVar[bool] = False
    """Whether the move must bring a new order for each seat's hand and discard."""

    @abstractmethod
    def remedy(self, position: Position, hands: Sequence[Cards]) -> Position:
        """The position after the remedy. `hands` holds the checked shuffles, if this kind `shuffles`."""

    def is_allowed_any_time(self) -> bool:
        """Whether a table that is not stuck may use the remedy. Rules: stalemate.when."""
        return self.trigger == "agreement"

    def hopes(self, player: Player) -> Iterable[tuple[Card, Source]]:
        """The cards that repeating the remedy could bring into play, and where. Rules: stalemate.dead."""
        return [(card, "discard") for card in player.hand + player.discard]


@dataclass(frozen=True, kw_only=True)
class Reshuffle(Stalemate):
    """Everyone shuffles hand and discard into a new hand."""

    kind: Literal["reshuffle"] = "reshuffle"
    shuffles: ClassVar[bool] = True

    def remedy(self, position: Position, hands: Sequence[Cards]) -> Position:
        """Rules: stalemate.remedy."""
        players = tuple(with_hand(player, hands[seat], ()) for seat, player in enumerate(position.players))
        return replace(position, players=players)


@dataclass(frozen=True, kw_only=True)
class EndRound(Stalemate):
    """The round ends, with no caller."""

    kind: Literal["end-round"] = "end-round"

    def remedy(self, position: Position, hands: Sequence[Cards]) -> Position:
        """Rules: stalemate.remedy."""
        return ended(position, None)


@dataclass(frozen=True, kw_only=True)
class RotateHand(Stalemate):
    """Everyone turns the discard over onto the hand, and moves the hand's top to its bottom."""

    kind: Literal["rotate-hand"] = "rotate-hand"

    def remedy(self, position: Position, hands: Sequence[Cards]) -> Position:
        """Rules: stalemate.remedy."""
        players = (with_hand(player, _rotated(player.hand + player.discard[::-1]), ()) for player in position.players)
        return replace(position, players=tuple(players))


@dataclass(frozen=True, kw_only=True)
class RotateStack(Stalemate):
    """Everyone moves the stack's top to its bottom."""

    kind: Literal["rotate-stack"] = "rotate-stack"

    def remedy(self, position: Position, hands: Sequence[Cards]) -> Position:
        """Rules: stalemate.remedy."""
        players = (with_stack(player, _rotated(player.stack), player.row) for player in position.players)
        return replace(position, players=tuple(players))

    def hopes(self, player: Player) -> Iterable[tuple[Card, Source]]:
        """Rules: stalemate.dead."""
        return [(card, "stack") for card in player.stack]


@dataclass(frozen=True, kw_only=True)
class FlipSingles(Stalemate):
    """Flips turn one card, until a card lands in the centre."""

    kind: Literal["flip-singles"] = "flip-singles"

    def remedy(self, position: Position, hands: Sequence[Cards]) -> Position:
        """Rules: stalemate.remedy."""
        return replace(position, singles=True)


def _rotated(pile: Cards) -> Cards:
    return pile[-1:] + pile[:-1]
