"""A question and the oracle's answer, drawn."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape

from ligretto_spec import oracle, registry
from ligretto_spec.core.book import Example
from ligretto_spec.core.data import Data
from ligretto_spec.core.game import AnyGame
from ligretto_spec.core.rule_set import RuleSet
from ligretto_spec.core.scene import Area, Scene, all_shown
from ligretto_spec.formats.settings import write_settings
from ligretto_spec.formats.values import with_nulls
from ligretto_spec.render import focus
from ligretto_spec.render.svg import Place, scene_html
from ligretto_spec.tools import drawing

from .markup import code, link, sentence, tag, words


@dataclass(frozen=True, kw_only=True)
class Question:
    """A request, put to a rule set."""

    rules: RuleSet
    request: Data

    @property
    def game(self) -> AnyGame:
        """The game that it is about."""
        return registry.game_of(self.rules)

    @cached_property
    def answer(self) -> Data:
        """The oracle's answer. A request that these rules cannot take raises `InvalidInput`."""
        return oracle.answer(self.rules, self.request)

    @cached_property
    def scenes(self) -> tuple[Scene | None, Scene | None]:
        """The table before and after."""
        return drawing.scenes(self.rules, self.request, self.answer)


def question_of(game: AnyGame, example: Example) -> Question:
    """A well-formed example's question, with its sketch completed."""
    request = with_nulls(game, example.request)
    rules = registry.rules_for(game, request.pop("rules", game.preset))
    if "sketch" in request:
        request["position"] = game.wire.write_position(oracle.position_of(game, rules, request))
        del request["sketch"]
    return Question(rules=rules, request=request)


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
    frames = tag("div", "frames", _before(question, [question]), _after(question, "After"))
    return _figure(head, _house_rules(question.rules), _unsearched(frames + _verdicts(question)))


def _malformed(game: AnyGame, example: Example) -> str:
    """An example of bad input has no table to draw or to try."""
    request = with_nulls(game, example.request)
    error = oracle.Oracle(registry.default_rules(game.name)).ask(request)["error"]
    verdict = tag("span", "ruled", tag("b", "no", "An error"), f" {code(error['code'])} {words(error['message'])}")
    lines = tag("ul", "verdicts", tag("li", "request", code(json.dumps(request))), tag("li", "", verdict))
    return _figure(tag("div", "figure-head", tag("p", "", words(example.why))), _unsearched(lines))


def deal_figure(rules: RuleSet, players: int) -> str:
    """A table as it is dealt."""
    question = Question(rules=rules, request={"op": "deal", "players": players})
    return _figure(_unsearched(tag("div", "frames deal", _after(question, f"A deal for {players} players"))))


def comparison(columns: Sequence[tuple[str, Question]]) -> str:
    """One request under several rule sets, each with its heading in HTML. Those that answer alike share a column."""
    first = columns[0][1]
    asked = "".join(
        tag("li", "", _asked(label, text)) for label, text in drawing.question_words(first.rules, first.request)
    )
    alike: dict[str, list[tuple[str, Question]]] = {}
    for heading, question in columns:
        alike.setdefault(outcome(question), []).append((heading, question))
    before = _before(first, [question for _, question in columns])
    sides = (_side(", ".join(heading for heading, _ in same), same[0][1]) for same in alike.values())
    shared = tag("div", "frames", before) + tag("ul", "verdicts", asked)
    return _figure(_unsearched(shared + tag("div", "sides", *sides)))


def outcome(question: Question) -> str:
    """Equal for answers that people at the table could not tell apart."""
    return json.dumps([drawing.answer_words(question.rules, question.answer), question.answer.get("position")])


def _side(heading: str, question: Question) -> str:
    verdicts = tag("ul", "verdicts", *(tag("li", "", verdict) for verdict in _answers(question)))
    return tag("div", "side", tag("div", "side-head", heading), verdicts, _after(question, "", changes_only=True))


def _figure(*html: str) -> str:
    return tag("div", "figure", *html)


def _unsearched(html: str) -> str:
    return f"<section data-search-exclude>{html}</section>"


def _house_rules(rules: RuleSet) -> str:
    """How an example's rules differ from the game's defaults."""
    settings = write_settings(registry.default_rules(rules.game), rules)
    named = [each.name for each in registry.presets(registry.game_of(rules)) if each == rules]
    if settings and rules.name in named:
        return tag("p", "under", "Under ", link(code(rules.name), f"presets/{rules.name}.md"))
    links = (link(code(each), f"options/{rules.game}/{re.split('[.=]', each)[0]}.md") for each in settings)
    return tag("p", "under", "With ", " ".join(links)) if settings else ""


def _before(question: Question, others: Sequence[Question]) -> str:
    """The table that a question starts from, showing every card that moves in any of the answers."""
    before, after = question.scenes
    if question.request["op"] == "fits":
        card, top = question.request["card"], question.request["top"]
        piles = (all_shown("card", "this", [card]), all_shown("top", "on this?", [top] if top else []))
        return _frame("", question, Scene(areas=(Area(label="", piles=piles),)))
    if before is None:
        return ""
    marked: set[Place] = set()
    for _, later in (other.scenes for other in others):
        if later:
            marked |= focus.changes(before, later)
            before = focus.with_changes(before, later)
    return _frame("Before" if after else "", question, before, marked or _named(question, before))


def _named(question: Question, scene: Scene) -> set[Place]:
    """The cards that the moves try to lay."""
    plays = (play for move in question.request.get("moves", ()) for play in move.get("plays", [move]))
    named = {(play.get("player"), card) for play in plays for card in play.get("cards") or [play.get("card")]}
    piles = ((area.seat, pile) for area in scene.areas for pile in area.piles)
    return {(pile.key, index) for seat, pile in piles for index, card in enumerate(pile.cards) if (seat, card) in named}


def _after(question: Question, caption: str, *, changes_only: bool = False) -> str:
    before, after = question.scenes
    if after is None:
        return ""
    if before is None:
        return _frame(caption, question, after)
    if question.answer["position"] == question.request["position"]:
        return tag("div", "frame same", tag("div", "caption", caption), tag("p", "", "Nothing changes."))
    marked = focus.changes(after, before)
    if changes_only:
        after = Scene(areas=tuple(area for area in after.areas if area not in before.areas), note=after.note)
    return _frame(caption, question, after, marked)


def _frame(caption: str, question: Question, scene: Scene, marked: Collection[Place] = ()) -> str:
    drawn = scene_html(scene, pips=question.game.view.pips, marked=marked)
    return tag("div", "frame", tag("div", "caption", escape(caption)), drawn)


def _verdicts(question: Question) -> str:
    """What is asked, line by line, with each answer beside its line."""
    lines = [_asked(label, text) for label, text in drawing.question_words(question.rules, question.request)]
    answers = _answers(question)
    answers[:0] = [""] * (len(lines) - len(answers))
    return tag("ul", "verdicts", *(tag("li", "", line, answer) for line, answer in zip(lines, answers, strict=False)))


def _asked(label: str, text: str) -> str:
    return tag(
        "span", "asked", words(sentence(text if label in ("move", "question", "counts") else f"{label}: {text}"))
    )


def _answers(question: Question) -> list[str]:
    """One for each move, or else one in all."""
    answer = question.answer
    if "rulings" in answer:
        return [_ruling(question.game, ruling, "Legal") for ruling in answer["rulings"]]
    if "fits" in answer:
        return [_ruling(question.game, {**answer, "legal": answer["fits"]}, "Yes", "No")]
    if question.request["op"] == "deal":
        return []
    return [tag("span", "answer", words(sentence(drawing.answer_words(question.rules, answer))))]


def _ruling(game: AnyGame, ruling: Data, yes: str, no: str = "Refused") -> str:
    if ruling.get("plays"):
        plays = enumerate(ruling["plays"], start=1)
        return "".join(_ruling(game, play, f"Card {number} lands", f"Card {number} fails") for number, play in plays)
    if ruling["legal"]:
        return tag("span", "ruled", tag("b", "yes", yes))
    rule = link(code(ruling["code"]), f"rules/{game.name}.md#{ruling['rule']}")
    return tag("span", "ruled", tag("b", "no", no), f" {words(ruling['message'])} {rule}")
