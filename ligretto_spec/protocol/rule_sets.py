"""Rule sets from a preset's name, a file or a mapping."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable, quoted, unknown
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet, options_of

from .policies import distinct, read_policy
from .text import DEEPEST, read_file, spelling
from .values import choose

RulesSource: TypeAlias = str | os.PathLike[str] | Mapping[str, object]
"""A preset's name, the path of a TOML or JSON file, or the same object inline."""

_ABOUT = ("extends", "game", "name", "description", "$schema")
LONGEST_NAME = 200


@dataclass(frozen=True, kw_only=True)
class RulesReader:
    """Reads rule sets, knowing which games, presets and users' kinds there are."""

    presets: Mapping[str, Path]
    games: Sequence[str]
    defaults: Callable[[str], RuleSet]
    """A game's default rules."""
    game: str
    """The game of a rule set that names none."""
    kinds: Sequence[type[Policy]] = ()

    def read(self, source: object, folder: Path | None, within: tuple[Path, ...] = ()) -> RuleSet:
        """Read a rule set. Paths are relative to `folder`; without one, no file but a preset is opened."""
        if isinstance(source, RuleSet):
            return source
        if isinstance(source, Mapping):
            return self._read_mapping(source, folder, within)
        if not isinstance(source, str | os.PathLike):
            raise InvalidInput(f"expected a preset's name or an object with options, not {quoted(source)}.")
        path = self._find(source, folder)
        # A preset is the same game to every reader.
        return (replace(self, game=self.games[0]) if path in self.presets.values() else self)._read_file(path, within)

    def changed(self, rules: RuleSet, changes: Mapping[str, object], name: str = "") -> RuleSet:
        """A rule set with some options written over."""
        options = {option.name: option for option in options_of(type(rules))}
        policies = {}
        for word, data in changes.items():
            option = options[choose(word, options, f"an option of {rules.game}", "options")]
            with error_context(option.name):
                policies[option.name] = read_policy(option, getattr(rules, option.name), data, self.kinds)
        return rules.replace(name=name, **policies)

    def _find(self, source: str | os.PathLike[str], folder: Path | None) -> Path:
        if isinstance(source, str) and spelling(source) in self.presets:
            return self.presets[spelling(source)]
        if folder is None:
            raise unknown(source, "a preset, and a request cannot name a file", self.presets, "presets")
        path = folder / source
        if isinstance(source, str) and not os.path.exists(path) and not {".", "/", "\\"} & set(source):
            raise unknown(source, "a preset or a file", self.presets, "presets")
        return path

    def _read_file(self, path: Path, within: tuple[Path, ...]) -> RuleSet:
        data, _ = read_file(path)
        if any(path.samefile(earlier) for earlier in within):
            chain = " -> ".join(printable(each.name) for each in (*within, path))
            raise InvalidInput(f"these files extend each other in a cycle: {chain}. Make one extend a preset.")
        if len(within) >= DEEPEST:
            raise InvalidInput(f"more than {DEEPEST} files extend each other. Merge some.")
        with error_context(printable(str(path))):
            if not isinstance(data, Mapping):
                raise InvalidInput(f"expected an object with options, not {quoted(data)}.")
            return self._read_mapping(data, path.parent, (*within, path))

    def _read_mapping(self, data: Mapping[object, object], folder: Path | None, within: tuple[Path, ...]) -> RuleSet:
        changes = distinct(data)
        about = _texts((key, changes.pop(key)) for key in _ABOUT if key in changes)
        with error_context("game"):
            game = choose(about["game"], self.games, "a game", "games") if "game" in about else None
        with error_context("extends"):
            base = self.read(about["extends"], folder, within) if "extends" in about else None
        if base and game and base.game != game:
            raise InvalidInput(f'game is "{game}", but it extends a rule set of {base.game}. Remove one of the two.')
        base = base or self.defaults(game or self.game)
        known = [*(option.name for option in options_of(type(base))), *_ABOUT]
        for word in changes:
            if word not in known:
                raise self._unknown_option(word, base.game, known)
        return self.changed(base, changes, about.get("name", "" if changes else base.name))

    def _unknown_option(self, word: str, game: str, known: Sequence[str]) -> InvalidInput:
        error = unknown(word, f"an option of {game}", known, "keys of a rule set")
        for other in self.games:
            if any(option.name == word for option in options_of(type(self.defaults(other)))):
                return InvalidInput(f'{error}\n  It is an option of {other}, which game = "{other}" chooses.')
        return error


def _texts(entries: Iterable[tuple[str, object]]) -> dict[str, str]:
    texts = {}
    for key, value in entries:
        if not isinstance(value, str):
            raise InvalidInput(f"{key}: expected a string, not {quoted(value)}.")
        if key == "name" and len(value) > LONGEST_NAME:
            raise InvalidInput(f"name: shorten it to {LONGEST_NAME} characters.")
        texts[key] = value
    return texts
