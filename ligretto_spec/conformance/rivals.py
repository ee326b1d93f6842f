"""The other values that an option could have."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, product

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Key, Policy, keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet

_MOST_CHOICES_TO_COMBINE = 4
_MOST_MIXES = 256


def with_each(rules: RuleSet, option: str, policies: Iterable[Policy]) -> Iterator[RuleSet]:
    """The rule set with each of these policies, where that makes another rule set."""
    for policy in policies:
        with suppress(InvalidInput):
            if policy != getattr(rules, option):
                yield rules.replace(name="", **{option: policy})


def other_kinds(option: Option, policy: Policy, extra: Iterable[type[Policy]] = ()) -> Iterator[Policy]:
    """Every other kind at its defaults, but for the keys that all the option's kinds share."""
    shared = {key.name: getattr(policy, key.name) for key in keys_of(option.base)}
    for kind in dict.fromkeys([*option.kinds, *(each for each in extra if issubclass(each, option.base))]):
        if kind is not type(policy):
            # A user's kind may have a key with no default.
            with suppress(TypeError):
                yield kind(**shared, **_first_entries(kind))


def _first_entries(kind: type[Policy]) -> dict[str, object]:
    """An entry for each list of numbers that is empty by default. Without one, the kind would change nothing."""
    lists = (key for key in keys_of(kind) if key.is_list and key.numbers and 1 in key.numbers)
    return {key.name: (1,) for key in lists if getattr(kind, key.name, None) == ()}


def candidates(
    option: Option, policy: Policy, guesses: Iterable[Policy], extra: Iterable[type[Policy]]
) -> list[Policy]:
    """The policy, the guesses and the other kinds, each with every mix of the keys that have few values."""
    found = [*(each for key in keys_of(type(policy)) if not key.numbers for each in near_values(policy, key))]
    for start in dict.fromkeys([policy, *guesses, *other_kinds(option, policy, extra)]):
        few = {key.name: values for key in keys_of(type(start)) if (values := _few_values(key))}
        # A key that makes no difference so far keeps its value, as it may come to matter after the next change.
        few = {name: sorted(values, key=lambda each: each != getattr(start, name)) for name, values in few.items()}
        found.append(start)
        for mix in islice(product(*few.values()), _MOST_MIXES):
            with suppress(InvalidInput):
                found.append(replace(start, **dict(zip(few, mix, strict=True))))
    return list(dict.fromkeys(found))


def _few_values(key: Key) -> Sequence[object]:
    if not key.is_list:
        return key.choices
    sizes = range(len(key.choices), -1, -1) if 0 < len(key.choices) <= _MOST_CHOICES_TO_COMBINE else ()
    return [some for size in sizes for some in combinations(key.choices, size)]


def near_values(policy: Policy, key: Key) -> Iterator[Policy]:
    """The policy with a key changed by as little as it can be."""
    value = getattr(policy, key.name)
    if key.numbers and not key.is_list:
        yield from _varied(policy, key, [value + 1, value - 1])
    elif key.is_list:
        for choice in key.choices:
            toggled = tuple(item for item in value if item != choice) if choice in value else (*value, choice)
            # Where lists share their choices, as the effects of ranks do, an item is in only one of them.
            siblings = [other.name for other in keys_of(type(policy)) if other.is_list and other.choices == key.choices]
            without = {name: tuple(item for item in getattr(policy, name) if item != choice) for name in siblings}
            with suppress(InvalidInput):
                yield replace(policy, **{**without, key.name: toggled})
    else:
        yield from _varied(policy, key, key.choices)


def merged(found: Policy, source: Policy, keys: Collection[str]) -> Policy | None:
    """A policy with another's values for some keys, of which "kind" is one. A key that it lacks takes its default."""
    base = source if "kind" in keys or type(source) is type(found) else None
    kept = {key.name: getattr(found, key.name) for key in keys_of(type(found)) if key.name not in keys}
    with suppress(InvalidInput, TypeError):
        if base is None:
            return type(found)(**kept)
        return replace(base, **{key.name: kept[key.name] for key in keys_of(type(base)) if key.name in kept})
    return None


def _varied(policy: Policy, key: Key, values: Iterable[object]) -> Iterator[Policy]:
    for value in values:
        with suppress(InvalidInput):
            if (other := replace(policy, **{key.name: value})) != policy:
                yield other
