"""A rule set is one policy for each option of a game."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import ClassVar, Self, cast

from .cards import MOST_PLAYERS
from .errors import InvalidInput, quoted, unknown
from .policy import Policy, kind_of, per_class


@dataclass(frozen=True, kw_only=True)
class Option:
    """One choice that a table makes."""

    name: str
    base: type[Policy]
    kinds: tuple[type[Policy], ...]
    """The built-in classes, the default's first. An option with only keys has one: its base."""


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """The base of each game's `Rules`. A field's default is the option's, and its metadata lists the `others`."""

    game: ClassVar[str]
    name: str = field(default="", compare=False)
    """What reports call it. Two rule sets with the same options are equal, whatever their names."""

    def __post_init__(self) -> None:
        for option in options_of(type(self)):
            if not isinstance(policy := getattr(self, option.name), option.base):
                raise InvalidInput(
                    f"{option.name}: expected a {option.base.__name__} object, not {quoted(policy)}. "
                    "To read options from names, use load_rules."
                )

    def replace(self, *, name: str = "", **policies: Policy) -> Self:
        """The same rule set with other policies for some options, and without its name unless given one."""
        known = [option.name for option in options_of(type(self))]
        for option in policies:
            if option not in known:
                raise unknown(option, f"an option of {self.game}", known, "options")
        return dataclasses.replace(self, name=name, **policies)

    @cached_property
    def _unserved(self) -> frozenset[int]:
        policies = [getattr(self, option.name) for option in options_of(type(self))]
        return frozenset(size for size in range(2, MOST_PLAYERS + 1) for each in policies if not each.serves(size))

    def __repr__(self) -> str:
        shown = (each.name for each in fields(self) if getattr(self, each.name) != each.default)
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


@per_class
def options_of(rule_set: type[RuleSet]) -> tuple[Option, ...]:
    """The options of a game, in the order of its `Rules`."""
    return tuple(
        Option(
            name=each.name,
            base=cast(type[Policy], each.type),
            kinds=(type(each.default), *each.metadata.get("others", ())),
        )
        for each in fields(rule_set)
        if isinstance(each.default, Policy)
    )


def served(rules: RuleSet, sizes: range) -> Sequence[int]:
    """Those of a game's table sizes that every policy of the rule set serves."""
    if not rules._unserved:
        return sizes
    if found := [size for size in sizes if size not in rules._unserved]:
        return found
    options = (each.name for each in options_of(type(rules)) if not all(map(getattr(rules, each.name).serves, sizes)))
    raise InvalidInput(
        f"{' and '.join(options)}: no table of {sizes[0]} to {sizes[-1]} players is served. Check the method serves.",
        "bad-rules",
    )


def kinds_of(option: Option, extra: Iterable[type[Policy]] = ()) -> dict[str, type[Policy]]:
    """An option's kinds by name: the built-in ones, then those of the extra classes that belong to it."""
    classes = (*option.kinds, *(each for each in extra if issubclass(each, option.base)))
    return {kind: each for each in classes if (kind := kind_of(each))}
