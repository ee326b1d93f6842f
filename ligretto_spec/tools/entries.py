"""Look a name up in the rule books: a rule, a refusal code, an option or a kind."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from functools import partial

from ligretto_spec.core.book import Book, Example, Meaning
from ligretto_spec.core.data import Data
from ligretto_spec.core.errors import InvalidInput, unknown
from ligretto_spec.core.game import AnyGame
from ligretto_spec.formats.text import spelling

from .drawing import values_under

_Entry = tuple[Data, list[Example]]


def look_up(name: str, games: Iterable[AnyGame]) -> tuple[AnyGame, Data, list[Example]]:
    """The first of the games that has the name, its entry as `explain --json` writes it, and its examples."""
    known: dict[str, None] = {}
    for game in games:
        for word, entry in _index(game.book):
            if spelling(word) == spelling(name):
                data, examples = entry()
                listed = [{"name": example.name, "why": example.why} for example in examples]
                return game, {**data, "game": game.name, "examples": listed}, examples
            known[word] = None
    error = unknown(name, "a rule, a refusal code or an option", known, "names")
    raise InvalidInput(f"{error}\n  To list the rules: ligretto-spec explain")


def _index(book: Book) -> Iterable[tuple[str, Callable[[], _Entry]]]:
    yield from ((rule, partial(_rule, book, rule)) for rule in book.rules)
    yield from ((code, partial(_refusal, book, code)) for code in book.codes)
    yield from ((option, partial(_option, book, option)) for option in book.options)
    for option, about in book.options.items():
        keys = (f"{option}.{key}" for key in about.keys if "=" not in key)
        yield from ((word, partial(_option, book, option)) for word in (*about.kinds, *keys))


def _rule(book: Book, name: str) -> _Entry:
    rule = book.rules[name]
    data = {**asdict(rule), "type": "rule", "sources": _sources(book, rule.sources)}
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


def _option(book: Book, name: str) -> _Entry:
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
        "kinds": _unfilled(about.kinds),
        "keys": _unfilled(about.keys),
    }
    setting = (each for each in book.examples if isinstance(each.request.get("rules"), dict))
    return data, [example for example in setting if name in example.request["rules"]]


def _unfilled(meanings: Mapping[str, Meaning]) -> dict[str, str]:
    """The words, with a key's name in capitals where its value would stand."""
    return {name: re.sub(r"\{(\w+)\}", lambda key: key[1].upper(), each.text) for name, each in meanings.items()}


def _sources(book: Book, keys: Iterable[str]) -> list[Data]:
    return [{"id": key, **asdict(book.sources[key])} for key in dict.fromkeys(keys)]
