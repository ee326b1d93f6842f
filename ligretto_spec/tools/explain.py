"""Look a name up in the rule books: a rule, a refusal code, an option, a kind or an error code."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.requests import ERROR_CODES
from ligretto_spec.protocol.text import spelling
from ligretto_spec.spec.core.book import Book, Example, Meaning, summary_of
from ligretto_spec.spec.core.errors import InvalidInput, unknown
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import kinds_of, options_of
from ligretto_spec.support.drawing import values_under

_Entry = tuple[Data, list[Example]]
_FOR_THE_CHECKER = ("changes", "rests_on")


def look_up(
    name: str, only: AnyGame | None = None, kinds: Sequence[type[Policy]] = ()
) -> tuple[AnyGame, Data, list[Example]]:
    """The first game that has the name, or the only one; its entry as `explain --json` writes it; and its examples."""
    known: dict[str, None] = {}
    for game in chain([only] if only else [], map(registry.game_named, registry.GAMES)):
        for word, entry in _index(game, kinds):
            if spelling(word) != spelling(name):
                known |= {} if only and game is not only else {word: None}
            elif only and game is not only:
                raise InvalidInput(f'"{word}" belongs to {game.title}, not to {only.title}. Use --rules {game.preset}.')
            else:
                data, examples = entry()
                listed = [{"name": example.name, "why": example.why} for example in examples]
                return game, {**data, "game": game.name, "examples": listed}, examples
    if (preset := spelling(name)) in registry.preset_files():
        raise InvalidInput(f'"{preset}" is a preset. To see its rules: ligretto-spec rules {preset}')
    error = unknown(name, "a rule, a refusal code or an option", known, "names")
    plugin = "" if kinds or "." not in name else "\n  For a kind of your own, add --plugin."
    raise InvalidInput(f"{error}\n  To list the rules: ligretto-spec explain{plugin}")


def _index(game: AnyGame, kinds: Sequence[type[Policy]]) -> Iterable[tuple[str, Callable[[], _Entry]]]:
    book = game.book
    options = {option.name: kinds_of(option, kinds) for option in options_of(game.rule_set)}
    yield from ((rule, partial(_rule, book, rule)) for rule in book.rules)
    yield from ((code, partial(_refusal, book, code)) for code in book.codes)
    yield from ((option, partial(_option, book, option, options[option])) for option in book.options)
    for option, about in book.options.items():
        keys = (f"{option}.{key}" for key in about.keys if "=" not in key)
        yield from ((word, partial(_option, book, option, options[option])) for word in (*options[option], *keys))
    yield from ((code, partial(_error, code)) for code in ERROR_CODES)


def _rule(book: Book, name: str) -> _Entry:
    rule = book.rules[name]
    plain = {"options": list(rule.options), "refusals": dict(rule.refusals)}
    shown = {key: value for key, value in vars(rule).items() if key not in _FOR_THE_CHECKER}
    data = {**shown, **plain, "type": "rule", "sources": _sources(book, rule.sources)}
    return data, [example for example in book.examples if example.rule == name]


def _refusal(book: Book, code: str) -> _Entry:
    rules = [rule for rule in book.rules.values() if code in rule.refusals]
    data = {
        "id": code,
        "type": "refusal",
        "title": "a refusal code",
        "text": rules[0].refusals[code],
        "sources": _sources(book, (source for rule in rules for source in rule.sources)),
        "rules": [rule.id for rule in rules],
        "options": list(dict.fromkeys(option for rule in rules for option in rule.options)),
    }
    return data, [example for example in book.examples if code in values_under(example.expect, "code")]


def _error(code: str) -> _Entry:
    data = {"id": code, "type": "error", "title": "an error code of the protocol", "text": ERROR_CODES[code]}
    return {**data, "sources": [], "options": []}, []


def _option(book: Book, name: str, kinds: Mapping[str, type[Policy]]) -> _Entry:
    about = book.options[name]
    meanings = (*about.kinds.values(), *about.keys.values())
    data = {
        "id": name,
        "type": "option",
        "title": "an option",
        "text": about.text,
        "sources": _sources(book, (source for meaning in meanings for source in meaning.sources)),
        "rules": [rule.id for rule in book.rules.values() if name in rule.options],
        "options": [name],
        "kinds": {kind: summary_of(each, kind) for kind, each in kinds.items()} | _unfilled(about.kinds),
        "keys": _unfilled(about.keys),
    }
    setting = (each for each in book.examples if isinstance(each.request.get("rules"), dict))
    return data, [example for example in setting if name in example.request["rules"]]


def _unfilled(meanings: Mapping[str, Meaning]) -> dict[str, str]:
    """The words, with a key's name in capitals where its value would stand."""
    return {name: re.sub(r"\{(\w+)\}", lambda key: key[1].upper(), each.text) for name, each in meanings.items()}


def _sources(book: Book, keys: Iterable[str]) -> list[Data]:
    return [{"id": key, **asdict(book.sources[key])} for key in dict.fromkeys(keys)]
