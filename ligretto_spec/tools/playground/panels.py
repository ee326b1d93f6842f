"""What the rules said: the ruling, the scores, the moves so far, and the same under a second rule set."""

from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.values import read_move, with_nulls
from ligretto_spec.protocol.writing import write_ruling
from ligretto_spec.render.svg import scene_html
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.drawing import answer_words, question_words, ruling_words, scenes
from ligretto_spec.support.view import view_of

from .examples import house_of, question_of
from .forms import comparison_choice, house_rules
from .markup import Content, Markup, control, tag
from .state import State
from .table import HouseRules, SharedTable, sentence

_MOST_MOVES_LISTED = 8


def _panel(name: str, title: str, *content: Content) -> Markup:
    return tag("section.pg-panel", tag("h2", title), content, id=f"pg-{name}", aria_label=title)


def _rule(game: AnyGame, rule: str) -> Markup:
    return tag("a", rule, href=f"../rules/{game.name}/#{rule}", title=game.book.rules[rule].title)


def example(table: SharedTable) -> Content:
    """Why the book has the open example, and its question unless that is the moves on the table."""
    if table.example is None:
        return None
    game, own = table.game, house_of(table.game, table.example)
    why = tag("p", table.example.why, " Rule: ", _rule(game, table.example.rule), ".")
    if "error" in table.example.expect:
        answer = Oracle(own.preset).ask(with_nulls(game, table.example.request))
        more: Content = tag("p", f"The referee answers with {answer_words(own.rules, answer)}")
    else:
        more = _answers(table, question_of(game, table.example))
    changed = None if own.rules == table.rules else tag("p.pg-quiet", f"The example is written for {own.title}.")
    return _panel("example", f"Example: {table.example.name.replace('-', ' ')}", why, changed, more)


def _answers(table: SharedTable, question: Data) -> Content:
    if question["op"] == "play":
        return None
    asked = tag("ul", (tag("li", _asked(*line)) for line in question_words(table.rules, question)))
    answers = (
        tag("p", f"Under {house.title}: ", tag("strong", answer_words(house.rules, Oracle(house.rules).ask(question))))
        for house in filter(None, [table.house, table.other])
    )
    return asked, answers


def _asked(label: str, words: str) -> str:
    return sentence(words) if label == "question" else f"{label.capitalize()}: {words}"


def ruling(table: SharedTable) -> Markup:
    """The ruling on the last move."""
    if not table.steps:
        return _panel("ruling", "Ruling", tag("p.pg-quiet", "No move yet. Try any, legal or not."))
    described = sentence(view_of(table.game).describe(table.steps[-1].move))
    return _panel("ruling", "Ruling", None if table.steps[-1].ruling.plays else tag("p", described), _ruled(table))


def _ruled(table: SharedTable) -> Content:
    game, step = table.game, table.steps[-1]
    links = [_rule(game, rule) for rule in step.ruling.steps]
    applied = tag("p.pg-applied", "Rules applied: ", ((", " if at else "", link) for at, link in enumerate(links)))
    if not step.ruling.plays:
        return _verdict(game, step.ruling, "Legal"), _cost(table, step.ruling), applied if links else None
    plays = (read_move(game, table.rules, {**play, "do": "play"}) for play in game.wire.write_move(step.move)["plays"])
    cards = (
        tag("li", sentence(view_of(game).describe(play)), _verdict(game, each, "Lands"))
        for play, each in zip(plays, step.ruling.plays, strict=True)
    )
    return tag("ol", cards), applied


def _cost(table: SharedTable, ruling: Ruling[Any]) -> Content:
    """What the table's options make of a refusal: the step after the broken rule is its penalty."""
    book, penalties = table.game.book, () if ruling.legal else ruling.steps[1:2]
    options = (option for rule in penalties for option in book.rules[rule].options)
    return [tag("p", book.words(option, getattr(table.rules, option), ["kind"])) for option in options]


def _verdict(game: AnyGame, ruling: Ruling[Any], praise: str) -> Markup:
    if ruling.legal or ruling.rule is None:
        return tag("p.pg-verdict.pg-legal", tag("strong", praise))
    why = sentence(ruling.message or ""), " See ", _rule(game, ruling.rule), "."
    return tag("p.pg-verdict.pg-refused", tag("strong", "Refused"), " ", tag("code", ruling.code), tag("span", why))


def race(state: State) -> Content:
    """The cards that are staged, each with its time."""
    if state.race is None:
        return None
    table, cards = state.table, []
    for index, staged in enumerate(state.race):
        words = sentence(view_of(table.game).describe(read_move(table.game, table.rules, staged.play | {"at": None})))
        event, at = {"do": "time", "index": index}, str(staged.play.get("at", ""))
        time = control("input", event, id=f"pg-time-{index}", inputmode="numeric", size=5, value=at)
        cards.append(tag("li", words, tag("label.pg-tick", "Reaches the pile at", time, "ms")))
    hint = tag("p.pg-quiet", "These cards land together, and the first lies lowest.")
    return _panel("staged", "Race", hint, tag("ol", cards))


def scores(table: SharedTable) -> Content:
    """What each seat would score now, or how the game has come out."""
    standing = _standing(table)
    return _panel("scores", "Scores" if table.game.scores else "Result", standing) if standing else None


def _standing(table: SharedTable) -> Content:
    game = table.game
    if game.scores:
        points = enumerate(game.scores(table.rules, table.position))
        seats = (tag("div", tag("dt", f"Seat {seat}"), tag("dd", str(score))) for seat, score in points)
        return tag("dl.pg-scores", seats), None if table.position.over else tag("p.pg-quiet", "If the round ended now.")
    if game.outcome:
        return tag("p", sentence(answer_words(table.rules, game.outcome(table.rules, table.position))))
    return None


def history(table: SharedTable) -> Content:
    """The latest moves."""
    if not table.steps:
        return None
    latest = table.steps[-_MOST_MOVES_LISTED:]
    lines = (
        tag("li", view_of(table.game).describe(step.move), ": ", tag("em", ruling_words(write_ruling(step.ruling))))
        for step in latest
    )
    return _panel("moves", "Moves", tag("ol", lines, start=len(table.steps) - len(latest) + 1))


def comparison(table: SharedTable) -> Markup:
    """The last move under each of two rule sets."""
    if table.other is None:
        shown: Content = None
    elif table.steps:
        sides = (_side(table.last_move(), house) for house in (table.house, table.other))
        described = sentence(view_of(table.game).describe(table.steps[-1].move))
        shown = tag("p", described, " ", tag("strong", _agreement(table, table.other))), tag("div.pg-sides", sides)
    else:
        shown = tag("p.pg-quiet", "Make a move to see both rulings.")
    form = house_rules(table.other, other=True) if table.other else None
    return _panel("comparison", "The same move under other rules", comparison_choice(table), shown, form)


def _agreement(table: SharedTable, other: HouseRules) -> str:
    try:
        theirs = table.last_move().under(other)
    except InvalidInput:
        return ""
    same = _outcome(theirs) == _outcome(table)
    return "The two agree." if same else "The two differ."


def _outcome(table: SharedTable) -> object:
    return ruling_words(write_ruling(table.steps[-1].ruling)), table.position, _points(table)


def _points(table: SharedTable) -> list[int]:
    return list(table.game.scores(table.rules, table.position)) if table.game.scores else []


def _side(table: SharedTable, house: HouseRules) -> Markup:
    heading = tag("h3", house.title)
    try:
        table = table.under(house)
    except InvalidInput as error:
        return tag("div", heading, tag("p", f"This table cannot occur under these rules: {error}"))
    wire = table.game.wire
    request = {
        "op": "play",
        "position": wire.write_position(table.start),
        "moves": [wire.write_move(table.steps[0].move)],
    }
    _, after = scenes(table.rules, request, {"position": wire.write_position(table.position)})
    drawing = Markup(scene_html(after, pips=view_of(table.game).pips)) if after else None
    return tag("div", heading, _ruled(table), drawing, _standing(table))
