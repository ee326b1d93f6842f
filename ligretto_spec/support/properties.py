"""What must hold of a game, stated so that Hypothesis and `explore` can both check it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Generic, cast

from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.spec.core.rulings import Ruling


@dataclass(frozen=True, kw_only=True)
class Violation:
    """An invariant or a theorem that does not hold."""

    name: str
    """Permanent, like a rule's ID: `conservation`, `legal-is-accepted`."""
    detail: str
    moves: tuple[object, ...] = ()
    """Where a check of a position tried moves of its own: those that show the fault."""


def raised(error: Exception, *moves: object) -> Violation:
    """An exception, most likely from a user's policy, as a violation."""
    return Violation(name="no-exception", detail=f"{type(error).__name__}: {error}", moves=moves)


class Properties(ABC, Generic[R, P, M]):
    """A game's invariants and theorems, and the moves that make up its graph of positions."""

    @abstractmethod
    def moves_from(self, rules: R, position: P) -> Iterable[M]:
        """Every move that leads on from here, once for each shuffle or roll. It may be lazy, and very long."""

    @abstractmethod
    def of_position(self, rules: R, position: P) -> Iterable[Violation]:
        """What fails to hold of a position, which may not even be valid."""

    @abstractmethod
    def of_move(self, rules: R, before: P, move: M, ruling: Ruling[P]) -> Iterable[Violation]:
        """What fails to hold of one ruling on a valid position, legal or not."""

    def identity(self, position: P) -> Hashable:
        """Equal for positions that count as one. `explore` keeps one for each position, so bytes are best."""
        return cast(Hashable, position)

    def remembering(self, rules: R) -> "Properties[R, P, M]":
        """This theory for one search under these rules.

        It may skip a check whose inputs it has seen, and a move that leads only where one that it gave before led.
        """
        return self

    def corner(self, rules: R, players: int, rng: Random) -> P | None:
        """A valid position of a kind that random play seldom reaches, if the game has a maker of them."""
        return None

    def blunders(self, rules: R, position: P, rng: Random) -> Iterable[M]:
        """Some well-formed moves that neither `moves_from` nor the view's `attempts` would give."""
        return ()


def properties_of(game: Game[R, P, M]) -> Properties[R, P, M]:
    """What must hold of a game's positions and moves."""
    return cast(Properties[R, P, M], game.part("properties"))
