"""What `simulate` needs of a game: a model player, and the moves that the table makes itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar, cast

from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.spec.core.rulings import Ruling

S = TypeVar("S")
TOGETHER = 50
"""Rivals that reach a pile within this many milliseconds of the first make a race."""


class AnyBot:
    """A player of any game. Extend the `Bot` of your game's module."""


class RandomBot(AnyBot, Generic[S, M]):
    """The base of each game's `Bot`."""

    def choose(self, sight: S, moves: Sequence[M], chance: Random) -> M | None:
        """Pick this seat's next move, or `None` to wait. `moves` are its legal ones, and there is at least one.

        Any other move of this seat is judged like one at a real table. Draw from `chance` alone, so that a seed
        gives one result.
        """
        return chance.choice(moves)


@dataclass(frozen=True, kw_only=True)
class Simulator(ABC, Generic[R, P, M]):
    """How model players play one game."""

    game: Game[R, P, M]
    bot: type[RandomBot[Any, M]]
    """The default player, and the class that users extend."""
    remedy: M | None = None
    """The move that ends a stalemate, without its shuffle."""

    def default_choice(self, rules: R, position: P, seat: int, moves: Sequence[M], rng: Random) -> M | None:
        """What `bot` would choose. Making its `Sight` would take a sixth of a simulation's time."""
        return rng.choice(moves)

    @abstractmethod
    def tries(self, rules: R, position: P, seat: int) -> Iterable[M]:
        """Return the plays that a seat could attempt with its visible cards, whether or not they fit."""

    def prompt(self, rules: R, position: P, rng: Random) -> M | None:
        """Return the move that the whole table makes when nobody can make progress, if there is one."""
        return self.remedy if self.game.is_stuck and self.game.is_stuck(rules, position) else None

    def is_harmless(self, rules: R, before: P, move: M) -> bool:
        """Whether a table that needed no `prompt` surely needs none after this legal move. It only saves time."""
        return False

    def are_rivals(self, move: M, other: M) -> bool:
        """Whether two seats' moves make a `race` if they arrive together."""
        return False

    def first_to_land(self, arrivals: Sequence[tuple[M, float]], within: float = TOGETHER) -> list[int]:
        """Of one timed move from each of some seats, the indices of the first to arrive and of its close rivals."""
        times = [at for _, at in arrivals]
        first = times.index(min(times))
        return [
            index
            for index, (move, at) in enumerate(arrivals)
            if index == first or (at <= times[first] + within and self.are_rivals(arrivals[first][0], move))
        ]

    def race(self, arrivals: Sequence[tuple[M, float]]) -> M:
        """The one move that stands for these rivals, lowest first, each with its time in milliseconds."""
        raise NotImplementedError

    def is_dead(self, ruling: Ruling[P]) -> bool:
        """Whether the ruling on a remedy ended the round because no remedy could help."""
        return False

    def caller(self, position: P) -> int | None:
        """The seat that ended the round, in a game that has a caller."""
        return None

    def scores(self, rules: R, position: P) -> Sequence[int]:
        """Each seat's score as the cards lie. A game without scores gives a measure of its own: more is better."""
        assert self.game.scores
        return self.game.scores(rules, position)


def simulator_of(game: Game[R, P, M]) -> Simulator[R, P, M]:
    """How model players play a game."""
    return cast(Simulator[R, P, M], game.part("simulation"))
