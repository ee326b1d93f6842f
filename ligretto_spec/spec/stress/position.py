"""The state of a round. Every pile is bottom first."""

from dataclasses import dataclass
from typing import TypeAlias

from ligretto_spec.spec.core.arguments import freeze_lists
from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.core.display import Drawn

Row: TypeAlias = tuple[Cards, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """One seat's cards. The last card of a pile is its top."""

    hand: Cards
    """The face-down cards. The last is the next to be drawn."""
    row: Row
    """One pile for each of the four slots; an empty one is a gap."""

    def __post_init__(self) -> None:
        if type(self.hand) is not tuple or type(self.row) is not tuple or list in map(type, self.row):
            freeze_lists(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Position(Drawn):
    """The whole table at one moment. Get one from `deal` or `read_position`, which see that it is valid."""

    players: tuple[Player, ...]
    """One for each seat, from seat 0."""
    centre: tuple[Cards, ...]
    """Seat 0's pile, then seat 1's."""
    over: bool = False
    """Whether the round has ended."""

    def __post_init__(self) -> None:
        if type(self.players) is not tuple or type(self.centre) is not tuple or list in map(type, self.centre):
            freeze_lists(self)


def cards_left(player: Player) -> int:
    """How many cards a player has, hand and row together."""
    return len(player.hand) + sum(map(len, player.row))
