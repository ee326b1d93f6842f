"""A game's rule book: one page with every rule's wording, and a page for each topic with all that stands behind it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.render.scene import all_shown
from ligretto_spec.render.svg import pile_svg
from ligretto_spec.spec.core.book import Example, Rule
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.support.view import view_of

from . import trace
from .figures import example_figure, rule_link
from .markup import Page, blocks, code, fenced, folded, introduction, link, sentence, table, tag, words
from .questions import Question

_KEY = """\
- A pile is spread from its bottom card, on the left, to its top card, on the right.
- A card back with a number stands for that many cards, which are hidden or do not matter here.
- A frame marks the cards that move, or that someone tries to move. Pale cards, and seats left out, play no part.
- A number in a white circle is the seat of the card's owner. Seats count from 0, and `G4@1` is seat 1's green 4.
- Each colour has a shape: red a circle, green a triangle, blue a square, yellow a star."""


def index(games: Sequence[AnyGame]) -> Page:
    """Which rule books there are, and how to read them."""
    text = blocks(
        "# The rule books",
        "Each rule has a permanent ID, a label that says how sure it is, and examples. "
        "The engine draws every picture and gives every verdict.",
        tag("div", "tiles", *map(_tile, games)),
        "## Reading the pictures",
        _KEY,
    )
    return Page(path="rules/index.md", text=text, place=("Rules", "The rule books"), hide=("toc",))


def _tile(game: AnyGame) -> str:
    rules = registry.default_rules(game.name)
    _, scene = Question(rules=rules, request={"op": "deal", "players": game.seats(rules)[0]}).scenes
    cards = [card for area in (scene.areas if scene else ()) for pile in area.piles for card in pile.cards[-1:]]
    drawn = (pile_svg(all_shown(card, "", [card]), pips=view_of(game).pips) for card in cards[:4])
    if view_of(game).pips:
        drawn = (pile_svg(all_shown(die, "", [die]), pips=True) for die in ("R1", "G2", "B3", "Y4"))
    size = f"{counted(len(game.book.rules), 'rule')}, {counted(len(game.book.examples), 'example')}"
    inner = tag("span", "hand", *drawn) + tag("strong", "", words(game.title)) + tag("span", "", size)
    return link(inner, f"rules/{game.name}.md", "tile")


def pages(game: AnyGame) -> Iterator[Page]:
    """The whole rule book, and then its topics."""
    topics: dict[str, list[Rule]] = {}
    for rule in game.book.rules.values():
        topic = sentence(trace.topic_of(game, rule.id).replace("-", " "))
        topics.setdefault(rule.title if _stands_alone(game, rule) else topic, []).append(rule)
    yield _whole_book(game, topics)
    for title, rules in topics.items():
        key = link("How to read the pictures", "rules/index.md#reading-the-pictures")
        text = blocks(
            f"# {game.title}: {title[:1].lower()}{title[1:]}",
            tag("p", "under", link("All the rules on one page", f"rules/{game.name}.md"), " · ", key),
            *(part for rule in rules for part in _in_full(game, rule)),
        )
        place = ("Rules", game.title, "Examples", title)
        yield Page(path=trace.topic_path(game, rules[0].id), text=text, place=place, hide=("toc",))


def _stands_alone(game: AnyGame, rule: Rule) -> bool:
    return rule.id.startswith(f"{game.name}.")


def _whole_book(game: AnyGame, topics: dict[str, list[Rule]]) -> Page:
    default = link(code(game.preset), f"presets/{game.preset}.md")
    parts = [
        f"# The rules of {game.title}",
        f"<p>Where tables differ, a rule names its option, whose default is that of the preset {default}. "
        f"A rule's ID is permanent, and so is the link to it.{introduction(game.name)}</p>",
    ]
    for title, rules in topics.items():
        shown = _illustration([example for rule in rules for example in _examples(game, rule)])
        if not (alone := _stands_alone(game, rules[0])):
            parts.append(f"## {title} {{ #topic-{trace.topic_of(game, rules[0].id)} }}")
        for rule in rules:
            more = counted(count, "example") if (count := len(_examples(game, rule))) else "Details"
            details = link(f"{more} →", f"{trace.topic_path(game, rule.id)}#{rule.id}", "onward")
            parts += [_heading("##" if alone else "###", rule), _wording(game, rule, details)]
            parts += [example_figure(game, shown)] if shown and shown.rule == rule.id else []
    sources = ((words(source.label), words(source.text)) for source in game.book.sources.values())
    parts += ["## Sources", table(("Label", "What it means"), sources)]
    return Page(path=f"rules/{game.name}.md", text=blocks(*parts), place=("Rules", game.title, "All the rules"))


def _illustration(examples: Iterable[Example]) -> Example | None:
    """The first example under the default rules, if possible one in which cards are played."""
    plain = (example for example in examples if "rules" not in example.request and "error" not in example.expect)
    return min(plain, key=lambda example: example.request["op"] not in ("play", "deal"), default=None)


def _examples(game: AnyGame, rule: Rule) -> list[Example]:
    return [example for example in game.book.examples if example.rule == rule.id]


def _heading(level: str, rule: Rule) -> str:
    return f"{level} {escape(rule.title, quote=False)} {{ #{rule.id} .rule-title }}"


def source_labels(game: AnyGame, keys: Iterable[str]) -> str:
    """Where a rule or a kind comes from, each label leading to its meaning."""
    labels = (words(game.book.sources[key].label) for key in keys)
    return " ".join(link(label, f"rules/{game.name}.md#sources", "source") for label in labels)


def _wording(game: AnyGame, rule: Rule, onward: str = "") -> str:
    options = (link(f"Option {code(name)}", f"options/{game.name}/{name}.md", "option") for name in rule.options)
    about = (rule_link(game, rule.id), source_labels(game, rule.sources), *options, onward)
    return tag(
        "div",
        "rule",
        tag("p", "wording", _linked(game, rule.text)),
        tag("p", "ruling", "<b>Ruling.</b> ", _linked(game, rule.ruling)) if rule.ruling else "",
        tag("p", "aside", _linked(game, rule.note)),
        tag("p", "about", " ".join(filter(None, about))),
    )


def _linked(game: AnyGame, text: str) -> str:
    """Words in which each rule's ID leads to that rule."""
    parts = re.split(rf"`?\b({'|'.join(map(re.escape, game.book.rules))})(?![\w-])`?", text)
    return "".join(rule_link(game, part) if index % 2 else words(part) for index, part in enumerate(parts))


def _in_full(game: AnyGame, rule: Rule) -> Iterator[str]:
    yield _heading("##", rule)
    yield _wording(game, rule)
    if definitions := trace.about(rule.id, trace.definitions(game.name)):
        notation = tag("p", "under", link("The notation, and the whole system", definitions[0].where))
        yield folded(_summary("Formally", definitions), *(fenced("text", each.text) for each in definitions), notation)
    functions = trace.about(rule.id, trace.functions(game.name))
    yield folded(
        _summary("In the code", functions),
        *(fenced("python", each.text, f"{each.name}, in {each.where}") for each in functions),
    )
    if theorems := trace.about(rule.id, trace.theorems(game.name)):
        yield tag("p", "under", "Theorems: ", " · ".join(link(words(each.name), each.where) for each in theorems))
    for example in _examples(game, rule):
        yield f'<div id="example-{escape(example.name)}" class="anchored">{example_figure(game, example)}</div>'


def _summary(title: str, evidence: Iterable[trace.Evidence]) -> str:
    return f"{title} " + tag("span", "", escape(", ".join(dict.fromkeys(each.name for each in evidence))))
