"""A game's rule book: `rules.toml` and the files in `examples/`, read when first needed."""

import json
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any

from .policy import Policy, values_of
from .rulings import Refusal


@dataclass(frozen=True, kw_only=True)
class Rule:
    """One rule, under its permanent ID."""

    id: str
    title: str
    text: str
    sources: tuple[str, ...]
    """Keys of the book's `sources`."""
    ruling: str = ""
    """What this project decided where the texts are silent, and why."""
    note: str = ""
    options: tuple[str, ...] = ()
    refusals: Mapping[str, str] = field(default_factory=lambda: MappingProxyType({}))
    """The message of each refusal code that belongs to the rule."""
    checkable: bool = True
    changes: tuple[str, ...] = ()
    """The fields of a position that applying the rule can change."""
    rests_on: tuple[str, ...] = ()
    """Other rules that take part in deciding this one, so that a bug in them can look like a bug in it."""


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where rules come from, and how sure that is."""

    label: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Meaning:
    """What one kind or key of an option means. `text` may hold the policy's keys in braces."""

    text: str
    sources: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class OptionText:
    """An option in words."""

    text: str
    kinds: Mapping[str, Meaning]
    keys: Mapping[str, Meaning]
    """By the key's name, and by `KEY=VALUE` for one value of it."""


@dataclass(frozen=True, kw_only=True)
class Example:
    """A question, and the part of its answer that was written from the rule."""

    rule: str
    name: str
    why: str
    request_json: str
    expect_json: str

    @property
    def request(self) -> dict[str, Any]:
        """A new copy of the question as TOML holds it: with a sketch, and with nulls left out."""
        return dict(json.loads(self.request_json))

    @property
    def expect(self) -> dict[str, Any]:
        """A new copy of the expected part of the answer."""
        return dict(json.loads(self.expect_json))


@dataclass(frozen=True, eq=False)
class Book:
    """The rules of one game, as data."""

    folder: Path

    @cached_property
    def _text(self) -> Any:
        return _read_only(_read(self.folder / "rules.toml"))

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        """By ID, in the book's order."""
        return MappingProxyType({entry["id"]: Rule(**entry) for entry in self._text["rule"]})

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        """By the key that rules cite."""
        return MappingProxyType({key: Source(**entry) for key, entry in self._text["source"].items()})

    @cached_property
    def options(self) -> Mapping[str, OptionText]:
        """By the option's name."""
        options = {
            name: OptionText(text=entry["text"], kinds=_meanings(entry, "kinds"), keys=_meanings(entry, "keys"))
            for name, entry in self._text["option"].items()
        }
        return MappingProxyType(options)

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        """In the order of their rules."""
        entries = [entry for path in sorted(self.folder.glob("examples/*.toml")) for entry in _read(path)["example"]]
        order = list(self.rules)
        return tuple(sorted(map(_example, entries), key=lambda example: order.index(example.rule)))

    @cached_property
    def codes(self) -> tuple[str, ...]:
        """Every refusal code."""
        return tuple(dict.fromkeys(code for rule in self.rules.values() for code in rule.refusals))

    def message(self, refusal: Refusal) -> str:
        """A refusal in words."""
        return self.rules[refusal.rule].refusals[refusal.code]

    def words(self, option: str, policy: Policy, keys: Iterable[str] | None = None) -> str:
        """A policy in sentences: its kind's, then its keys'. `keys`, which may hold "kind", limits it to those.

        A user's class may do anything with the keys that it inherits, so the book's sentences are not said of it.
        """
        about, values = self.options[option], values_of(policy)
        shown = {key: _shown(value) for key, value in values.items()}
        wanted, cls = {"kind", *values} if keys is None else set(keys), type(policy)
        is_ours, said, sentences = cls.__module__.startswith("ligretto_spec."), "", []
        if "kind" in wanted and not is_ours:
            has_own_kind = "kind" in values and shown["kind"] not in about.kinds
            sentences.append(summary_of(cls, shown["kind"] if has_own_kind else f"{cls.__module__}.{cls.__name__}"))
        elif "kind" in wanted and "kind" in values:
            said = about.kinds[shown["kind"]].text
            sentences.append(said.format_map(shown))
        for key, value in shown.items():
            if key != "kind" and key in wanted and f"{{{key}}}" not in said:
                meaning = about.keys.get(f"{key}={value}", about.keys.get(key)) if is_ours else None
                sentences.append(meaning.text.format_map(shown) if meaning else f"{option}.{key} = {value}.")
        return " ".join(sentences)


def _shown(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_shown, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def summary_of(policy: type[Policy], kind: str) -> str:
    """The first line of the docstring of a user's kind. A dataclass with none is given its signature as one."""
    line = (policy.__doc__ or "").strip().partition("\n")[0]
    return line if line and not line.startswith(f"{policy.__name__}(") else f"The kind is {kind}."


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _read_only(value: object) -> object:
    if isinstance(value, dict):
        return MappingProxyType({key: _read_only(item) for key, item in value.items()})
    return tuple(map(_read_only, value)) if isinstance(value, list) else value


def _meanings(option: Mapping[str, Any], table: str) -> Mapping[str, Meaning]:
    return MappingProxyType({name: Meaning(**entry) for name, entry in option.get(table, {}).items()})


def _example(entry: dict[str, Any]) -> Example:
    about = {key: entry.pop(key) for key in ("rule", "name", "why")}
    expect = entry.pop("expect")
    return Example(request_json=json.dumps({"op": "play", **entry}), expect_json=json.dumps(expect), **about)
