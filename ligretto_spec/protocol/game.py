"""The one interface through which the tools see a game. It is private to the package."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from random import Random
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, cast

from ligretto_spec.spec.core.book import Book
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Refusal, Ruling

from .codec import Codec, Pieces, Reader, remembered
from .data import Data, Json
from .shapes import Natural
from .text import spelling


class AnyPosition(Protocol):
    """What the positions of all games have in common."""

    @property
    def players(self) -> Sized: ...

    @property
    def over(self) -> bool: ...


class AnySight(Protocol):
    """What one seat may see, in any game."""

    def to_json(self) -> dict[str, Json]: ...


R = TypeVar("R", bound=RuleSet)
P = TypeVar("P", bound=AnyPosition)
M = TypeVar("M")


@dataclass(frozen=True, kw_only=True)
class Counts(Generic[R, P]):
    """What a score keeper notes of each seat, in a game that can be scored from that alone."""

    count: type
    of: Callable[[R, P], Sequence[object]]
    """Each seat's count in a position."""
    score: Callable[[R, list[Data]], Sequence[int]]
    """The scores of counts that some position has, or `InvalidInput`."""


@dataclass(frozen=True, kw_only=True)
class Wire(Generic[R, P, M]):
    """A game's values to and from JSON. A reader is given data that already has the right shape."""

    position: type[P]
    position_codec: Codec
    pieces: Pieces
    """How the cards of a position are read. `check_position` then decides whether the game has them."""
    check_position: Callable[[R, P], None]
    complete: Callable[[R, Data], Data]
    """The whole position that a sketch stands for, always the same one."""
    moves: Sequence[type]
    move_codec: Codec = field(default_factory=Codec)
    move_pieces: Callable[[R], Pieces]
    """How the cards of a move are read. A card that the game does not have is refused."""
    misfit: Callable[[R, str, str | None], Refusal | None]
    """The answer to `fits`."""
    counts: Counts[R, P] | None = None

    @cached_property
    def position_shape(self) -> type:
        return self.position_codec.shape(self.position)

    @cached_property
    def sketch_shape(self) -> type:
        return self.position_codec.shape(self.position, sketch=True)

    @cached_property
    def move_shapes(self) -> Mapping[str, type]:
        """By `do`."""
        return {do: self.move_codec.shape(move) for do, move in self._moves.items()}

    @cached_property
    def count_shape(self) -> type | None:
        return Codec(whole=Natural).shape(self.counts.count) if self.counts else None

    def read_position(self, rules: R, data: Data) -> P:
        """A valid position, or `InvalidInput`."""
        position = self.read_unchecked(data)
        self.check_position(rules, position)
        return position

    def read_unchecked(self, data: Data) -> P:
        """The position as it stands, valid or not. A name that is not a card still raises `InvalidInput`."""
        position: P = self._position_reader(data, self._pieces)
        return position

    @cached_property
    def write_position(self) -> Callable[[P], Data]:
        return self.position_codec.writer(self.position)

    def read_move(self, rules: R, data: Data) -> M:
        """A move of this game's cards. Seats are left to `judge`, which knows the table."""
        move: M = self._move_readers[data["do"]](data, self.move_pieces(rules))
        return move

    def write_move(self, move: M) -> Data:
        return self._move_writers[cast(Any, move).do](move)

    def write_counts(self, rules: R, position: P) -> list[Data]:
        """What a score keeper would note of each seat, with every key."""
        assert self.counts
        keys = self.counts.count.__annotations__
        return [{key: getattr(count, key) for key in keys} for count in self.counts.of(rules, position)]

    def restore_nulls(self, move: Data) -> Data:
        """Put back the nulls that TOML cannot write. The move's shape has not been checked yet."""
        cls = self._moves.get(spelling(move.get("do")))
        return self.move_codec.with_nulls(cls, move) if cls else move

    @cached_property
    def _moves(self) -> Mapping[str, type]:
        return {cast(Any, move).do: move for move in self.moves}

    @cached_property
    def _pieces(self) -> Pieces:
        return {piece: remembered(read) for piece, read in self.pieces.items()}

    @cached_property
    def _position_reader(self) -> Reader:
        return self.position_codec.reader(self.position)

    @cached_property
    def _move_readers(self) -> Mapping[str, Reader]:
        return {do: self.move_codec.reader(move) for do, move in self._moves.items()}

    @cached_property
    def _move_writers(self) -> Mapping[str, Callable[[M], Data]]:
        return {do: self.move_codec.writer(move) for do, move in self._moves.items()}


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
    book: Book
    wire: Wire[R, P, M]
    seats: Callable[[R], Sequence[int]]
    """The sizes that a table can have."""
    deal: Callable[[R, int, int], P]
    handicapped_deal: Callable[[R, int, int, Sequence[Sequence[int]]], P] | None = None
    """For a game whose deal can depend on the scores of earlier rounds."""
    is_deal: Callable[[R, P, Sequence[Sequence[int]]], bool]
    """Whether the cards of a valid position lie as they do in a deal, after rounds with these scores."""
    judge: Callable[[R, P, M], Ruling[P]]
    legal_moves: Callable[[R, P, int], Sequence[M]]
    shuffled: Callable[[R, P, M, Random], M]
    """The move with its shuffle or roll filled in, if it needs one."""
    view: Callable[[R, P, int], AnySight]
    """What a seat may see. No hidden card may be reachable from it."""
    is_stuck: Callable[[R, P], bool] | None = None
    scores: Callable[[R, P], Sequence[int]] | None = None
    winners: Callable[[R, Sequence[Sequence[int]]], Sequence[int]] | None = None
    """For a game that is played as a match."""
    outcome: Callable[[R, P], Data] | None = None
    """The answer to `winners`, for a game whose last position tells it."""

    @property
    def position(self) -> type[P]:
        """The class of its positions."""
        return self.wire.position

    def deal_after(self, rules: R, players: int, seed: int, rounds: Sequence[Sequence[int]]) -> P:
        """The deal of the round that follows those with these scores, which are taken to be this table's."""
        if self.handicapped_deal:
            return self.handicapped_deal(rules, players, seed, rounds)
        return self.deal(rules, players, seed)

    def check_position(self, rules: R, position: P) -> None:
        """Raise `InvalidInput` unless the position is valid."""
        self.wire.check_position(rules, position)

    @cached_property
    def ops(self) -> tuple[str, ...]:
        """The questions that the oracle answers."""
        lacking = {"stuck": self.is_stuck is None, "score": self.scores is None}
        return tuple(op for op in OPS if not lacking.get(op))

    def part(self, module: str) -> object:
        """The object that a module of the game's `support` folder exports under its own name, in capitals."""
        return getattr(import_module(f"ligretto_spec.support.{self.name}.{module}"), module.upper())


AnyGame: TypeAlias = Game[Any, Any, Any]
LIVE_OPS = ("start", "move")
"""The only ops with state."""
OPS = ("hello", "fits", "deal", "play", "legal", "stuck", "score", "winners", "view", *LIVE_OPS)
PROTOCOL = 1
