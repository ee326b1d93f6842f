"""The other values that an option could have."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Key, Policy, keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet

_MOST_CHOICES_TO_COMBINE = 4


def with_policy(rules: RuleSet, option: str, policy: Policy) -> RuleSet | None:
    """The rule set with another policy, if that is a rule set."""
    try:
        return rules.replace(name="", **{option: policy})
    except InvalidInput:
        return None


def other_kinds(option: Option, policy: Policy, extra: Iterable[type[Policy]] = ()) -> Iterator[Policy]:
    """Every other kind at its defaults, but for the keys that all the option's kinds share."""
    shared = {key.name: getattr(policy, key.name) for key in keys_of(option.base)}
    for kind in dict.fromkeys([*option.kinds, *(each for each in extra if issubclass(each, option.base))]):
        if kind is not type(policy):
            # A user's kind may have a key with no default.
            with suppress(TypeError):
                yield kind(**shared)


def other_choices(policy: Policy, key: Key) -> Iterator[Policy]:
    """The policy with each other value of a key that has few."""
    if not key.is_list:
        return _varied(policy, key, key.choices)
    if len(key.choices) <= _MOST_CHOICES_TO_COMBINE:
        sizes = reversed(range(len(key.choices) + 1))
        return _varied(policy, key, [some for size in sizes for some in combinations(key.choices, size)])
    return iter(())


def near_values(policy: Policy, key: Key) -> Iterator[Policy]:
    """The policy with a key changed by as little as it can be."""
    value = getattr(policy, key.name)
    if key.numbers and not key.is_list:
        return _varied(policy, key, [value + 1 if value + 1 in key.numbers else value - 1])
    if key.is_list and len(key.choices) > _MOST_CHOICES_TO_COMBINE:
        fewer_or_more = _varied(policy, key, [value[1:]] if value else [(choice,) for choice in key.choices[-1:]])
        return chain(fewer_or_more, _moved(policy, key))
    return other_choices(policy, key)


def _moved(policy: Policy, key: Key) -> Iterator[Policy]:
    """The policy with a list's first item in another list of the same choices."""
    items = getattr(policy, key.name)
    for other in keys_of(type(policy)):
        if items and other != key and other.is_list and other.choices == key.choices:
            with suppress(InvalidInput):
                yield replace(policy, **{key.name: items[1:], other.name: getattr(policy, other.name) + items[:1]})


def _varied(policy: Policy, key: Key, values: Iterable[object]) -> Iterator[Policy]:
    for value in values:
        with suppress(InvalidInput):
            if (other := replace(policy, **{key.name: value})) != policy:
                yield other
