"""The state of a round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.core.display import Drawn

from .die import Dice, in_order

_COLOURS = tuple(COLOURS)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Board(Mapping[str, int]):
    """The last number on each colour's line, 0 while it is empty. Read it as a mapping: `board["R"]`."""

    R: int = 0
    """The red line."""
    G: int = 0
    """The green line."""
    B: int = 0
    """The blue line."""
    Y: int = 0
    """The yellow line."""

    def __getitem__(self, colour: str) -> int:
        if colour not in _COLOURS:
            raise KeyError(colour)
        last: int = getattr(self, colour)
        return last

    def __iter__(self) -> Iterator[str]:
        return iter(_COLOURS)

    def __len__(self) -> int:
        return len(_COLOURS)

    def __hash__(self) -> int:
        return hash((self.R, self.G, self.B, self.Y))


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """One seat."""

    dice: Dice
    """The dice that it still holds, by colour and then by number."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", in_order(self.dice))


@dataclass(frozen=True, slots=True, kw_only=True)
class Position(Drawn):
    """The whole table at one moment. Get one from `deal` or `read_position`, which see that it is valid."""

    players: tuple[Player, ...]
    """One for each seat, from seat 0."""
    board: Board
    """The last number on each colour's line."""
    over: bool = False
    """Whether the round has ended."""
    caller: int | None = None
    """The seat that ended the round."""

    def __post_init__(self) -> None:
        if type(self.players) is not tuple:
            object.__setattr__(self, "players", tuple(self.players))
        if type(self.board) is not Board:
            object.__setattr__(self, "board", Board(**self.board))
