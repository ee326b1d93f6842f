"""A game's rule book: one page with every rule's wording, and on the site a page of examples for each topic."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.spec.core.book import Example, Rule
from ligretto_spec.spec.core.errors import counted

from . import formal, pictures, story, trace
from .figures import figure
from .markup import (
    GAMES,
    Page,
    blocks,
    boxed,
    fenced,
    folded,
    introduction,
    prose,
    refer,
    sentence,
    site_only,
    styled,
    table,
    tag,
)

_AIMS = {
    "ligretto": "The aim is to get rid of your stack, and to play as many of your cards to the centre as you can.",
    "idiot": "The aim is to get rid of your cards. The last player who still has some loses.",
    "dice": "The aim is to be the first to put all your dice on the board.",
    "stress": "The aim is to be the first to get rid of all your cards.",
}
_EDGE_CASES = "For implementers: "
_KEY_LINK = "rules/index.md#reading-the-pictures"
_KEY = """\
- A pile is spread from its bottom card, on the left, to its top card, on the right.
- A card back with a number stands for that many cards, which are hidden or do not matter here.
- A frame marks the cards that move, or that someone tries to move. Pale cards, and players left out, play no part.
- The number in a white circle is the player who owns the card.
- Each colour has a shape: red a circle, green a triangle, blue a square, yellow a star.

The pictures count players and slots from 1. Programs count from 0, so Player 2's green 4 is `G4@1` in
[the protocol](@/protocol.md)."""


def index() -> Page:
    """Which rule books there are, and how to read them."""
    rows = (
        (
            refer(prose(game.title), f"rules/{game.name}.md"),
            str(len(game.book.rules)),
            refer(str(len(game.book.options)), f"presets/index.md#{game.name}"),
        )
        for game in GAMES
    )
    text = blocks(
        "# The rule books",
        "Each rule has a permanent ID, and a label that names its source. "
        "A *ruling* is what this project decided where the sources are silent. "
        "Edge cases that players can skip are folded away under *For implementers*. "
        "The engine draws every picture and gives every verdict.",
        table(("Rule book", "Rules", "Options"), rows),
        "Dutch Blitz, Nerts and Rasender Teufel use the rule book of Ligretto, with "
        f"{refer('other options', 'presets/index.md#ligretto')}.",
        "## Reading the pictures",
        _KEY,
    )
    return Page(path="rules/index.md", text=text, hide=("toc",))


def book(game: AnyGame) -> Page:
    """Every rule, with one picture for each topic."""
    default = refer(f"`{game.preset}`", f"presets/{game.preset}.md")
    parts = [
        f"# The rules of {game.title}",
        _AIMS[game.name],
        f"Where tables differ, a rule links to its option, whose default is that of the preset {default}."
        f"{introduction(game.name)} See also {refer('how to read the pictures', _KEY_LINK)}.",
    ]
    for title, rules in _topics(game).items():
        shown = _illustration(game, [example for rule in rules for example in _examples(game, rule)])
        if not (alone := _stands_alone(game, rules[0])):
            parts.append(f"## {title} {{ #topic-{trace.topic_of(game, rules[0].id)} }}")
        for rule in rules:
            more = counted(count, "example") if (count := len(_examples(game, rule))) else "Details"
            details = refer(f"{more} →", f"{trace.topic_path(game, rule.id)}#{rule.id}", "onward")
            parts += [_heading("##" if alone else "###", rule), _wording(game, rule, site_only(f" {details}"))]
            parts += [pictures.of_example(game, shown)] if shown and shown.rule == rule.id else []
    sources = ((prose(source.label), prose(source.text)) for source in game.book.sources.values())
    parts += ["## Sources", table(("Label", "What it means"), sources)]
    return Page(path=f"rules/{game.name}.md", text=blocks(*parts))


def topic_pages(game: AnyGame) -> Iterator[Page]:
    """Each rule again, with its definitions, its code and all its examples. Search leads to the book instead."""
    for title, rules in _topics(game).items():
        key = refer("How to read the pictures", _KEY_LINK)
        text = blocks(
            f"# {game.title}: {title[:1].lower()}{title[1:]}",
            styled(f"{refer('All the rules on one page', f'rules/{game.name}.md')} · {key}", "under"),
            *(part for rule in rules for part in _in_full(game, rule)),
        )
        yield Page(path=trace.topic_path(game, rules[0].id), text=text, label=title, hide=("toc",), is_searched=False)


def _topics(game: AnyGame) -> dict[str, list[Rule]]:
    topics: dict[str, list[Rule]] = {}
    for rule in game.book.rules.values():
        topic = sentence(trace.topic_of(game, rule.id).replace("-", " "))
        topics.setdefault(rule.title if _stands_alone(game, rule) else topic, []).append(rule)
    return topics


def _stands_alone(game: AnyGame, rule: Rule) -> bool:
    return rule.id.startswith(f"{game.name}.")


def _illustration(game: AnyGame, examples: Iterable[Example]) -> Example | None:
    """The first example under the default rules, if possible one that shows a single move."""
    sound = (example for example in examples if "error" not in example.expect)
    plain = (example for example in sound if example.request.get("rules", game.preset) == game.preset)
    return min(plain, key=lambda example: _dullness(example.request), default=None)


def _dullness(request: Data) -> tuple[bool, bool]:
    return request["op"] not in ("play", "deal"), len(request.get("moves", ())) > 1


def _examples(game: AnyGame, rule: Rule) -> list[Example]:
    return [example for example in game.book.examples if example.rule == rule.id]


def _heading(level: str, rule: Rule) -> str:
    return f"{level} {prose(rule.title)} {{ #{rule.id} .rule-title }}"


def source_labels(game: AnyGame, keys: Iterable[str]) -> str:
    """Where a rule or a kind comes from, each label leading to its meaning."""
    labels = [refer(prose(game.book.sources[key].label), f"rules/{game.name}.md#sources", "source") for key in keys]
    return f"Source: {', '.join(labels)}" if labels else ""


def _wording(game: AnyGame, rule: Rule, onward: str = "") -> str:
    options = ", ".join(refer(f"`{name}`", f"options/{game.name}/{name}.md") for name in rule.options)
    about = (_rule_link(game, rule.id), source_labels(game, rule.sources), options and f"Option: {options}")
    ruling, _, edge_ruling = rule.ruling.partition(_EDGE_CASES)
    note, _, edge_note = rule.note.partition(_EDGE_CASES)
    return boxed(
        "rule",
        styled(_linked(game, rule.text), "wording"),
        *_remarks(game, ruling, note),
        folded("For implementers", *_remarks(game, edge_ruling, edge_note)),
        styled(" · ".join(filter(None, about)) + onward, "about"),
    )


def _remarks(game: AnyGame, ruling: str, note: str) -> Iterator[str]:
    if ruling:
        yield f"> **Ruling.** {_linked(game, ruling.strip())}"
    if note:
        yield styled(_linked(game, note.strip()), "aside")


def _rule_link(game: AnyGame, rule: str) -> str:
    return refer(f"`{rule}`", f"rules/{game.name}.md#{rule}")


def _linked(game: AnyGame, text: str) -> str:
    """Words in which each rule's ID leads to that rule."""
    parts = re.split(rf"`?\b({'|'.join(map(re.escape, game.book.rules))})(?![\w-])`?", text)
    return "".join(_rule_link(game, part) if index % 2 else prose(part) for index, part in enumerate(parts))


def _in_full(game: AnyGame, rule: Rule) -> Iterator[str]:
    yield _heading("##", rule)
    yield _wording(game, rule)
    if definitions := trace.about(rule.id, trace.definitions(game.name)):
        quoted = (formal.quoted(each.text, each.where) for each in definitions)
        notation = styled(refer("The notation, and the whole system", f"formal/{game.name}.md"), "under")
        yield folded(_summary("Formally", definitions), *quoted, notation)
    functions = trace.about(rule.id, trace.functions(game.name))
    yield folded(
        _summary("In the code", functions),
        *(fenced("python", each.text, f"{each.name}, in {each.where}") for each in functions),
    )
    if theorems := trace.about(rule.id, trace.theorems(game.name)):
        yield styled("Theorems: " + " · ".join(refer(prose(each.name), each.where) for each in theorems), "under")
    for example in _examples(game, rule):
        shown = figure(story.of_example(game, example))
        yield f'<div id="example-{escape(example.name)}" class="anchored">{shown}</div>'


def _summary(title: str, evidence: Iterable[trace.Evidence]) -> str:
    return f"{title} " + tag("span", "", escape(", ".join(dict.fromkeys(each.name for each in evidence))))
