"""All that other programs may rely on, one fact a line, so that an addition changes no line that is there."""

from functools import cache
from pathlib import Path

from ligretto_spec.conformance.clients import hello
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.requests import ERROR_CODES
from ligretto_spec.protocol.schemas import schema_of
from ligretto_spec.protocol.settings import as_word, write_settings
from ligretto_spec.spec.core.policy import keys_of, kind_of
from ligretto_spec.spec.core.rule_set import options_of
from ligretto_spec.support.conformance import conformance_of

from .commands import command_lines
from .names import python_lines

FILE = Path(__file__).with_name("surface.txt")


def listed():
    return set(FILE.read_text(encoding="utf-8").splitlines())


@cache
def present():
    lines = {*python_lines(), *command_lines()}
    lines |= {f"protocol error {code}" for code in ERROR_CODES}
    lines |= {f"protocol hello {key}" for key in hello._Answer.__annotations__}
    for game in map(registry.game_named, registry.GAMES):
        lines |= {f"game {game.name} {line}" for part in (_book, _options, _presets, _protocol) for line in part(game)}
    return frozenset(lines)


def _book(game):
    for rule in game.book.rules.values():
        yield f"rule {rule.id}"
        yield from (f"refusal {code} of {rule.id}" for code in rule.refusals)
    yield from (f"example {example.rule}/{example.name}" for example in game.book.examples)


def _options(game):
    for option in options_of(game.rule_set):
        default = kind_of(option.kinds[0])
        yield f"option {option.name}" + (f" = {default}" if default else "")
        for policy in option.kinds:
            name = f"{option.name}={kind}" if (kind := kind_of(policy)) else option.name
            yield from [f"kind {name}"] * bool(kind)
            for key in keys_of(policy):
                value = getattr(policy(), key.name)
                yield f"key {name} {key.name} = {as_word(list(value) if key.is_list else value)}"
                yield from (f"key {name} {key.name} takes {as_word(choice)}" for choice in key.choices)
                if key.numbers:
                    yield f"key {name} {key.name} takes {key.numbers[0]} to {key.numbers[-1]}"


def _presets(game):
    for rules in registry.presets(game):
        yield f"preset {rules.name}"
        yield from (f"preset {rules.name} {each}" for each in write_settings(registry.default_rules(game.name), rules))


def _protocol(game):
    yield from (f"op {op}" for op in game.ops)
    yield from (f"lacks {word}" for word in hello.lacks_entries(game) if word not in game.book.codes)
    yield from (f"habit {habit.name}" for habit in conformance_of(game).habits)
    for what in ("request", "answer", "record"):
        schema = schema_of(what, game)
        yield from (f"json {path}" for path in _keys(schema, schema["$defs"], what))
    for what in ("position", "sketch", "count", "move", "ruling"):
        yield from (f"json {path}" for path in _keys(schema["$defs"].get(what, {}), schema["$defs"], what))


def _keys(schema, definitions, path):
    """The paths in a JSON Schema. Definitions in lower case, such as `position`, are listed under their own names."""
    if (name := schema.get("$ref", "").rpartition("/")[2])[:1].isupper():
        yield from _keys(definitions[name], definitions, path)
    for form in schema.get("anyOf", ()):
        yield from _keys(form, definitions, path)
    if "items" in schema:
        yield from _keys(schema["items"], definitions, f"{path}[]")
    keys = {key: inner for key, inner in schema.get("properties", {}).items() if inner is not False}
    path += "".join(f"({keys[key]['const']})" for key in ("op", "do") if "const" in keys.get(key, ()))
    for key, inner in keys.items():
        yield f"{path}.{key}"
        yield from _keys(inner, definitions, f"{path}.{key}")
