"""The forms: presets, every option and key, the deal and the examples."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.settings import as_word
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.book import Meaning
from ligretto_spec.spec.core.policy import Key, keys_of, kind_of
from ligretto_spec.spec.core.rule_set import Option, options_of

from .markup import Markup, control, field, options, tag
from .table import HouseRules, SharedTable
from .variations import variations
from .words import preset_title


def set_up(table: SharedTable) -> Markup:
    """Choose the rules, and then a deal or an example. Each field acts at once, so none shows what is not in force."""
    games = map(registry.game_named, registry.GAMES)
    presets = (tag("optgroup", _presets(game.name, table.house.preset.name), label=game.title) for game in games)
    sizes = options(((size, str(size)) for size in table.game.seats(table.rules)), len(table.start.players))
    seed = "" if table.seed is None else str(table.seed)
    dealing = (
        field("Players", control("select", {"do": "deal", "field": "players"}, sizes, id="pg-players")),
        field("Deal no.", control("input", {"do": "deal"}, id="pg-seed", inputmode="numeric", value=seed)),
    )
    chosen = table.example.name if table.example else None
    examples = options([("", "None")], None if chosen else ""), _examples(table.game.name, chosen)
    changed = tag("a", "House rules", href="#pg-rules-options"), ": ", " ".join(table.house.sentences)
    return tag(
        "div.pg-set-up",
        field("Rules", control("select", {"do": "preset"}, presets, id="pg-preset")),
        dealing if table.has_cards else None,
        control("button.pg-button.pg-main", {"do": "deal"}, "Deal", id="pg-deal"),
        field("Example", control("select", {"do": "example"}, examples, id="pg-examples")),
        tag("p", changed) if table.house.settings else None,
    )


def comparison_choice(table: SharedTable) -> Markup:
    """Choose the second rule set: a preset, or the table's rules with one house rule changed."""
    other, near = table.other, variations(table.house)
    whole = "" if other is None else other.title if other.settings else other.preset.name
    chosen = next((each.setting for each in near if each.house == other), whole)
    groups = (
        tag("optgroup", options(((each.setting, each.words) for each in own), chosen), label=_name(option))
        for option, own in groupby(near, key=lambda each: each.option)
    )
    own_rules = other and other.settings and chosen == other.title
    entries = (
        options([("", "Nothing")], chosen),
        tag("option", chosen, value=chosen, selected=True, disabled=True) if own_rules else None,
        tag("optgroup", _presets(table.game.name, chosen), label="Presets"),
        groups,
    )
    return field(
        "Compare with a preset or one house rule", control("select", {"do": "compare"}, entries, id="pg-other")
    )


def _name(identifier: str) -> str:
    return identifier.replace("_", " ").capitalize()


def _presets(game: str, chosen: str) -> list[Markup]:
    return options(((name, preset_title(name)) for name in _preset_names(game)), chosen)


@cache
def _preset_names(game: str) -> list[str]:
    return [rules.name for rules in registry.presets(registry.game_named(game))]


@lru_cache(maxsize=4)
def _examples(game: str, chosen: str | None) -> list[Markup]:
    book = registry.game_named(game).book
    return [
        tag(
            "optgroup",
            options(((f"{game}/{each.name}", each.name.replace("-", " ")) for each in examples), f"{game}/{chosen}"),
            label=book.rules[rule].title,
        )
        for rule, examples in groupby(book.examples, key=lambda example: example.rule)
    ]


def house_rules(house: HouseRules, *, other: bool) -> Markup:
    """A form for every option of one rule set."""
    side = "other" if other else "rules"
    fieldsets = (_option(house, option, other, f"pg-{side}-{option.name}") for option in options_of(type(house.rules)))
    summary = tag("summary", "Change the second rule set" if other else "House rules")
    clear = control(
        "button.pg-button", {"do": "setting", "other": other}, "Clear the house rules", id=f"pg-{side}-clear"
    )
    return tag("details.pg-fold", summary, tag("div.pg-options", fieldsets), tag("p", clear), id=f"pg-{side}-options")


def _option(house: HouseRules, option: Option, other: bool, name: str) -> Markup:
    policy, about = getattr(house.rules, option.name), registry.game_of(house.rules).book.options[option.name]
    values, event = write_policy(policy), {"do": "setting", "other": other, "option": option.name}
    kinds = {each: about.kinds[each] for each in filter(None, map(kind_of, option.kinds))}
    kind = _one_of(about.text, kinds, values["kind"], event | {"key": "kind"}, name) if kinds else None
    keys = (
        _key(key, about.keys, values[key.name], event | {"key": key.name}, f"{name}-{key.name}")
        for key in keys_of(type(policy))
    )
    link = tag("a", _name(option.name), href=f"../options/{house.rules.game}/{option.name}/")
    changed = tag("span.pg-changed", "changed") if policy != getattr(house.preset, option.name) else None
    return tag("fieldset", tag("legend", link, changed), kind, keys)


def _key(key: Key, meanings: Mapping[str, Meaning], value: object, event: Data, name: str) -> Markup:
    """The book's sentence about a key, with a field in place of its value."""
    before, _, after = meanings[key.name].text.partition(f"{{{key.name}}}")
    if key.choices and isinstance(value, list):
        return tag("div", tag("p", before), _ticks(key, value, event, name), role="group", aria_label=before)
    if key.choices:
        choices = {word: meanings[f"{key.name}={word}"] for word in map(as_word, key.choices)}
        return _one_of(before, choices, as_word(value), event, name)
    if isinstance(value, list):
        entry = control("input", event, id=name, value=", ".join(map(str, value)))
    else:
        bounds = {"min": key.numbers[0], "max": key.numbers[-1]} if key.numbers else {}
        entry = control("input", event, type="number", id=name, value=str(value), **bounds)
    return tag("label", before, entry, after)


def _one_of(question: str, choices: Mapping[str, Meaning], chosen: object, event: Data, name: str) -> Markup:
    buttons = (
        tag(
            "label.pg-choice",
            control("input", event, type="radio", id=f"{name}={word}", name=name, value=word, checked=word == chosen),
            re.sub(r"\{\w+\}", "…", meaning.text),
        )
        for word, meaning in choices.items()
    )
    return tag("div", tag("p", question), buttons, role="radiogroup", aria_label=question)


def _ticks(key: Key, items: list[object], event: Data, name: str) -> Iterator[Markup]:
    for item in key.choices:
        box = control("input", event | {"item": item}, type="checkbox", id=f"{name}-{item}", checked=item in items)
        yield tag("label.pg-tick", box, str(item))
