"""Rule sets of any game, drawn from what its options declare."""

from contextlib import suppress
from dataclasses import MISSING, fields
from functools import partial
from typing import TYPE_CHECKING, overload

from hypothesis import strategies as st

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import R
from ligretto_spec.spec.core.errors import InvalidInput, unknown
from ligretto_spec.spec.core.policy import Key, Policy, keys_of, per_class
from ligretto_spec.spec.core.rule_set import RuleSet, options_of

if TYPE_CHECKING:
    from ligretto_spec.spec.ligretto.rules import Rules

_SMALL = 5
_LONGEST_RANGE_DRAWN_WHOLE = 64


@overload
def rule_sets(**fixed: Policy) -> "st.SearchStrategy[Rules]": ...
@overload
def rule_sets(of: type[R], /, **fixed: Policy) -> st.SearchStrategy[R]: ...
def rule_sets(of: type[RuleSet] | None = None, /, **fixed: Policy) -> st.SearchStrategy[RuleSet]:
    """Rule sets over every kind and key of every option, but for those that you fix: `rule_sets(misplay=Mine())`.

    They are Ligretto's, unless you give another game's `Rules` class. They shrink towards the defaults.
    """
    game = of or type(registry.default_rules())
    options = {option.name: option for option in options_of(game)}
    for name, policy in fixed.items():
        if name not in options:
            raise unknown(name, f"an option of {game.game}", options, "options")
        if not isinstance(policy, options[name].base):
            game().replace(name="", **{name: policy})
    free = {name: st.one_of(*map(_policies, each.kinds)) for name, each in options.items() if name not in fixed}
    drawn = st.fixed_dictionaries(free).map(partial(_fitted, game, fixed))
    return drawn.filter(lambda rules: all(getattr(rules, name) is policy for name, policy in fixed.items()))


def _fitted(game: type[RuleSet], fixed: dict[str, Policy], drawn: dict[str, Policy | None]) -> RuleSet:
    """As many of the policies as go together. A small deck is refused until the layout has shrunk, so try twice."""
    policies = {**fixed, **{name: policy for name, policy in drawn.items() if policy is not None}}
    rules = game()
    with suppress(InvalidInput):
        return rules.replace(name="", **policies)
    for name, policy in [*policies.items()] * 2:
        with suppress(InvalidInput):
            rules = rules.replace(name="", **{name: policy})
    return rules


@per_class
def _policies(kind: type[Policy]) -> st.SearchStrategy[Policy | None]:
    defaults = {field.name: field.default for field in fields(kind)}
    keys = {key.name: _values(key, defaults[key.name]) for key in keys_of(kind) if key.choices or key.numbers}
    return st.fixed_dictionaries(keys).map(partial(_made, kind))


def _made(kind: type[Policy], keys: dict[str, object]) -> Policy | None:
    """The policy, with keys left at their defaults until it accepts the rest."""
    for kept in range(len(keys), -1, -1):
        with suppress(InvalidInput):
            return kind(**dict([*keys.items()][len(keys) - kept :]))
    return None


def _values(key: Key, default: object) -> st.SearchStrategy[object]:
    if key.choices and not key.is_list:
        return st.sampled_from(sorted(key.choices, key=lambda choice: choice != default))
    values = _numbers(key.numbers) if key.numbers else st.sampled_from(key.choices)
    if key.is_list:
        values = st.lists(values, max_size=3, min_size=bool(default), unique=bool(key.choices)).map(tuple)
    return values if default is MISSING else st.just(default) | values


def _numbers(allowed: range) -> st.SearchStrategy[object]:
    least = max(allowed[0], min(-_SMALL, allowed[-1]))
    small = st.integers(least, min(allowed[-1], max(least, 0) + _SMALL))
    wide = st.integers(least, min(allowed[-1], least + _LONGEST_RANGE_DRAWN_WHOLE))
    return st.sampled_from([small, small, small, wide]).flatmap(lambda numbers: numbers)
