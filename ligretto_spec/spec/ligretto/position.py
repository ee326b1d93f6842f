"""The state of a round. Every pile is bottom first."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ligretto_spec.spec.core.arguments import freeze_lists
from ligretto_spec.spec.core.cards import Card, Cards, Owned, replaced
from ligretto_spec.spec.core.display import Drawn

Row: TypeAlias = tuple[Cards, ...]
Centre: TypeAlias = tuple[tuple[Owned, ...], ...]
Source: TypeAlias = Literal["stack", "discard", "row"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """One seat's cards. The last card of a pile is its top."""

    stack: Cards
    """The pile that the player has to get rid of."""
    row: Row
    """One pile for each slot; an empty one is a gap."""
    hand: Cards
    """The face-down cards. The last is the next to be flipped."""
    discard: Cards
    """The cards that have been flipped."""
    fines: int = 0
    """Points lost to misplays in this round."""

    def __post_init__(self) -> None:
        has_list = type(self.stack) is not tuple or type(self.hand) is not tuple or type(self.discard) is not tuple
        if has_list or type(self.row) is not tuple or list in map(type, self.row):
            freeze_lists(self)

    def without(self, card: Card) -> "Player":
        """The player after lifting a card that is in play."""
        if self.discard and self.discard[-1] == card:
            return with_hand(self, self.hand, self.discard[:-1])
        if self.stack and self.stack[-1] == card:
            return with_stack(self, self.stack[:-1], self.row)
        return with_stack(self, self.stack, tuple([pile[:-1] if card in pile else pile for pile in self.row]))


@dataclass(frozen=True, slots=True, kw_only=True)
class Position(Drawn):
    """The whole table at one moment. Get one from `deal` or `read_position`, which see that it is valid."""

    players: tuple[Player, ...]
    """One for each seat, from seat 0."""
    centre: Centre
    """The shared piles, finished ones too. Their order means nothing to the rules."""
    over: bool = False
    """Whether the round has ended."""
    caller: int | None = None
    """The seat that ended the round."""
    singles: bool = False
    """Whether flips turn one card, as they do after the remedy `flip-singles`."""

    def __post_init__(self) -> None:
        if type(self.players) is not tuple or type(self.centre) is not tuple or list in map(type, self.centre):
            freeze_lists(self)

    def with_player(self, seat: int, player: Player) -> "Position":
        """The position with other cards at one seat."""
        players = replaced(self.players, seat, player)
        return Position(players=players, centre=self.centre, over=self.over, caller=self.caller, singles=self.singles)


def with_hand(player: Player, hand: Cards, discard: Cards) -> Player:
    """The player with another hand and discard."""
    return Player(stack=player.stack, row=player.row, hand=hand, discard=discard, fines=player.fines)


def with_stack(player: Player, stack: Cards, row: Row) -> Player:
    """The player with another stack and row."""
    return Player(stack=stack, row=row, hand=player.hand, discard=player.discard, fines=player.fines)


def ended(position: Position, caller: int | None) -> Position:
    """The same cards, with the round over."""
    return Position(
        players=position.players, centre=position.centre, over=True, caller=caller, singles=position.singles
    )
