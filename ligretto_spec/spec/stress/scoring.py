"""The score of a round, and the winners of a match."""

from collections.abc import Iterable, Sequence

from ligretto_spec.spec.core.win import match_winners

from .position import Position, cards_left
from .rules import Rules, check_table, seats


def count_scores(counts: Iterable[int]) -> tuple[int, ...]:
    """One point for having no card left. Rules: stress.score."""
    return tuple(int(cards == 0) for cards in counts)


def scores(rules: Rules, position: Position) -> tuple[int, ...]:
    """1 for the winner and 0 for the other; before the end, 0 for both. Rules: stress.score."""
    check_table(rules, position)
    return count_scores(map(cards_left, position.players))


def winners(rules: Rules, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The seats that have won the match, given each round's scores; none while it goes on. Rules: stress.score."""
    sizes = seats(rules)
    return match_winners(rules.win, sizes, rounds)
