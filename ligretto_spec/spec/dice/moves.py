"""What players can do. A die may be given as its name."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from ligretto_spec.spec.core.arguments import listed

from .die import Dice, Die, in_order


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    """All the dice that a player holds get new numbers."""

    do: ClassVar[str] = "roll"
    player: int
    """The seat that makes the move, counted from 0."""
    dice: Dice | None = None
    """How they fell. `shuffled` fills it in."""

    def __post_init__(self) -> None:
        if self.dice is not None:
            object.__setattr__(self, "dice", in_order(listed(self.dice, "dice")))


@dataclass(frozen=True, slots=True, kw_only=True)
class Play:
    """A die to the line of its colour."""

    do: ClassVar[str] = "play"
    player: int
    """The seat that makes the move, counted from 0."""
    die: Die
    """The die that is placed."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "die", Die(self.die))


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """The shout that ends the round."""

    do: ClassVar[str] = "call"
    player: int
    """The seat that makes the move, counted from 0."""


Move: TypeAlias = Roll | Play | Call
"""Any move of this game."""
