"""What a position holds, place by place: the form in which the oracle's and a program's positions are compared."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias, get_args, get_type_hints

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.errors import InvalidInput, quoted

from .places import Pieces, Place, Places

Contents: TypeAlias = dict[Place, Any]
"""A pile is a tuple of names, a group is a tuple of piles, and anything else is a plain value.

Unlike a position, it can hold whatever a program sends: a card twice, or a centre card without its owner.
"""
PLAYERS = Place("players")


class Difference(NamedTuple):
    """One place in which an answer is not as expected."""

    place: Place
    expected: object
    got: object
    rule: str = ""
    """The rule at fault, where the place alone tells it."""


def contents_of(places: Places[Any], position: Any) -> Contents:
    """What one of our own positions holds."""
    contents: Contents = {PLAYERS: len(position.players)}
    for seat, holder in ((None, position), *enumerate(position.players)):
        kind: type = type(holder)
        for place, _ in _fields(kind, seat):
            value = getattr(holder, place.name)
            contents[place] = tuple(sorted(value)) if place.name in places.unordered else value
    return contents


def read_contents(places: Places[Any], position: type, data: Data) -> Contents:
    """What a program's position holds, given the game's class of positions and JSON of the right shape.

    An optional value that was not sent is left out.
    """
    contents: Contents = {PLAYERS: len(data["players"])}
    for seat, holder in ((None, data), *enumerate(data["players"])):
        for place, default in _fields(position if seat is None else _player_class(position), seat):
            value = holder.get(place.name)
            # Many programs write a null caller because they keep none.
            is_sent = place.name in holder and (value is not None or place.name != "caller")
            if is_sent or place.name not in places.optional:
                contents[place] = default if value is None else _read_value(places, place, value)
    return contents


@lru_cache(maxsize=1024)
def _fields(holder: type, seat: int | None) -> tuple[tuple[Place, object], ...]:
    named = (field for field in fields(holder) if field.name != "players")
    return tuple((Place(field.name, seat), None if field.default is MISSING else field.default) for field in named)


@lru_cache
def _player_class(position: type) -> type:
    player: type = get_args(get_type_hints(position)["players"])[0]
    return player


def _read_value(places: Places[Any], place: Place, value: Any) -> object:
    if place.name in places.groups:
        items: Iterable[Any] = [_read_pile(places, place, pile) for pile in value]
    elif place.name in places.piles:
        items = _read_pile(places, place, value)
    else:
        return tuple(value) if isinstance(value, list) else value
    return tuple(sorted(filter(None, items)) if place.name in places.unordered else items)


def _read_pile(places: Places[Any], place: Place, names: list[str | None]) -> tuple[str | None, ...]:
    try:
        return tuple(map(_reader(places.piece), names))
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}", error.code) from None


@lru_cache
def _reader(piece: Callable[[str], str]) -> Callable[[str | None], str | None]:
    @lru_cache(maxsize=4096)
    def read(name: str | None) -> str | None:
        if name is None or name == "-":
            return None
        if "jok" in name.lower():
            raise InvalidInput(f"{quoted(name)}: jokers are not modelled. Turn them off for the check.")
        return piece(name)

    return read


def differences(expected: Mapping[Place, object], got: Mapping[Place, object]) -> list[Difference]:
    """The places of `got` that are not as expected. At tables of two sizes, nothing else is compared."""
    if expected.get(PLAYERS) != got.get(PLAYERS):
        return [Difference(PLAYERS, expected[PLAYERS], got[PLAYERS])]
    return [Difference(place, right, got[place]) for place, right in expected.items() if got.get(place, right) != right]


def pieces_in(places: Places[Any], contents: Mapping[Place, Any]) -> Counter[str]:
    """How often each card or die occurs, whoever owns it."""
    piles: list[Pieces] = []
    for place, value in contents.items():
        if place.name in places.piles:
            piles.append(value)
        elif place.name in places.groups:
            piles += value
    return Counter(name.partition("@")[0] for name in chain(*piles) if name)


def imbalance(expected: Counter[str], got: Counter[str]) -> str:
    """The cards that are missing and those that are extra, in words. It is empty if there are none."""
    parts = []
    for word, cards in (("no", list(expected - got)), ("an extra", list(got - expected))):
        if cards:
            more = f" and {len(cards) - 4} more" if len(cards) > 4 else ""
            parts.append(f"{word} {' '.join(cards[:4])}{more}")
    return ", ".join(parts)
