"""A request and the oracle's answer, as `ask` and `explain` show them."""

from collections.abc import Iterator

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import essentials
from ligretto_spec.render.terminal import coloured, labelled, scene_lines
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.drawing import answer_words, question_words, ruling_words, scenes


def exchange_lines(rules: RuleSet, request: Data, answer: Data) -> Iterator[Text]:
    """The table, the question, the answer, and the table after it if it has changed."""
    if "unsupported" in answer:
        yield labelled("answer", answer["unsupported"])
        return
    asked = essentials(registry.game_of(rules), request)
    before, after = scenes(rules, asked, answer)
    if before:
        yield from scene_lines(before)
    if "rulings" in answer:
        for move, ruling in zip(question_words(rules, asked), answer["rulings"], strict=True):
            yield labelled(*move)
            yield labelled("ruling", ruling_words(ruling))
            yield from _reasons(ruling, *ruling.get("plays", ()))
            yield labelled("steps", ", ".join(ruling["steps"]))
    else:
        yield from (labelled(*line) for line in question_words(rules, asked))
        yield from _answer_lines(rules, answer)
    if after and after != before:
        if before:
            yield coloured("after that:", "dim")
        yield from scene_lines(after)


def _answer_lines(rules: RuleSet, answer: Data) -> Iterator[Text]:
    parts = [{"moves": [move]} for move in answer.get("moves", ())] or [answer]
    for index, part in enumerate(parts):
        yield labelled("" if index else "answer", answer_words(rules, part))
    yield from _reasons(answer)


def _reasons(*rulings: Data) -> Iterator[Text]:
    return (labelled("because", f"{each['rule']}: {each['message']}") for each in rulings if "message" in each)
