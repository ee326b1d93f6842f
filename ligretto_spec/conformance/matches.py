"""Questions about who has won, for every game that is played as a match."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from ligretto_spec.spec.core.policy import LARGEST_NUMBER, Policy, keys_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet
from ligretto_spec.spec.core.win import Win, totals
from ligretto_spec.support.conformance import Ask
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Miss, Question, Scenario, score_sheet

OPTION = "win"
_MOST_ROUNDS = 5000
_USUAL_ROUND = 30


def win_of(rules: RuleSet) -> Win:
    """The policy that decides a match."""
    win: Win = getattr(rules, OPTION)
    return win


def _numbers(win: Win) -> list[int]:
    return [getattr(win, key.name) for key in keys_of(type(win)) if key.numbers and not key.is_list]


def _near_a_total(rules: RuleSet, rng: Random, players: int) -> Question:
    """Totals on both sides of one of the policy's numbers, with ties and several seats past it."""
    mark = rng.choice([*_numbers(win_of(rules))] * 4 + [rng.randint(-10, 200)])
    best = mark + rng.choice([-1, -1, 0, 0, 0, 1, 2, rng.randint(3, 30), -rng.randint(2, 30)])
    usual = min(12, abs(best) // _USUAL_ROUND + 1)
    return _sheet(rng, _standings(rng, best, players), rng.choice([usual, usual, usual + 2, 1, 2]))


def _near_a_round(rules: RuleSet, rng: Random, players: int) -> Question:
    """As many rounds as one of the policy's numbers, for the table or for each seat, give or take one."""
    mark = rng.choice([*_numbers(win_of(rules)), rng.randint(1, 8)]) * rng.choice([1, 1, players])
    rounds = mark + rng.choice([-1, 0, 0, 1])
    too_long = rounds > _MOST_ROUNDS or (rounds * players > 120 and players > 4)
    if rounds < 1 or too_long:
        raise Miss
    return _sheet(rng, _standings(rng, rng.randint(-20, 140), players), rounds)


def _standings(rng: Random, best: int, players: int) -> list[int]:
    level = [0] * rng.choice([1, 1, 1, 1, 12])
    gaps = ([*level, 1, 1, 2, rng.randint(1, 15), rng.randint(1, 120)] for _ in range(players - 1))
    standings = [best, *(best - rng.choice(each) for each in gaps)]
    rng.shuffle(standings)
    return standings


def _sheet(rng: Random, standings: list[int], rounds: int) -> Question:
    """Rounds that add up to the standings, with setbacks on the way."""
    columns = [_spread(total, rounds) for total in standings]
    for column in columns:
        for _ in range(min(rounds - 1, rng.randint(0, 3))):
            (up, down), swing = rng.sample(range(rounds), 2), rng.randint(1, 25)
            column[up], column[down] = column[up] + swing, column[down] - swing
    return score_sheet(zip(*columns, strict=True))


def _spread(total: int, rounds: int) -> list[int]:
    return [(total + index) // rounds for index in range(rounds)]


SCENARIOS: tuple[Scenario[RuleSet], ...] = (
    Scenario(name="match-totals", make=_near_a_total, options=(OPTION,), share=140),
    Scenario(name="match-length", make=_near_a_round, options=(OPTION,), share=60),
)


def simpler(rules: RuleSet, rounds: list[list[int]]) -> Iterator[list[list[int]]]:
    """Score sheets with fewer rounds, fewer seats and smaller numbers."""
    sums, seats = totals(rounds), range(len(rounds[0]))
    if len(rounds) > 1:
        yield [sums]
        yield [*([0 for _ in seats] for _ in rounds[1:]), sums]
        yield [totals(rounds[: len(rounds) // 2 + 1]), *rounds[len(rounds) // 2 + 1 :]]
        yield from ([*rounds[:index], *rounds[index + 1 :]] for index in range(min(len(rounds), 6)))
        yield [totals(rounds[:2]), *rounds[2:]]
    yield from ([[*scores[:seat], *scores[seat + 1 :]] for scores in rounds] for seat in reversed(seats))
    marks = [0, 1, *(number + step for number in _numbers(win_of(rules)) for step in (-1, 0, 1))]
    for index in range(len(rounds))[-4:]:
        for seat, score in enumerate(rounds[index]):
            smaller = [0, *(mark - sums[seat] + score for mark in marks), int(score / 2), score - (score > 0)]
            for other in (each for each in smaller if abs(each) < abs(score)):
                scores = [*rounds[index][:seat], other, *rounds[index][seat + 1 :]]
                yield [*rounds[:index], scores, *rounds[index + 1 :]]


def tied_leaders(rules: RuleSet, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The seats that would share the win, if there are several."""
    leaders = replace(win_of(rules), ties="share").winners(rounds)
    return leaders if len(leaders) > 1 else ()


def measure(option: Option, players: int, ask: Ask) -> Iterator[Policy]:
    """Each kind of `win` with the number of rounds, or the total, at which a program first names a winner."""

    def wins(scores: list[int]) -> bool:
        got = ask(score_sheet([score] + [0] * (players - 1) for score in scores))
        return bool(got and got.get(Place("winners")))

    rounds = _least(lambda count: wins([1] * count), _MOST_ROUNDS)
    # A bug can look like a target, but hardly like the same target however the total is reached.
    targets = Counter(_target(wins, parts) for parts in (1, 2, 5))
    numbers = [rounds, rounds and rounds // players, *(target for target, votes in targets.items() if votes > 1)]
    for kind in option.kinds:
        for key in keys_of(kind):
            yield from (kind(**{key.name: n}) for n in numbers if n and key.numbers and n in key.numbers)


def _target(wins: Callable[[list[int]], bool], rounds: int) -> int | None:
    return _least(lambda total: wins(_spread(total, rounds)), LARGEST_NUMBER)


def _least(holds: Callable[[int], bool], limit: int) -> int | None:
    """The least number from 1 that holds, if all larger ones do too. Small ones are tried singly, in case not."""
    low, high = 0, 1
    while not holds(high):
        if high == limit:
            return None
        low, high = high, min(limit, high + 1 if high < 16 else high * 2)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
