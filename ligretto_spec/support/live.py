"""What a game tells `check` about playing on from a program's own deal."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, cast

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game, M, P, R

from .conformance import Premise
from .questions import Step


@dataclass(frozen=True, kw_only=True)
class LivePlay(Generic[R, P, M]):
    """A game's part in live games."""

    attempts: Callable[[R, P, int, Random], Sequence[M]]
    """Moves of a seat, or of the table, that are worth trying whether or not they are legal."""
    situations: Callable[[Step[R, P, M]], Iterable[Hashable]]
    """What sets a step apart from others with the same ruling, such as by how much a card misses."""
    history: Callable[[Sequence[Step[R, P, M]]], Iterable[Premise]] = lambda steps: ()
    """The special cases that the last of a game's steps is because of the earlier ones."""
    completed: Callable[[R, Data], Data] = lambda rules, data: data
    """A program's position, with the parts that a storage habit leaves out worked out from the rest."""
    as_written: Callable[[P, Data], P] = lambda position, data: position
    """A completed position with its shared piles where the program lists them, for the hints to count by."""
    dug: str = ""
    """The source in which a seat gets deeper if it waits between plays."""
    hidden: Sequence[str] = ()
    """The options that set optional values of a position, which a program may keep to itself."""


def live_play_of(game: Game[R, P, M]) -> LivePlay[R, P, M]:
    """How live games of a game are played."""
    return cast(LivePlay[R, P, M], game.part("live"))
