"""The forms: presets, every option and key, the deal and the examples."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.policy import Key, keys_of, kind_of
from ligretto_spec.spec.core.rule_set import Option, options_of

from .markup import Markup, control, options, tag
from .state import State
from .table import HouseRules, SharedTable


def set_up(state: State) -> Markup:
    """Choose the rules, and then a deal or an example."""
    table = state.table
    games = map(registry.game_named, registry.GAMES)
    groups = (tag("optgroup", _presets(game.name, table.house), label=game.title) for game in games)
    presets = control("select", {"do": "preset", "other": False}, groups, id="pg-preset")
    sizes = options(((size, str(size)) for size in table.game.seats(table.rules)), len(table.start.players))
    deal = (
        _field("Players", tag("select", sizes, name="players", id="pg-players")),
        _field(
            "Seed",
            tag("input", name="seed", id="pg-seed", inputmode="numeric", pattern="[0-9]*", placeholder="any", size=5),
        ),
        tag("button.pg-button.pg-main", "Deal", id="pg-deal"),
    )
    chosen = table.example.name if table.example else None
    entries = options([("", "Choose one…")], None if chosen else ""), _examples(table.game.name, chosen)
    examples = (
        _field("Example", tag("select", entries, name="example", id="pg-examples", required=True)),
        tag("button.pg-button", "Open", id="pg-open"),
    )
    return tag(
        "div.pg-set-up",
        _field("Rules", presets),
        control("form", {"do": "deal"}, deal),
        control("form.pg-wide", {"do": "example"}, examples) if table.game.book.examples else None,
    )


def comparison_choice(table: SharedTable) -> Markup:
    """Choose the second rule set."""
    presets = options([("", "nothing")], None if table.other else ""), _presets(table.game.name, table.other)
    return _field("Compare with", control("select", {"do": "preset", "other": True}, presets, id="pg-other"))


def _presets(game: str, house: HouseRules | None) -> list[Markup]:
    return options(((name, name) for name in _preset_names(game)), house and house.preset.name)


@cache
def _preset_names(game: str) -> list[str]:
    return [rules.name for rules in registry.presets(registry.game_named(game))]


@cache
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


def _field(label: str, field: Markup) -> Markup:
    return tag("label.pg-field", tag("span", label), field)


def house_rules(house: HouseRules, *, other: bool) -> Markup:
    """A form for every option of one rule set."""
    side = "other" if other else "rules"
    fieldsets = (_option(house, option, other, f"pg-{side}-{option.name}") for option in options_of(type(house.rules)))
    summary = tag("summary", "Change the second rule set" if other else "House rules", tag("span", house.title))
    return tag("details.pg-fold", summary, tag("div.pg-options", fieldsets), id=f"pg-{side}-options")


def _option(house: HouseRules, option: Option, other: bool, name: str) -> Markup:
    policy = getattr(house.rules, option.name)
    values, event = write_policy(policy), {"do": "setting", "other": other, "option": option.name}
    kinds = options(((each, each) for each in filter(None, map(kind_of, option.kinds))), values.get("kind"))
    kind = control("select", event | {"key": "kind"}, kinds, id=name, aria_label=option.name) if kinds else None
    keys = (
        _key(key, values[key.name], event | {"key": key.name}, f"{name}-{key.name}") for key in keys_of(type(policy))
    )
    link = tag("a", option.name, href=f"../options/{house.rules.game}/{option.name}/")
    changed = tag("span.pg-changed", "changed") if policy != getattr(house.preset, option.name) else None
    meaning = tag("p", registry.game_of(house.rules).book.words(option.name, policy), id=f"{name}-in-words")
    return tag("fieldset", tag("legend", link, changed), kind, keys, meaning, aria_describedby=f"{name}-in-words")


def _key(key: Key, value: object, event: Data, name: str) -> Markup:
    if key.choices and isinstance(value, list):
        return tag(
            "div.pg-ticks", tag("span", key.name), _ticks(key, value, event, name), role="group", aria_label=key.name
        )
    if isinstance(value, bool):
        return tag("label.pg-tick", control("input", event, type="checkbox", id=name, checked=value), key.name)
    if key.choices:
        choices = options(((json.dumps(each), str(each)) for each in key.choices), json.dumps(value))
        return _field(key.name, control("select", event, choices, id=name))
    if key.numbers and not key.is_list:
        bounds = {"min": key.numbers[0], "max": key.numbers[-1]}
        return _field(key.name, control("input", event, type="number", id=name, value=str(value), **bounds))
    written = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return _field(key.name, control("input", event, id=name, value=written))


def _ticks(key: Key, items: list[object], event: Data, name: str) -> Iterator[Markup]:
    for item in key.choices:
        box = control("input", event | {"item": item}, type="checkbox", id=f"{name}-{item}", checked=item in items)
        yield tag("label.pg-tick", box, str(item))
