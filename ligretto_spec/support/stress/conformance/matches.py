"""Score sheets that Stress can have: each round gives one point to one player."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.policy import Policy, keys_of
from ligretto_spec.spec.stress.policies import Points, Rounds
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.conformance import Ask

_MOST_ROUNDS = 2000


def is_real(rounds: Sequence[Sequence[int]]) -> bool:
    """Whether play could lead to each of these rounds' scores."""
    return all(sorted(scores) == [0, 1] for scores in rounds)


def is_pointless(rounds: Sequence[Sequence[int]]) -> bool:
    """Whether it is one round in which nobody has a point. No real sheet tells one round from a goal of one point."""
    return len(rounds) == 1 and max(rounds[0]) == 0


def pointless(rules: Rules, rng: Random, players: int) -> Data:
    """Such a round, for telling rule sets apart."""
    return {"op": "winners", "rounds": [rng.sample([0, -rng.randint(0, 9)], 2)]}


def near_the_goal(rules: Rules, rng: Random, players: int) -> Data | None:
    """As many rounds, or as many wins for the leader, as one of the policy's numbers, give or take one."""
    numbers = [getattr(rules.win, key.name) for key in keys_of(type(rules.win)) if key.numbers and not key.is_list]
    mark = rng.choice([*numbers * 4, rng.randint(1, 6)]) + rng.choice([-1, 0, 0, 1])
    if not 0 < mark <= _MOST_ROUNDS:
        return None
    behind = rng.choice([0, mark // 2, rng.randint(0, mark), mark - 1, mark])
    wins = rng.sample([rng.choice([mark, mark - behind]), behind], 2)
    rounds = [[1 - seat, seat] for seat, count in enumerate(wins) for _ in range(count)]
    return {"op": "winners", "rounds": rng.sample(rounds, len(rounds))}


def measure(ask: Ask) -> Iterator[Policy]:
    """Each kind of `win` with the number of straight wins after which a program first names a winner."""

    def decides(wins: int) -> bool:
        return bool((ask({"op": "winners", "rounds": [[1, 0]] * wins}) or {}).get("winners"))

    # Small numbers are tried singly, in case a program names no winner once the goal is overshot.
    wins = next((wins for wins in range(1, 17) if decides(wins)), 0) or bisect_left(
        range(_MOST_ROUNDS), True, 17, key=decides
    )
    if wins < _MOST_ROUNDS:
        yield from (Rounds(rounds=wins), Points(points=wins))
