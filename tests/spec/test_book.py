"""Every game's rule book agrees with its engine, its code and its formal page."""

import ast
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import pytest

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import Oracle, position_of
from ligretto_spec.protocol.values import read_position, with_nulls
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.policy import keys_of, kind_of
from ligretto_spec.spec.core.rule_set import options_of
from ligretto_spec.spec.core.win import Points, Rounds, Win

from .expectations import differences

PACKAGE = Path(registry.__file__).parent.parent
FORMAL = Path(__file__).parents[2] / "docs" / "formal"
RULE_ID = re.compile(r"[a-z][a-z-]*\.[a-z][a-z0-9-]*")
GAMES = [registry.game_named(name) for name in registry.GAMES]
EXAMPLES = [pytest.param(game, each, id=f"{game.name}/{each.name}") for game in GAMES for each in game.book.examples]
every_game = pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)


@cache
def oracle(name):
    return Oracle(registry.default_rules(name))


def checkable(game):
    return {rule.id for rule in game.book.rules.values() if rule.checkable}


@cache
def cited_in(folder):
    """The rule IDs after "Rules:" in the docstrings of a folder."""
    nodes = (node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = (ast.get_docstring(n) for n in nodes if isinstance(n, ast.Module | ast.ClassDef | ast.FunctionDef))
    lists = (text.partition("Rules: ")[2].partition("\n\n")[0] for text in docstrings if text)
    return {rule for text in lists for rule in RULE_ID.findall(text)}


def refusals_in(data):
    """Every object with a refusal code, at any depth."""
    if isinstance(data, dict) and "code" in data:
        yield data
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from refusals_in(item)


def settings(kind):
    """A kind, and each value of its keys that have a fixed set of them, spelt as the book spells them."""
    fixed = [key for key in keys_of(kind) if not key.is_list]
    return {f"kind={kind_of(kind)}", *(setting(key.name, value) for key in fixed for value in key.choices)}


def setting(key, value):
    return f"{key}={str(value).lower() if isinstance(value, bool) else value}"


@pytest.mark.parametrize(("game", "example"), EXAMPLES)
def test_an_example_gives_its_answer(game, example):
    request = with_nulls(game, example.request)
    answer, before = oracle(game.name).ask(request), None
    assert example.expect
    if request["op"] == "play" and "error" not in answer:
        rules = oracle(game.name).rules_of(request)
        before = game.wire.write_position(position_of(game, rules, request))
        read_position(game, rules, answer["position"])  # so that no "..." hides a lost card
    assert differences(game, example.expect, answer, before) == [], example.why


@every_game
def test_exactly_the_checkable_rules_have_examples(game):
    assert {example.rule for example in game.book.examples} == checkable(game)


@every_game
def test_each_checkable_rule_has_code(game):
    assert not checkable(game) - cited_in(PACKAGE / "spec" / game.name) - cited_in(PACKAGE / "spec" / "core")


@every_game
def test_docstrings_name_no_unknown_rule(game):
    assert not cited_in(PACKAGE / "spec" / game.name) - set(game.book.rules)


def test_docstrings_of_the_core_name_rules_of_some_game():
    assert not cited_in(PACKAGE / "spec" / "core") - {rule for game in GAMES for rule in game.book.rules}


@every_game
def test_each_option_belongs_to_a_rule(game):
    options = {option.name for option in options_of(game.rule_set)}
    assert {option for rule in game.book.rules.values() for option in rule.options} == options
    assert set(game.book.options) == options


@every_game
def test_each_kind_and_key_has_a_meaning(game):
    for option in options_of(game.rule_set):
        about = game.book.options[option.name]
        keys = {key.name for kind in option.kinds for key in keys_of(kind)}
        values = {each for kind in option.kinds for each in settings(kind) if not each.startswith("kind=")}
        assert set(about.kinds) == {kind_of(kind) for kind in option.kinds} - {None}
        assert {name.partition("=")[0] for name in about.keys} == keys
        assert not (keys | values) - set(about.keys)
        for kind in option.kinds:
            assert game.book.words(option.name, kind()).endswith(".")
        for meaning in [*about.kinds.values(), *about.keys.values()]:
            assert set(re.findall(r"\{(\w+)", meaning.text)) <= keys


@every_game
def test_each_kind_and_fixed_value_has_an_example_under_a_rule_with_that_option(game):
    shown = {option.name: {"kind=None"} for option in options_of(game.rule_set)}
    for example in game.book.examples:
        for option in game.book.rules[example.rule].options if "error" not in example.expect else ():
            policy = getattr(oracle(game.name).rules_of(example.request), option)
            shown[option] |= {setting(key, value) for key, value in write_policy(policy).items()}
    wanted = [(option.name, kind) for option in options_of(game.rule_set) for kind in option.kinds]
    assert not {f"{option}: {each}" for option, kind in wanted for each in settings(kind) - shown[option]}


@every_game
def test_each_refusal_has_an_example(game):
    shown = set()
    for example in game.book.examples:
        if codes := {each["code"] for each in refusals_in(example.expect)}:
            answer = oracle(game.name).ask(with_nulls(game, example.request))
            shown |= {(each.get("rule"), each["code"]) for each in refusals_in(answer) if each["code"] in codes}
    assert not {(rule.id, code) for rule in game.book.rules.values() for code in rule.refusals} - shown


@every_game
def test_everything_cites_a_known_source(game):
    book = game.book
    meanings = [each for about in book.options.values() for each in [*about.kinds.values(), *about.keys.values()]]
    for entry in [*book.rules.values(), *meanings]:
        assert entry.sources, entry
        assert set(entry.sources) <= set(book.sources), entry


@every_game
def test_a_ruling_is_labelled_and_has_its_reason(game):
    assert not [rule.id for rule in game.book.rules.values() if ("ruling" in rule.sources) != bool(rule.ruling)]


@every_game
def test_names_are_unique_and_fit_for_an_address(game):
    text = (PACKAGE / "spec" / game.name / "rules.toml").read_text(encoding="utf-8")
    assert len(re.findall(r"^\[\[rule\]\]", text, re.MULTILINE)) == len(game.book.rules)
    names = Counter(example.name for example in game.book.examples)
    assert not [name for name, times in names.items() if times > 1 or not re.fullmatch(r"[a-z0-9-]+", name)]


@every_game
def test_the_formal_page_has_each_rule_and_code(game):
    page = (FORMAL / f"{game.name}.md").read_text(encoding="utf-8")
    captions = "".join(re.findall(r"^<a id=((?:.+\n)+)\n```text", page, re.MULTILINE))
    cited = set(re.findall(rf"\[({RULE_ID.pattern})\]", captions))
    assert not checkable(game) - cited
    assert not set(game.book.codes) - set(re.findall(r"[a-z0-9-]+", page))


@dataclass(frozen=True, kw_only=True)
class Lead(Win):
    """A clear lead wins.

    This line is not for reports.
    """

    kind: Literal["acme.lead"] = "acme.lead"
    points: int = 10

    def winners(self, rounds):
        return ()


@dataclass(frozen=True, kw_only=True)
class Undocumented(Lead):
    kind: Literal["acme.bare"] = "acme.bare"


@pytest.mark.parametrize(
    ("policy", "keys", "words"),
    [
        (Points(points=100), None, "The match is won at 100 points or more. Equal leaders share the win."),
        (Points(points=100), ["points"], "The match is won at 100 points or more."),
        (Rounds(ties="play-on"), ["ties"], "If the leaders are tied, another round is played."),
        (Rounds(), [], ""),
        (Lead(), None, "A clear lead wins. win.ties = share. win.points = 10."),
        (Undocumented(), ["kind"], "The kind is acme.bare."),
    ],
)
def test_a_policy_is_put_into_words(policy, keys, words):
    assert registry.game_named("ligretto").book.words("win", policy, keys) == words
