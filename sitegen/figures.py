"""Figures for the site: HTML that wraps on a phone and follows the colour scheme."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.render.spoken import spoken_scene
from ligretto_spec.render.svg import scene_html

from . import story
from .markup import code, link, tag, words
from .questions import Question
from .story import Frame, Line, Story, Verdict

_STYLES = {True: "yes", False: "no", None: "answer"}


def rule_link(game: AnyGame, rule: str) -> str:
    """A link to a rule's permanent anchor."""
    return link(code(rule), f"rules/{game.name}.md#{rule}")


def figure(shown: Story) -> str:
    """An example or a deal."""
    trial = link("Try it", f"playground.md#example={shown.game.name}/{shown.example}", "try") if shown.example else ""
    head = tag("div", "figure-head", tag("p", "", words(shown.why)), trial)
    body = _frames(shown.frames) + _lines(shown.game, shown.lines)
    rules = " ".join(
        link(words(said), f"options/{shown.game.name}/{option}.md", "source")
        for option, said in shown.house_rules.items()
    )
    under = tag("p", "under", "House rules: ", rules) if rules else _settings(shown.game, shown.settings)
    return _figure(head, under, body)


def comparison(columns: Sequence[tuple[str, Question]], preset: str = "") -> str:
    """One request under several rule sets, each with its heading in HTML. Those that answer alike share a column.

    `preset` names the rules that they share. Without it, the figure lists their shared settings.
    """
    questions = [question for _, question in columns]
    alike: dict[str, list[tuple[str, Question]]] = {}
    for heading, question in columns:
        alike.setdefault(question.outcome, []).append((heading, question))
    sides = (_side(", ".join(heading for heading, _ in same), same[0][1]) for same in alike.values())
    game, asked = questions[0].game, [Line(asked=text) for text in story.asked(questions[0])]
    shared = _frames(story.before(questions)) + _lines(game, asked)
    return _figure(
        _settings(game, [preset] if preset else story.settings_of(questions)), shared, tag("div", "sides", *sides)
    )


def side_by_side(columns: Sequence[tuple[str, Question]]) -> str:
    """The same situation at different tables, each in its own cards."""
    sides = (
        tag(
            "div",
            "side whole",
            tag("div", "side-head", heading),
            _frames(story.before([question])) or "<div></div>",
            _lines(question.game, story.lines(question)) or "<div></div>",
            _frames(story.after(question, "After" if question.scenes[0] else "")),
        )
        for heading, question in columns
    )
    return _figure(tag("div", "sides", *sides))


def _side(heading: str, question: Question) -> str:
    verdicts = _lines(question.game, [Line(asked="", verdicts=each) for each in story.answers(question)])
    top = tag("div", "", tag("div", "side-head", heading), verdicts)
    return tag("div", "side", top, *map(_frame, story.after(question, "")))


def _figure(*html: str) -> str:
    return f'<figure class="figure" data-search-exclude>{"".join(html)}</figure>'


def _settings(game: AnyGame, settings: Sequence[str]) -> str:
    if settings and settings[0] in registry.preset_files():
        return tag("p", "under", "Under ", link(code(settings[0]), f"presets/{settings[0]}.md"))
    links = (link(code(each), f"options/{game.name}/{re.split('[.=]', each)[0]}.md") for each in settings)
    return tag("p", "under", "With ", " ".join(links)) if settings else ""


def _frames(frames: Iterable[Frame]) -> str:
    return tag("div", "frames", *map(_frame, frames))


def _frame(frame: Frame) -> str:
    html = "<p>Nothing changes.</p>"
    if drawn := frame.drawing:
        html = scene_html(spoken_scene(drawn.scene), pips=drawn.pips, marked=drawn.marked, faded=drawn.faded)
        html = html.replace(" of seat ", " of Player ")  # for screen readers: the owners already count from 1
    return tag("div", f"frame {frame.style}".strip(), tag("div", "caption", escape(frame.caption)), html)


def _lines(game: AnyGame, lines: Iterable[Line]) -> str:
    items = (
        tag("li", "", tag("span", "asked", words(line.asked)), *(_verdict(game, each) for each in line.verdicts))
        for line in lines
    )
    return tag("ul", "verdicts", *items)


def _verdict(game: AnyGame, verdict: Verdict) -> str:
    parts = (
        tag("b", _STYLES[verdict.legal], words(verdict.text)),
        words(verdict.reason),
        rule_link(game, verdict.rule) if verdict.rule else "",
    )
    return tag("span", "ruled", " ".join(filter(None, parts)))
