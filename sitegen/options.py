"""A page for each option, with its kinds and the values of its keys side by side."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import as_word
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Key, Policy, keys_of, kind_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of

from .figures import comparison
from .markup import Page, blocks, code, prose, refer, styled, table
from .questions import Question
from .rules import source_labels
from .witnesses import Change, examples_of, telling_apart

_MOST_LISTED = 4


@dataclass(frozen=True, kw_only=True)
class _Choice:
    """One kind of an option, or one value of a key."""

    label: str
    meaning: str
    sources: Sequence[str]
    change: Change
    presets: Sequence[str]


def pages(game: AnyGame, for_site: bool) -> Iterator[Page]:
    """One for each of a game's options. On the site, positions show how its values differ."""
    for option in options_of(game.rule_set):
        rules = [rule for rule in game.book.rules.values() if option.name in rule.options]
        examples = examples_of(game.name, option.name)
        named = " · ".join(refer(prose(rule.title), f"rules/{game.name}.md#{rule.id}") for rule in rules)
        parts = [
            f"# The option `{option.name}`",
            styled(prose(game.book.options[option.name].text), "lead"),
            styled(f"In the rules of {prose(game.title)}: {named}", "under"),
        ]
        for key, about, choices in _sections(game, option, examples):
            rows = (_row(game, choice, choice is choices[0]) for choice in choices)
            parts += [about, table(("Value" if key else "Kind", "Meaning", "Presets"), rows, "kinds")]
            parts += _comparisons(game, key, choices, examples) if for_site else []
        yield Page(path=f"options/{game.name}/{option.name}.md", text=blocks(*parts), label=option.name, hide=("toc",))


def _sections(game: AnyGame, option: Option, examples: Sequence[Question]) -> Iterator[tuple[str, str, list[_Choice]]]:
    """The kinds, and then each key: its name, its heading and its values."""
    if len(option.kinds) > 1:
        yield "", "## Kinds", list(_kinds(game, option))
    for key in {key.name: key for kind in option.kinds for key in keys_of(kind)}.values():
        about = blocks(f"## `{option.name}.{key.name}` {{ #{key.name} }}", _about_key(game, option, key))
        yield key.name, about, list(_values(game, option, key, examples))


def _kinds(game: AnyGame, option: Option) -> Iterator[_Choice]:
    for kind in option.kinds:
        name = kind_of(kind) or ""
        yield _Choice(
            label=name,
            meaning=game.book.words(option.name, kind(), ["kind"]),
            sources=game.book.options[option.name].kinds[name].sources,
            change=partial(_changed, option.name, kind(), {}),
            presets=[rules.name for rules in registry.presets(game) if type(getattr(rules, option.name)) is kind],
        )


def _changed(option: str, host: Policy, keys: Data, rules: RuleSet) -> RuleSet:
    """The rules with these keys. Where they have the host's kind already, its other keys stay."""
    policy = old if type(old := getattr(rules, option)) is type(host) else host
    return rules.replace(name="", **{option: replace(policy, **keys)})


def _about_key(game: AnyGame, option: Option, key: Key) -> str:
    """The key's own sources stand here, since they need not know each of the values that are shown."""
    general = game.book.options[option.name].keys[key.name]
    kinds = [kind_of(kind) or "" for kind in option.kinds if key in keys_of(kind)]
    about = [prose(each) for each in re.split(r"(?<=\.) ", general.text) if "{" not in each]
    if len(kinds) < len(option.kinds):
        about.append(f"A key of {', '.join(f'`{kind}`' for kind in kinds)}.")
    if key.numbers:
        about.append(f"It takes whole numbers from {key.numbers[0]:,} to {key.numbers[-1]:,}.")
    return " ".join([*about, source_labels(game, general.sources)]).strip()


def _values(game: AnyGame, option: Option, key: Key, examples: Sequence[Question]) -> Iterator[_Choice]:
    """Some keys rule out values of others, so the values are set in the policy that takes most of them."""
    meanings, presets = game.book.options[option.name].keys, registry.presets(game)
    in_use = (getattr(rules, option.name) for rules in (*presets, *(example.rules for example in examples)))
    hosts = [each for each in (*(kind() for kind in option.kinds), *in_use) if key in keys_of(type(each))]
    values = _worth_showing(key, [getattr(host, key.name) for host in hosts])
    for policy in max((list(_with_each(host, key, values)) for host in hosts), key=len):
        value, word = getattr(policy, key.name), as_word(write_policy(policy)[key.name])
        yield _Choice(
            label=word,
            meaning=game.book.words(option.name, policy, [key.name]),
            sources=own.sources if (own := meanings.get(f"{key.name}={word.replace(',', ', ')}")) else (),
            change=partial(_changed, option.name, policy, {key.name: value}),
            presets=[rules.name for rules in presets if getattr(getattr(rules, option.name), key.name, None) == value],
        )


def _worth_showing(key: Key, in_use: Sequence[object]) -> list[object]:
    """All that a key can take; of numbers and lists, the default and a few that are in use, or else a near one."""
    default = in_use[0]
    if key.choices and not key.is_list:
        return list(dict.fromkeys([default, *key.choices]))
    values = list(dict.fromkeys(in_use))[:_MOST_LISTED]
    if len(values) == 1 and isinstance(default, int | tuple):
        values.append(default + 1 if isinstance(default, int) else default[:-1])
    return values


def _with_each(host: Policy, key: Key, values: Iterable[object]) -> Iterator[Policy]:
    for value in values:
        keys: Data = {key.name: value}
        try:
            yield replace(host, **keys)
        except InvalidInput:
            continue


def _comparisons(game: AnyGame, key: str, choices: Sequence[_Choice], examples: Sequence[Question]) -> Iterator[str]:
    headings = [code(f"{key} = {choice.label}" if key else choice.label) for choice in choices]
    for questions in telling_apart([choice.change for choice in choices], examples, registry.presets(game)):
        yield comparison(list(zip(headings, questions, strict=True)))


def _row(game: AnyGame, choice: _Choice, is_default: bool) -> list[str]:
    presets = ", ".join(refer(name, f"presets/{name}.md") for name in choice.presets)
    if len(choice.presets) > _MOST_LISTED:
        presets = refer(f"{len(choice.presets)} of {len(registry.presets(game))}", f"presets/index.md#{game.name}")
    sources = source_labels(game, choice.sources)
    said = prose(choice.meaning) + (f"<br><small>{sources}</small>" if sources else "")
    return [f"`{choice.label}`" + ("<br><small>default</small>" if is_default else ""), said, presets]
