"""The checks of arguments that all games share."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from numbers import Integral
from random import Random
from typing import Any, TypeVar

from .errors import InvalidInput, quoted
from .rule_set import RuleSet

T = TypeVar("T")


def is_whole(value: object) -> bool:
    """Whether a value is a whole number. `True` and `4.0` are not."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def check_whole(value: object, name: str) -> None:
    """Refuse an argument that is not a whole number."""
    if not is_whole(value):
        raise InvalidInput(f"{name}: expected a whole number, not {quoted(value)}.")


def check_players(players: int, seats: Sequence[int]) -> None:
    """Refuse a table of a size that the rules do not have."""
    if not is_whole(players) or players not in seats:
        raise InvalidInput(f"these rules are for {_in_words(seats)} players, not {quoted(players)}.")


def _in_words(sizes: Sequence[int]) -> str:
    if len(sizes) == 1:
        return str(sizes[0])
    if sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]} to {sizes[-1]}"
    return f"{', '.join(map(str, sizes[:-1]))} or {sizes[-1]}"


def check_seat(seat: int, players: int) -> None:
    """Refuse a seat that the table does not have."""
    if not (type(seat) is int or is_whole(seat)) or not 0 <= seat < players:
        raise InvalidInput(f"there is no seat {quoted(seat)}. The seats at this table are 0 to {players - 1}.")


def check_own(value: object, expected: type | tuple[type, ...], what: str, reader: str) -> None:
    """Refuse a rule set, position or move that is another game's, or that was never read from its JSON."""
    if isinstance(value, expected):
        return
    package, *inside = type(value).__module__.split(".")
    if isinstance(value, RuleSet):
        found = f"a rule set of the game {quoted(value.game)}"
    elif package == __name__.partition(".")[0] and inside[:1] == ["spec"] and inside[1] != "core":
        found = f"a {type(value).__name__} of the game {quoted(inside[1])}"
    else:
        found = quoted(value)
    raise InvalidInput(f"expected {what}, not {found}. Get one from {reader}.")


def check_random(rng: object) -> None:
    """Refuse an argument that cannot shuffle and roll."""
    if not (isinstance(rng, Random) or (hasattr(rng, "sample") and hasattr(rng, "randint"))):
        raise InvalidInput(f"chance: expected a random.Random, not {quoted(rng)}.")


def listed(items: Iterable[T], name: str) -> tuple[T, ...]:
    """A move's list as a tuple. Refuse a value that is not a list."""
    if not isinstance(items, (tuple, Iterable)):
        raise InvalidInput(f"{name}: expected a list, not {quoted(items)}.")
    return tuple(items)


def freeze_lists(value: Any) -> None:
    """Turn the lists that a frozen dataclass was given into tuples, at any depth."""
    for field in fields(value):
        object.__setattr__(value, field.name, _as_tuples(getattr(value, field.name)))


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
