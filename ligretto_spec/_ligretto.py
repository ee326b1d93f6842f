"""Ligretto's typed readers. The package exports them; each other game has its own in its module."""

from collections.abc import Iterable, Mapping

from .protocol import registry, values
from .protocol.rule_sets import RulesSource
from .spec.core.policy import Policy
from .spec.core.rule_set import RuleSet
from .spec.ligretto.moves import Move
from .spec.ligretto.position import Position
from .spec.ligretto.rules import Rules
from .support.ligretto.game import GAME


def load_rules(source: RulesSource | RuleSet = "ligretto", *, kinds: Iterable[type[Policy]] = ()) -> Rules:
    """A rule set from a preset's name, the path of a TOML or JSON file, a mapping or a `RuleSet`.

    `kinds` are classes of your own that it may name. Bad input raises `InvalidInput`.
    """
    return registry.rules_for(GAME, source, kinds)


def read_position(rules: Rules, data: Mapping[str, object]) -> Position:
    """A position from its JSON form. An invalid one raises `InvalidInput`, which names the card and the place."""
    return values.read_position(GAME, rules, data)


def read_sketch(rules: Rules, data: Mapping[str, object]) -> Position:
    """A whole position from the few cards that matter."""
    return values.read_sketch(GAME, rules, data, closed=True)


def read_move(rules: Rules, data: Mapping[str, object]) -> Move:
    """A move from its JSON form. A malformed one raises `InvalidInput`."""
    return values.read_move(GAME, rules, data)
