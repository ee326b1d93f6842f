"""A question and the oracle's answer, drawn."""

import json
import re
from collections.abc import Sequence
from html import escape

from ligretto_spec.protocol import oracle, registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.render import focus
from ligretto_spec.render.scene import Area, Scene, all_shown
from ligretto_spec.render.svg import scene_html
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support import drawing
from ligretto_spec.support.view import view_of

from .markup import code, link, sentence, tag, words
from .questions import Focus, Question, question_of, shared_settings

_SEATS_OF_A_DEAL = range(4)


def rule_link(game: AnyGame, rule: str) -> str:
    """A link to a rule's permanent anchor."""
    return link(code(rule), f"rules/{game.name}.md#{rule}")


def example_figure(game: AnyGame, example: Example) -> str:
    """An example: why, the table before and after, and the ruling."""
    if "error" in example.expect:
        return _malformed(game, example)
    question = question_of(game, example)
    trial = link("Try it", f"playground.md#example={game.name}/{example.name}", "try")
    head = tag("div", "figure-head", tag("p", "", words(example.why)), trial)
    frames = tag("div", "frames", _before([question]), _after(question, "After" if question.scenes[0] else ""))
    return _figure(head, _house_rules([question]), _unsearched(frames + _verdicts(question)))


def _malformed(game: AnyGame, example: Example) -> str:
    """An example of bad input has no table to draw or to try."""
    request = with_nulls(game, example.request)
    error = oracle.Oracle(registry.default_rules(game.name)).ask(request)["error"]
    lines = tag("ul", "verdicts", tag("li", "request", code(json.dumps(request))), tag("li", "", _error(error)))
    return _figure(tag("div", "figure-head", tag("p", "", words(example.why))), _unsearched(lines))


def deal_figure(rules: RuleSet, players: int) -> str:
    """A table as it is dealt."""
    question = Question(rules=rules, request={"op": "deal", "players": players})
    if "error" in question.answer:
        raise InvalidInput(question.answer["error"]["message"])
    return _figure(_unsearched(tag("div", "frames", _after(question, f"A deal for {players} players"))))


def comparison(columns: Sequence[tuple[str, Question]]) -> str:
    """One request under several rule sets, each with its heading in HTML. Those that answer alike share a column."""
    first = columns[0][1]
    asked = "".join(
        tag("li", "", _asked(label, text)) for label, text in drawing.question_words(first.rules, first.request)
    )
    alike: dict[str, list[tuple[str, Question]]] = {}
    for heading, question in columns:
        alike.setdefault(question.outcome, []).append((heading, question))
    questions = [question for _, question in columns]
    sides = (_side(", ".join(heading for heading, _ in same), same[0][1]) for same in alike.values())
    shared = tag("div", "frames", _before(questions)) + tag("ul", "verdicts", asked)
    return _figure(_house_rules(questions), _unsearched(shared + tag("div", "sides", *sides)))


def _side(heading: str, question: Question) -> str:
    verdicts = tag("ul", "verdicts", *(tag("li", "", verdict) for verdict in _answers(question)))
    return tag("div", "side", tag("div", "", tag("div", "side-head", heading), verdicts), _after(question, ""))


def _figure(*html: str) -> str:
    return tag("div", "figure", *html)


def _unsearched(html: str) -> str:
    return f"<section data-search-exclude>{html}</section>"


def _house_rules(questions: Sequence[Question]) -> str:
    """How all of these questions' rules differ from the game's defaults."""
    rules, settings = questions[0].rules, shared_settings(questions)
    if settings and rules.name in registry.preset_files() and all(each.rules == rules for each in questions):
        return tag("p", "under", "Under ", link(code(rules.name), f"presets/{rules.name}.md"))
    links = (link(code(each), f"options/{rules.game}/{re.split('[.=]', each)[0]}.md") for each in settings)
    return tag("p", "under", "With ", " ".join(links)) if settings else ""


def _before(questions: Sequence[Question]) -> str:
    """What one request starts from."""
    request, (before, after) = questions[0].request, questions[0].scenes
    if request["op"] == "fits":
        top = [request["top"]] if request["top"] else []
        piles = (all_shown("card", "this", [request["card"]]), all_shown("top", "on this", top))
        drawn = scene_html(Scene(areas=(Area(label="", piles=piles),)), pips=view_of(questions[0].game).pips)
        return tag("div", "frame fit", drawn)
    return _frame("Before" if after else "", Focus(before, questions).before()) if before else ""


def _after(question: Question, caption: str) -> str:
    before, after = question.scenes
    if after is None:
        return ""
    if before is None:
        return _frame(
            caption, scene_html(focus.only_seats(after, _SEATS_OF_A_DEAL), pips=view_of(question.game).pips), "deal"
        )
    if question.answer["position"] == question.request["position"]:
        return _frame(caption, "<p>Nothing changes.</p>", "same")
    return _frame(caption, Focus(before, [question]).after(after))


def _frame(caption: str, html: str, style: str = "") -> str:
    return tag("div", f"frame {style}".strip(), tag("div", "caption", escape(caption)), html)


def _verdicts(question: Question) -> str:
    """What is asked, line by line, with each answer beside its line."""
    lines = [_asked(label, text) for label, text in drawing.question_words(question.rules, question.request)]
    answers = _answers(question)
    if not answers:
        return ""
    answers[:0] = [""] * (len(lines) - len(answers))
    return tag("ul", "verdicts", *(tag("li", "", line, answer) for line, answer in zip(lines, answers, strict=False)))


def _asked(label: str, text: str) -> str:
    return tag(
        "span", "asked", words(sentence(text if label in ("move", "question", "counts") else f"{label}: {text}"))
    )


def _answers(question: Question) -> list[str]:
    """One for each move, or else one in all."""
    answer = question.answer
    if "error" in answer:
        return [_error(answer["error"])]
    if "rulings" in answer:
        return [_move(question.game, *pair) for pair in zip(question.request["moves"], answer["rulings"], strict=True)]
    if "fits" in answer:
        return [_ruling(question.game, {**answer, "legal": answer["fits"]}, "Yes", "No")]
    if question.request["op"] == "deal":
        return []
    return [tag("span", "answer", words(sentence(drawing.answer_words(question.rules, answer))))]


def _error(error: Data) -> str:
    return tag("span", "ruled", tag("b", "no", "An error"), f" {code(error['code'])} {words(error['message'])}")


def _move(game: AnyGame, move: Data, ruling: Data) -> str:
    """The ruling on a move, or on each play of a race."""
    if not ruling.get("plays"):
        return _ruling(game, ruling, "Legal", "Refused")
    plays = zip((f"Seat {play['player']}" for play in move["plays"]), ruling["plays"], strict=True)
    return "".join(_ruling(game, play, f"{seat}'s card lands.", f"{seat} is refused.") for seat, play in plays)


def _ruling(game: AnyGame, ruling: Data, yes: str, no: str) -> str:
    if ruling["legal"]:
        return tag("span", "ruled", tag("b", "yes", yes))
    rule = link(code(ruling["code"]), f"rules/{game.name}.md#{ruling['rule']}")
    return tag("span", "ruled", tag("b", "no", no), f" {words(ruling['message'])} {rule}")
