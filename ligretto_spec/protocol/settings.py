"""Rule sets as `--set` flags and as TOML, both ways."""

import json
from collections.abc import Iterable

from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.policy import Policy, keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of

from .data import Data
from .policies import Typed, distinct
from .text import parse_json, parse_toml, spelling
from .writing import write_option, write_policy, written_kind


def read_settings(settings: Iterable[str]) -> dict[str, Data]:
    """Turn `misplay=fine` and `misplay.points=2` into the options of a rule set. A later one wins."""
    changes: dict[str, Data] = {}
    for setting in settings:
        path, equals, text = setting.partition("=")
        option, _, key = spelling(path).replace("-", "_").partition(".")
        if not equals or not option:
            raise InvalidInput(f"{quoted(setting)} is not a setting. Write misplay=take-back, or win.points=100.")
        value = _value(text.strip())
        if key in ("", "kind"):
            keys = distinct(value) if isinstance(value, dict) and not key else {"kind": value}
        else:
            keys = {key: Typed(text.strip(), value)}
        changes.setdefault(option, {}).update(keys)
    return changes


def _value(text: str) -> object:
    """A value as TOML or JSON would read it; failing that a bare word, or a list of such with commas."""
    for read in (lambda: parse_toml(f"value = {text}")["value"], lambda: parse_json(text)):
        try:
            return read()
        except InvalidInput:
            continue
    if "," in text or text.startswith("["):
        return [_value(item.strip(" [],")) for item in text.strip("[]").split(",")]
    return {"true": True, "false": False}.get(text.lower(), text)


def departures(base: RuleSet, rules: RuleSet) -> dict[str, Data]:
    """What a rule set that extends `base` must say to become `rules`."""
    pairs = ((option, getattr(base, option.name), getattr(rules, option.name)) for option in options_of(type(base)))
    return {option.name: _changed_keys(option, old, new) for option, old, new in pairs if old != new}


def _changed_keys(option: Option, old: Policy, new: Policy) -> Data:
    same_kind = type(old) is type(new)
    written, kind = write_policy(new), {} if same_kind else {"kind": written_kind(option, new)}
    start = old if same_kind else type(new)
    changed = [key.name for key in keys_of(type(new)) if getattr(start, key.name, None) != getattr(new, key.name)]
    return kind | {name: written[name] for name in changed}


def write_settings(base: RuleSet, rules: RuleSet) -> list[str]:
    """The values of the `--set` flags that turn `base` into `rules`."""
    return [
        f"{option}={as_word(value)}" if key == "kind" else f"{option}.{key}={as_word(value)}"
        for option, keys in departures(base, rules).items()
        for key, value in keys.items()
    ]


def as_word(value: object) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, list) and value:
        return ",".join(map(as_word, value))
    return value if isinstance(value, str) else json.dumps(value, default=str)


def write_toml(preset: RuleSet, rules: RuleSet) -> str:
    """A rule set as a file that extends a preset."""
    import tomli_w

    options = {
        name: keys["kind"] if list(keys) == ["kind"] else keys for name, keys in departures(preset, rules).items()
    }
    named = {"name": rules.name} if rules.name and rules.name != preset.name else {}
    return tomli_w.dumps({"extends": preset.name, **named, **options})


def policy_words(option: Option, policy: Policy) -> str:
    """A policy's kind and keys on one line."""
    values = sorted(write_option(option, policy).items(), key=lambda item: item[0] != "kind")
    return " ".join(as_word(value) if key == "kind" else f"{key}={as_word(value)}" for key, value in values)
