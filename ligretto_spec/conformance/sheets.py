"""Turn a shrunk score sheet, such as one round of 99 points, into one whose rounds can really be scored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.win import totals
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.questions import Question

_MOST_ROUNDS_ADDED = 200


def with_real_rounds(rule_sets: Sequence[RuleSet], question: Question, shows: Callable[[Question], bool]) -> Question:
    """The shortest like sheet that `shows` the same and that all the rule sets can score, or else one of them."""
    can_score = conformance_of(registry.game_of(rule_sets[0])).can_score
    for scorers in dict.fromkeys([tuple(rule_sets), *zip(rule_sets)]) if question.rounds else ():
        for rounds in _like(question.rounds):
            is_real = all(can_score(rules, scores) for rules in scorers for scores in dict.fromkeys(rounds))
            if is_real and shows(other := replace(question, rounds=rounds)):
                return other
    return question


def _like(rounds: Sequence[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], ...]]:
    """The sheet itself, as many rounds in which the others pay one seat a point, and its totals over more rounds."""
    sums, players = totals(rounds), len(rounds[0])
    yield tuple(rounds)
    won_by = [tuple(players - 1 if seat == winner else -1 for seat in range(players)) for winner in range(players)]
    for winners in (1, players):
        yield tuple(won_by[index % winners] for index in range(len(rounds)))
    for count in range(len(rounds), len(rounds) + _MOST_ROUNDS_ADDED):
        # Each seat gets its larger shares in other rounds, as some games have only one scorer in a round.
        yield tuple(
            tuple((total + (index + sum(sums[:seat])) % count) // count for seat, total in enumerate(sums))
            for index in range(count)
        )
