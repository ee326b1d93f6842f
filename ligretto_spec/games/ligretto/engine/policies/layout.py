"""The option `layout`: how many cards are dealt where."""

from dataclasses import dataclass, field

from ligretto_spec.core.errors import InvalidInput
from ligretto_spec.core.policy import Policy

from .deck import MOST_PLAYERS

_PILE = {"ge": 1, "le": 51}


@dataclass(frozen=True, kw_only=True)
class Layout(Policy):
    """The size of the stack, and of the row at each size of table."""

    stack: int = field(default=10, metadata=_PILE)
    row: tuple[int, ...] = field(default=(5, 4, 3), metadata={"each": _PILE})
    """Slots for two players, for three, and so on. The last entry serves all larger tables."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < len(self.row) < MOST_PLAYERS:
            raise InvalidInput(f"row: give from 1 to {MOST_PLAYERS - 1} entries, the first for two players.")

    def slots(self, players: int) -> int:
        """The length of each row at a table of this size. Rules: setup.row."""
        return self.row[min(players - 2, len(self.row) - 1)]
