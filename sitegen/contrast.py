"""A figure that shows how two presets differ in one option, each at its own table and in its own cards."""

import json
import re
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import product

from ligretto_spec import Card, Deck
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import departures
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of

from . import story
from .figures import comparison, side_by_side
from .questions import Question, with_shuffles
from .witnesses import examples_of, telling_apart

_SUIT_ORDERS = ((0, 1, 2, 3), (0, 1, 3, 2), (0, 2, 1, 3))
"""The three ways to pair four suits. Decks differ in which of their suits count as alike when colours alternate."""


def contrast(option: str, presets: dict[str, RuleSet]) -> str:
    """`presets` are the two, by title. The options that make the table get no figure, since the deals show them."""
    a, b = presets.values()
    game = registry.game_of(a)
    if option in conformance_of(game).setup:
        return ""
    examples = examples_of(game.name, option)
    for index in sorted(range(len(examples)), key=lambda index: _foreign_options(examples[index].rules, option, a, b)):
        for (left, as_b), (right, as_a) in product(_decided_by(option, index, a, b), _decided_by(option, index, b, a)):
            if (_verdicts(left), _verdicts(right)) == (_verdicts(as_a), _verdicts(as_b)):
                columns = list(zip(map(escape, presets), (left, right), strict=True))
                if left.request != right.request:
                    return side_by_side(columns)
                if _effect(left) != _effect(right):
                    return comparison(columns)
    changes = [lambda rules, side=side: _with_option_of(side, option, rules) for side in (a, b)]
    for found in telling_apart(changes, [], [b, a]):
        columns = [(f"As in {escape(title)}", each) for title, each in zip(presets, found, strict=True)]
        return comparison(columns, b.name if found[1].rules == b else a.name)
    return "With the other options of these two presets, no position was found in which this difference matters."


def _with_option_of(other: RuleSet, option: str, rules: RuleSet) -> RuleSet:
    policy = getattr(other, option)
    return rules if getattr(rules, option) == policy else rules.replace(name="", **{option: policy})


def _foreign_options(rules: RuleSet, option: str, a: RuleSet, b: RuleSet) -> int:
    """How many other house rules an example needs that one of the presets lacks. With none, it is natural in both."""
    needed = departures(registry.default_rules(rules.game), rules).keys() - {option}
    return sum(not getattr(rules, name) == getattr(a, name) == getattr(b, name) for name in needed)


def _decided_by(option: str, example: int, rules: RuleSet, other: RuleSet) -> Iterator[tuple[Question, Question]]:
    """An example under these rules, and then with the other rules' choice of the option, where that changes it."""
    try:
        variants = (rules, _with_option_of(other, option, rules))
    except InvalidInput:
        return
    for order in _SUIT_ORDERS:
        own, changed = (_moved(option, example, each, order) for each in variants)
        if own and changed and _effect(own) != _effect(changed):
            yield own, changed


def _verdicts(question: Question) -> list[bool | None]:
    return [verdict.legal for verdicts in story.answers(question) for verdict in verdicts]


def _effect(question: Question) -> object:
    """What a picture shows. Moves that end at the same table look the same, whatever their rulings."""
    return question.answer["position"] if "rulings" in question.answer else question.outcome


@cache
def _moved(option: str, index: int, rules: RuleSet, order: tuple[int, ...]) -> Question | None:
    """An example with its sketch completed under other rules, or None if their table cannot hold it."""
    game = registry.game_of(rules)
    example = examples_of(game.name, option)[index]
    asked = json.dumps([{key: value for key, value in example.request.items() if key != "position"}, example.sketch])
    old, new = (getattr(each, "deck", None) for each in (example.rules, rules))
    try:
        if isinstance(old, Deck) and isinstance(new, Deck):
            asked = re.sub(r'(?<=")[RGBYSHDC](\d+|[AJQK])\b', lambda card: _twin(card[0], old, new, order), asked)
        request, sketch = json.loads(asked)
        position = {} if sketch is None else {"position": game.wire.complete(rules, sketch)}
        question = with_shuffles(Question(rules=rules, request=request | position, sketch=sketch))
    except (InvalidInput, LookupError):
        return None
    return None if "error" in question.answer else question


def _twin(name: str, old: Deck, new: Deck, order: tuple[int, ...]) -> Card:
    """The card of another deck that has the same place in a centre pile."""
    card = Card(name)
    cards = {(each.suit, new.number[each]): each for each in new.cards}
    return cards[new.suits[order[old.suits.index(card.suit)]], old.number[card]]
