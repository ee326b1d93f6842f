"""The one interface through which the tools see a game. It is private to the package."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from ligretto_spec.spec.core.book import Book
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Refusal, Ruling

from .data import Data


class AnyPosition(Protocol):
    """What the positions of all games have in common."""

    @property
    def players(self) -> Sized: ...

    @property
    def over(self) -> bool: ...


R = TypeVar("R", bound=RuleSet)
P = TypeVar("P", bound=AnyPosition)
M = TypeVar("M")


class Wire(ABC, Generic[R, P, M]):
    """A game's values to and from JSON. A reader is given data that already has the right shape."""

    position_shape: ClassVar[type]
    sketch_shape: ClassVar[type]
    move_shapes: ClassVar[Mapping[str, type]]
    """By `do`."""
    count_shape: ClassVar[type | None] = None

    @abstractmethod
    def read_position(self, rules: R, data: Data) -> P:
        """A valid position, or `InvalidInput`."""

    @abstractmethod
    def complete(self, rules: R, sketch: Data) -> Data:
        """The whole position that a sketch stands for, always the same one."""

    @abstractmethod
    def write_position(self, position: P) -> Data: ...

    @abstractmethod
    def read_move(self, rules: R, data: Data) -> M:
        """A move of this game's cards. Seats are left to `judge`, which knows the table."""

    @abstractmethod
    def write_move(self, move: M) -> Data: ...

    @abstractmethod
    def misfit(self, rules: R, card: str, top: str | None) -> Refusal | None:
        """The answer to `fits`."""

    def write_counts(self, rules: R, position: P) -> list[Data]:
        """What a score keeper would note of each seat."""
        raise NotImplementedError

    def score_counts(self, rules: R, counts: list[Data]) -> Sequence[int]:
        """The scores of counts that some position has, or `InvalidInput`."""
        raise NotImplementedError

    def restore_nulls(self, move: Data) -> Data:
        """Put back the nulls that TOML cannot write. The move's shape has not been checked yet."""
        return move


@dataclass(frozen=True, kw_only=True)
class Game(Generic[R, P, M]):
    """A game's engine, wire and rule book. Its other parts are modules beside them, loaded when a tool asks."""

    name: str
    """`game` in a rule set, and the name of its folder."""
    title: str
    module: str
    """The public module with its typed functions."""
    preset: str
    """The preset that has all the defaults."""
    rule_set: type[R]
    position: type[P]
    book: Book
    wire: Wire[R, P, M]
    seats: Callable[[R], range]
    """The sizes that a table can have."""
    check_position: Callable[[R, P], None]
    """Raises `InvalidInput` unless the position is valid."""
    deal: Callable[[R, int, int], P]
    judge: Callable[[R, P, M], Ruling[P]]
    legal_moves: Callable[[R, P, int], Sequence[M]]
    shuffled: Callable[[R, P, M, Random], M]
    """The move with its shuffle or roll filled in, if it needs one."""
    is_stuck: Callable[[R, P], bool] | None = None
    scores: Callable[[R, P], Sequence[int]] | None = None
    winners: Callable[[R, Sequence[Sequence[int]]], Sequence[int]] | None = None
    """For a game that is played as a match."""
    outcome: Callable[[R, P], Data] | None = None
    """The answer to `winners`, for a game whose last position tells it."""

    @cached_property
    def ops(self) -> tuple[str, ...]:
        """The questions that the oracle answers."""
        lacking = {"stuck": self.is_stuck is None, "score": self.scores is None}
        return tuple(op for op in OPS if not lacking.get(op))

    def part(self, module: str) -> object:
        """The object that a module of the game's `support` folder exports under its own name, in capitals."""
        return getattr(import_module(f"ligretto_spec.support.{self.name}.{module}"), module.upper())


AnyGame: TypeAlias = Game[Any, Any, Any]
OPS = ("hello", "fits", "deal", "play", "legal", "stuck", "score", "winners")
PROTOCOL = 1
