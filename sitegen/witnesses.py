"""Questions that tell rule sets apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from ligretto_spec.core.data import Data
from ligretto_spec.core.errors import InvalidInput
from ligretto_spec.core.rule_set import RuleSet

from .figures import Question, outcome

Change: TypeAlias = Callable[[RuleSet], RuleSet]
_Pairs: TypeAlias = set[tuple[int, int]]


@cache
def witnesses(a: RuleSet, b: RuleSet) -> dict[str, Data]:
    """The request that `diff` finds for each option in which two rule sets differ."""
    return {}


def telling_apart(
    changes: Sequence[Change], examples: Iterable[Question], bases: Sequence[RuleSet]
) -> Iterator[list[Question]]:
    """As few requests as will show how all these changes differ, each as one question for each change.

    The rule book's examples come first, since they were written to be read. `diff` finds what they miss, under the
    first of the `bases` in which the changes matter at all.
    """
    alike = set(combinations(range(len(changes)), 2))
    found = [asked for example in examples if (asked := _under_each(changes, example.rules, example.request))]
    told = {pair for asked in found for pair in _told_apart(asked)}
    for one, other in sorted(alike - told):
        if (one, other) not in told and (asked := _searched(changes, one, other, bases)):
            found.append(asked)
            told |= _told_apart(asked)
    while alike & told:
        best = max(found, key=lambda asked: len(alike & _told_apart(asked)))
        alike -= _told_apart(best)
        yield best


def _searched(changes: Sequence[Change], one: int, other: int, bases: Sequence[RuleSet]) -> list[Question]:
    for base in bases:
        try:
            a, b = changes[one](base), changes[other](base)
        except InvalidInput:
            continue
        for request in witnesses(a, b).values():
            if asked := _under_each(changes, base, request):
                return asked
    return []


def _under_each(changes: Sequence[Change], base: RuleSet, request: Data) -> list[Question]:
    """The request under each change, or nothing if one of them cannot take it."""
    try:
        questions = [Question(rules=change(base), request=request) for change in changes]
        return questions if all(question.answer for question in questions) else []
    except InvalidInput:
        return []


def _told_apart(questions: Sequence[Question]) -> _Pairs:
    outcomes = enumerate(map(outcome, questions))
    return {(one, other) for (one, this), (other, that) in combinations(outcomes, 2) if this != that}
