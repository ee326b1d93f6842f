"""Questions that tell rule sets apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import TypeAlias

from ligretto_spec.conformance.diff import diff
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet

from .questions import Question, question_of, shared_settings, with_shuffles

Change: TypeAlias = Callable[[RuleSet], RuleSet]
_Pairs: TypeAlias = set[tuple[int, int]]


@cache
def examples_of(name: str, option: str) -> list[Question]:
    """The examples of the rules of a game that name an option, the plainest first."""
    game = registry.game_named(name)
    about = (example for example in game.book.examples if option in game.book.rules[example.rule].options)
    questions = (question_of(game, example) for example in about if "error" not in example.expect)
    default = registry.default_rules(game.name)
    return sorted(questions, key=lambda each: (len(each.request.get("moves", ())) > 1, each.rules != default))


def telling_apart(
    changes: Sequence[Change], examples: Iterable[Question], bases: Sequence[RuleSet]
) -> Iterator[list[Question]]:
    """As few requests as will show how all these changes differ, each as one question for each change.

    The fewer other house rules a request needs, the better. Of equals, the rule book's examples come first, since
    they were written to be read. `diff` searches under the first of the `bases` in which two changes differ at all.
    """
    alike = set(combinations(range(len(changes)), 2))
    found = [asked for example in examples if (asked := _under_each(changes, example))]
    plain = len(shared_settings([Question(rules=change(bases[0]), request={}) for change in changes]))
    for pair in sorted(alike):
        if not any(pair in _told_apart(asked) and len(shared_settings(asked)) <= plain for asked in found):
            found += filter(None, [_searched(changes, *pair, bases)])
    found.sort(key=lambda asked: len(shared_settings(asked)))
    while best := max(found, key=lambda asked: len(alike & _told_apart(asked)), default=None):
        if not alike & _told_apart(best):
            return
        alike -= _told_apart(best)
        yield best


def _searched(changes: Sequence[Change], one: int, other: int, bases: Sequence[RuleSet]) -> list[Question]:
    for base in bases:
        try:
            a, b = changes[one](base), changes[other](base)
        except InvalidInput:
            continue
        for witness in filter(None, (each.witness for each in diff(a, b).differences)):
            if asked := _under_each(changes, Question(rules=base, request=dict(witness))):
                return asked
    return []


def _under_each(changes: Sequence[Change], asked: Question) -> list[Question]:
    """The request under each change, or nothing if one of them cannot take it. To refuse a deal is an answer."""
    try:
        questions = [with_shuffles(replace(asked, rules=change(asked.rules))) for change in changes]
    except InvalidInput:
        return []
    return questions if asked.request["op"] == "deal" or all("error" not in each.answer for each in questions) else []


def _told_apart(questions: Sequence[Question]) -> _Pairs:
    outcomes = enumerate(question.outcome for question in questions)
    return {(one, other) for (one, this), (other, that) in combinations(outcomes, 2) if this != that}
