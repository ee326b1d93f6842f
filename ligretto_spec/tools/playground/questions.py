"""The open example: why the rule book has it, its question, and the answer under each rule set."""

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.render.scene import Area, all_shown
from ligretto_spec.render.spoken import spoken
from ligretto_spec.support.drawing import answer_words, question_words

from .cards import groups, picture
from .examples import house_of, question_of
from .markup import Content, Markup, panel, tag
from .rulings import rule_link
from .table import HouseRules, SharedTable
from .words import plain, problem_words, said


def example(table: SharedTable) -> Content:
    """The example's panel. Its question is about the start, so a move puts it away."""
    if table.example is None:
        return None
    game, own, question = table.game, house_of(table.game, table.example), question_of(table.game, table.example)
    why = tag("p", spoken(table.example.why), " Rule: ", rule_link(game, table.example.rule))
    more: Content = None
    if "error" in table.example.expect:
        answer = Oracle(own.preset).ask(with_nulls(game, table.example.request))
        more = tag("p", "The referee refuses the question: ", tag("code", answer["error"]["message"]))
    elif question["op"] not in ("play", "deal") and not table.steps:
        asked = (tag("li", _asked(*line)) for line in question_words(table.rules, question))
        answers = (_answer(house, question) for house in filter(None, [table.house, table.other]))
        more = _fitting(table, question) if question["op"] == "fits" else None, tag("ul", asked), answers
    changed = None if own.rules == table.rules else tag("p.pg-quiet", f"The example is written for {own.title}.")
    return panel("example", f"Example: {table.example.name.replace('-', ' ')}", why, changed, more)


def _asked(label: str, words: str) -> str:
    return said(words) if label == "question" else plain(f"{label.capitalize()}: {words}")


def _fitting(table: SharedTable, question: Data) -> Markup:
    piles = (
        all_shown(key, label, [*filter(None, [question[key]])]) for key, label in (("card", "this"), ("top", "onto"))
    )
    drawn = groups(Area(label="", piles=tuple(piles)), lambda pile: picture(table.game, pile))
    return tag("div.ls-scene", tag("div.ls-area", drawn))


def _answer(house: HouseRules, question: Data) -> Markup:
    answer = Oracle(house.rules).ask(question)
    if "error" in answer:
        words = f"This cannot happen. {problem_words(answer['error']['message'])}"
    elif "message" in answer:
        words = f"No. {said(answer['message'])}"
    else:
        words = said(answer_words(house.rules, answer))
    return tag("p", f"Under {house.title}: ", tag("strong", words))
