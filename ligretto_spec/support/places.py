"""Where a game keeps its cards. Comparing, renaming and shrinking need no more than this description of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.spec.core.cards import Card, Owned, owned, replaced

T = TypeVar("T")
Pieces: TypeAlias = tuple[str, ...]
"""Cards or dice that lie together, bottom first."""

_SEAT_FIELDS = ("player", "caller", "turn", "chaser", "out")
"""The fields of positions and moves that hold seat numbers, in every game."""


class Place(NamedTuple):
    """A field of a position, or of one of its players."""

    name: str
    seat: int | None = None

    def __str__(self) -> str:
        return self.name if self.seat is None else f"seat {self.seat} {self.name}"


@dataclass(frozen=True, kw_only=True)
class Places(Generic[P]):
    """The fields of a game's position that hold cards, by name. Every other field is a plain value."""

    piece: Callable[[str], str]
    """Reads the name of a card or a die."""
    piles: tuple[str, ...]
    """Fields that hold one pile."""
    groups: tuple[str, ...] = ()
    """Fields that hold several piles, such as a row."""
    unordered: tuple[str, ...] = ()
    """Those of both whose order means nothing."""
    shared: str
    """The field that cards are played to."""
    by_seat: tuple[str, ...] = ("players",)
    """Fields of the position and the moves that have one entry for each seat."""
    optional: tuple[str, ...] = ()
    """Plain values that a program may leave out of its answers."""
    clutter: tuple[str, ...]
    """Fields from which shrinking takes cards away."""
    put_away: Callable[[P, int | None, Pieces], P]
    """Puts cards that were taken from a seat, or from a shared place, where they matter least."""
    are_unique: bool = True
    """Whether every piece keeps its name and stays in some pile, so that counting them shows one that is lost."""
    vacate: Callable[[P, int], P] = lambda position, seat: position
    """Puts away whatever would be lost with a seat that is about to be removed."""
    refit: Callable[[Any, P], P] = lambda rules, position: position
    """Makes a position suit the size of its table, after a seat has been removed."""

    def piles_in(self, position: P) -> Iterator[tuple[Place, int | None, Pieces]]:
        """Each pile with its place, and with its index if that place is a group."""
        for seat, holder in ((None, position), *enumerate(cast(Any, position).players)):
            for name in self.piles:
                if hasattr(holder, name):
                    yield Place(name, seat), None, getattr(holder, name)
            for name in self.groups:
                for index, pile in enumerate(getattr(holder, name, ())):
                    yield Place(name, seat), index, pile

    def renamed(self, value: T, pieces: Mapping[str, str], seats: Mapping[int, int] | None = None) -> T:
        """A position or a move with other names for some cards, and with other numbers for its seats.

        A seat that `seats` leaves out is removed, and a reference to it raises `KeyError`.
        """
        return cast(T, self._renamed(value, pieces, seats))

    def _renamed(self, value: object, pieces: Mapping[str, str], seats: Mapping[int, int] | None) -> object:
        if isinstance(value, Owned):
            return owned(Card(pieces.get(value.card, value.card)), seats[value.owner] if seats else value.owner)
        if isinstance(value, str):
            return pieces.get(value, value)
        if isinstance(value, tuple):
            return tuple([self._renamed(item, pieces, seats) for item in value])
        if isinstance(value, Mapping):
            return cast(Any, type(value))(**{str(pieces.get(key, key)): item for key, item in value.items()})
        if not is_dataclass(value) or isinstance(value, type):
            return value
        values = {field.name: getattr(value, field.name) for field in fields(value)}
        if seats:
            values = {name: self._reseated(name, item, seats) for name, item in values.items()}
        return type(value)(**{name: self._renamed(item, pieces, seats) for name, item in values.items()})

    def _reseated(self, name: str, value: object, seats: Mapping[int, int]) -> object:
        if name in self.by_seat and isinstance(value, tuple) and len(value) > max(seats):
            return tuple([value[seat] for seat in sorted(seats, key=seats.__getitem__)])
        if name in _SEAT_FIELDS and isinstance(value, tuple):
            return tuple([seats[seat] for seat in value if seat in seats])
        return seats[value] if name in _SEAT_FIELDS and isinstance(value, int) else value


def with_value(position: P, place: Place, value: object) -> P:
    """The position with another value in one place."""
    whole = cast(Any, position)
    if place.seat is None:
        return cast(P, replace(whole, **{place.name: value}))
    player = replace(whole.players[place.seat], **{place.name: value})
    return cast(P, replace(whole, players=replaced(whole.players, place.seat, player)))


def value_at(position: P, place: Place) -> Any:
    """What a position has in one place."""
    return getattr(position if place.seat is None else cast(Any, position).players[place.seat], place.name)


def places_of(game: Game[R, P, M]) -> Places[P]:
    """Where a game keeps its cards."""
    return cast(Places[P], game.part("places"))
