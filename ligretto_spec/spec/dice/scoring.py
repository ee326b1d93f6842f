"""The score of a round, and the winners of a match."""

from collections.abc import Sequence
from typing import NamedTuple

from ligretto_spec.spec.core.win import match_winners

from .position import Position
from .rules import Rules, check_table, seats


class Count(NamedTuple):
    """What a score keeper notes of one seat."""

    dice: int
    out: bool = False
    """Whether it is the caller."""


def counts(position: Position) -> list[Count]:
    """What a score keeper notes of each seat."""
    return [Count(len(player.dice), seat == position.caller) for seat, player in enumerate(position.players)]


def count_scores(table: Sequence[Count]) -> tuple[int, ...]:
    """Each die still held costs its holder a point, which goes to the caller. Rules: dice.score."""
    held = sum(count.dice for count in table)
    return tuple(held if count.out else -count.dice for count in table)


def scores(rules: Rules, position: Position) -> tuple[int, ...]:
    """Each seat's score for the round. Until there is a caller, only the minus points show. Rules: dice.score."""
    check_table(rules, position)
    return count_scores(counts(position))


def winners(rules: Rules, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The seats that have won the match, given each round's scores; none while it goes on. Rules: dice.match."""
    sizes = seats(rules)
    return match_winners(rules.win, sizes, rounds)
