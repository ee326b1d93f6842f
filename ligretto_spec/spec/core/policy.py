"""A policy is the value of one option: a frozen object that holds its own behaviour."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from functools import cache
from types import MappingProxyType
from typing import Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from .errors import InvalidInput, error_context, quoted, unknown

F = TypeVar("F", bound=Callable[..., object])

LARGEST_NUMBER = 1_000_000
POSITIVE = MappingProxyType({"ge": 1, "le": LARGEST_NUMBER})
SIGNED = MappingProxyType({"ge": -LARGEST_NUMBER, "le": LARGEST_NUMBER})


@dataclass(frozen=True, kw_only=True)
class Policy:
    """The base of every option. Its dataclass fields are the keys that a rule set writes."""

    def __post_init__(self) -> None:
        for key in keys_of(type(self)):
            value = getattr(self, key.name)
            if key.is_list and isinstance(value, list):
                object.__setattr__(self, key.name, value := tuple(value))
            with error_context(key.name):
                key.check(value)

    def serves(self, players: int) -> bool:
        """Whether it can be played at a table of this size. A rule for teams of two, say, needs an even number."""
        return True


@dataclass(frozen=True, kw_only=True)
class Key:
    """One field of a policy, and the values that it can take."""

    name: str
    is_list: bool
    is_text: bool
    """Whether it takes any string; for a list, as its items."""
    choices: tuple[object, ...]
    """The values of a literal or a flag; of its items, for a list."""
    numbers: range | None
    """The values of a whole number; of its items, for a list."""

    def check(self, value: object) -> None:
        """Refuse a value that this key cannot take."""
        if self.is_list and not isinstance(value, tuple):
            raise InvalidInput(f"expected a list, not {quoted(value)}.")
        for item in value if self.is_list and isinstance(value, tuple) else (value,):
            if self.choices and item not in self.choices:
                for meant in (choice for choice in self.choices if str(choice) == str(item)):
                    found = f"the {type(item).__name__} {item!r}"
                    raise InvalidInput(f"expected the {type(meant).__name__} {meant!r}, not {found}.")
                raise unknown(item, "one of its values", map(str, self.choices), "values")
            if self.numbers and not (type(item) is int and item in self.numbers):
                span = f"from {self.numbers[0]:,} to {self.numbers[-1]:,}"
                raise InvalidInput(f"expected a whole number {span}, not {quoted(item)}.")


def per_class(function: F) -> F:
    """`functools.cache` for a function of a class. The plain one makes mypy doubt that a dataclass's type hashes."""
    return cast(F, cache(function))


@per_class
def keys_of(policy: type[Policy]) -> tuple[Key, ...]:
    """The keys of a policy class, without `kind`."""
    declared = [field for field in fields(policy) if field.name != "kind" and field.init]
    hints = get_type_hints(policy) if any(isinstance(field.type, str) for field in declared) else {}
    keys = []
    for field in declared:
        hint = hints.get(field.name, field.type)
        is_list = get_origin(hint) is tuple
        item = get_args(hint)[0] if is_list else hint
        bounds = SIGNED | dict(field.metadata.get("each", field.metadata))
        choices = (False, True) if item is bool else get_args(item) if get_origin(item) is Literal else ()
        numbers = range(bounds["ge"], bounds["le"] + 1) if item is int else None
        keys.append(Key(name=field.name, is_list=is_list, is_text=item is str, choices=choices, numbers=numbers))
    return tuple(keys)


def kind_of(policy: type[Policy]) -> str | None:
    """The name of a kind; `None` for a built-in class that has only keys."""
    default = next((field.default for field in fields(policy) if field.name == "kind"), MISSING)
    return default if isinstance(default, str) else None


def values_of(policy: Policy) -> dict[str, object]:
    """The value of each key of a policy, with its `kind` if it has one."""
    return {field.name: getattr(policy, field.name) for field in fields(policy) if field.init}
