"""What stands behind each rule: its formal definitions, its code, its examples and its theorems."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import ligretto_spec
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame

from .figures import rule_link
from .formal import definitions_in
from .markup import DOCS, Page, blocks, code, link, slug, table, words

_PACKAGE = Path(ligretto_spec.__file__).parent
_RULE_ID = r"[a-z][a-z0-9-]*\.[a-z0-9-]+"


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """A definition, a function or a theorem that names some rules."""

    name: str
    rules: tuple[str, ...]
    where: str
    text: str = ""


def about(rule: str, evidence: tuple[Evidence, ...]) -> list[Evidence]:
    """Those that name a rule."""
    return [each for each in evidence if rule in each.rules]


def topic_of(game: AnyGame, rule: str) -> str:
    """The part of a rule's ID before the dot. Where that is only the game's name, the rule is a topic by itself."""
    first, _, rest = rule.partition(".")
    return rest if first == game.name else first


def topic_path(game: AnyGame, rule: str) -> str:
    """The page with a rule's examples."""
    return f"rules/{game.name}/{topic_of(game, rule)}.md"


@cache
def definitions(game: str) -> tuple[Evidence, ...]:
    """The blocks of a game's formal page."""
    where = f"formal/{game}.md"
    return tuple(
        Evidence(name=each.name, rules=each.rules, where=f"{where}#{each.anchor}", text=each.text)
        for each in definitions_in((DOCS / where).read_text(encoding="utf-8"))
    )


@cache
def functions(game: str) -> tuple[Evidence, ...]:
    """The functions and classes of a game, and those that all games share, whose docstrings name rules."""
    paths = [*sorted((_PACKAGE / "spec" / game).rglob("*.py")), *sorted((_PACKAGE / "spec" / "core").glob("*.py"))]
    sources = ((path.read_text(encoding="utf-8"), path.relative_to(_PACKAGE.parent).as_posix()) for path in paths)
    return tuple(found for source, where in sources for found in read_functions(source, where))


def read_functions(source: str, where: str) -> Iterator[Evidence]:
    """Each function, class or method with "Rules: ..." in its docstring."""
    lines = source.splitlines()
    for name, node in _declared(ast.parse(source).body):
        if rules := re.findall(_RULE_ID, (ast.get_docstring(node) or "").partition("Rules:")[2]):
            first = min(each.lineno for each in (node, *node.decorator_list))
            text = textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno]))
            yield Evidence(name=name, rules=tuple(rules), where=f"{where}:{first}", text=text)


def _declared(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from _declared(node.body, f"{prefix}{node.name}.")


@cache
def theorems(game: str) -> tuple[Evidence, ...]:
    """The theorems about a game."""
    path = DOCS / "theorems.md"
    return tuple(read_theorems(path.read_text(encoding="utf-8"), game)) if path.exists() else ()


def read_theorems(markdown: str, game: str) -> Iterator[Evidence]:
    """Each section with a line of rules. Games share some IDs, so one whose tests lie with other games is left out."""
    for section in re.split(r"^## ", markdown, flags=re.MULTILINE)[1:]:
        heading = section.partition("\n")[0].strip()
        rules, tests = (
            " ".join(re.findall(rf"^\W*{word}:(.*)", section, re.MULTILINE)) for word in ("Rules", "Tests?")
        )
        homes = [name for name in registry.GAMES if f"/{name}/" in tests]
        if rules and (game in homes or not homes):
            named = tuple(re.findall(_RULE_ID, re.sub(r"\]\(.*?\)", "", rules)))
            yield Evidence(name=heading, rules=named, where=f"theorems.md#{slug(heading)}")


def page(game: AnyGame) -> Page:
    """The traceability table."""
    text = blocks(
        f"# {game.title}: traceability",
        "Each rule with the definitions that state it, the code that carries it out, the examples that test it, "
        "and the theorems that rest on it.",
        table(
            ("Rule", "Definitions", "Code", "Examples", "Theorems"),
            (_row(game, rule) for rule in game.book.rules),
            "trace",
        ),
    )
    return Page(
        path=f"rules/{game.name}-traceability.md", text=text, label=game.title, hide=("toc",), is_searched=False
    )


def _row(game: AnyGame, rule: str) -> list[str]:
    path = topic_path(game, rule)
    names = (example.name for example in game.book.examples if example.rule == rule)
    cells = (
        [link(words(each.name), each.where) for each in about(rule, definitions(game.name))],
        [link(code(each.name), f"{path}#{rule}") for each in about(rule, functions(game.name))],
        [link(words(name), f"{path}#example-{name}") for name in names],
        [link(words(each.name), each.where) for each in about(rule, theorems(game.name))],
    )
    aside = "" if game.book.rules[rule].checkable else "<br><small>not checkable</small>"
    return [rule_link(game, rule) + aside, *("<br>".join(dict.fromkeys(cell)) for cell in cells)]
