"""Reading the numbers of a rule set off a program's answers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import TypeAlias, TypeVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.shapes import validate
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.ligretto.policies.misplay import Fine
from ligretto_spec.spec.ligretto.policies.scoring import Count, Scoring
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.scoring import counts
from ligretto_spec.support.conformance import Ask

from ..game import GAME
from . import plays, rounds
from .draft import Miss

T = TypeVar("T")
Maker: TypeAlias = Callable[[Rules, Random, int], Data]
_QUESTIONS = 24


def commonest(values: Iterable[T]) -> T | None:
    """The value that comes most often."""
    return next((value for value, _ in Counter(values).most_common(1)), None)


def position_in(answer: Data | None) -> Data | None:
    """The position of a program's answer, if it has one of the right shape."""
    try:
        return validate(GAME.wire.position_shape, (answer or {}).get("position"))
    except InvalidInput:
        return None


def measure(rules: Rules, option: str, ask: Ask) -> Iterator[Policy]:
    """Guesses at the fine, the size of a flip, and the scoring."""
    with suppress(InvalidInput):
        if option == "misplay" and (points := commonest(_fines(rules, ask))):
            yield Fine(points=points)
        if option == "flip":
            sizes = Counter(_flip_sizes(rules, ask))
            # A short hand turns fewer cards, so the largest flip is a guess too.
            yield from (
                replace(rules.flip, count=count)
                for count in (*sorted(sizes)[-1:], *sorted(sizes, key=sizes.__getitem__)[-1:])
            )
        if option == "scoring" and (scoring := _scoring(list(_scores(rules, ask)))):
            yield scoring


def _answers(make: Maker, rules: Rules, ask: Ask) -> Iterator[tuple[Data, Data]]:
    rng, left = Random(0), _QUESTIONS
    for attempt in range(8 * _QUESTIONS):
        with suppress(Miss):
            request = make(rules, rng, min(2 + attempt % 3, rules.deck.max_players))
            if len(request.get("moves", ())) < 2 and (answer := ask(request)):
                yield request, answer
                if not (left := left - 1):
                    return


def _changes(make: Maker, rules: Rules, ask: Ask) -> Iterator[tuple[Data, Data]]:
    """The mover's cards, before a move and as the program has them after it."""
    for request, answer in _answers(make, rules, ask):
        seat, got = request["moves"][0]["player"], position_in(answer)
        if got and seat < len(got["players"]) and not request["position"].get("singles"):
            yield request["position"]["players"][seat], got["players"][seat]


def _fines(rules: Rules, ask: Ask) -> Iterator[int]:
    fines = (after.get("fines", 0) - before.get("fines", 0) for before, after in _changes(plays.misplay, rules, ask))
    return (fine for fine in fines if fine > 0)


def _flip_sizes(rules: Rules, ask: Ask) -> Iterator[int]:
    sizes = (len(before["hand"]) - len(after["hand"]) for before, after in _changes(rounds.long_flip, rules, ask))
    return (size for size in sizes if size > 0)


def _scores(rules: Rules, ask: Ask) -> Iterator[tuple[Count, Fraction]]:
    for request, answer in _answers(rounds.score, rules, ask):
        seats, scores = counts(rules, GAME.wire.read_position(rules, request["position"])), answer.get("scores")
        if (
            isinstance(scores, list)
            and len(scores) == len(seats)
            and all(type(each) in (int, float) for each in scores)
        ):
            yield from ((count, Fraction(score) + count.fines) for count, score in zip(seats, scores, strict=True))


def _scoring(scores: list[tuple[Count, Fraction]]) -> Scoring | None:
    """The four numbers that the most scores agree on: two from the seats with no bonus, and then each bonus."""
    plain = [(count, score) for count, score in scores if not count.tens and not count.out]
    solutions = [
        ((x * b.stack - y * a.stack) / determinant, (y * a.centre - x * b.centre) / determinant)
        for (a, x), (b, y) in combinations(plain[:20], 2)
        if (determinant := a.centre * b.stack - b.centre * a.stack)
    ]
    if (best := commonest(solutions)) is None or solutions.count(best) < len(solutions) / 4:
        return None
    rest = [(count, score - best[0] * count.centre - best[1] * count.stack) for count, score in scores]
    out = commonest(extra for count, extra in rest if count.out and not count.tens) or Fraction()
    ten = commonest((extra - out * count.out) / count.tens for count, extra in rest if count.tens) or Fraction()
    if any(number.denominator != 1 for number in (*best, ten, out)):
        return None
    return Scoring(centre=int(best[0]), stack=int(best[1]), ten=int(ten), out=int(out))
