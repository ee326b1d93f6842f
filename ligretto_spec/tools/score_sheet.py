"""The scores of a match in progress, for the tools that ask who has won after every round."""

from collections.abc import Sequence
from typing import Any

from ligretto_spec.spec.core.win import Win, totals


class ScoreSheet(list[Sequence[int]]):
    """The rounds so far, with running totals, so that a whole match takes linear time."""

    def __init__(self, rules: Any) -> None:
        self._rules = rules
        self.totals: Sequence[int] = ()

    def add(self, scores: Sequence[int]) -> tuple[int, ...]:
        """Add a round that the engine scored, and return the winners; none while the match goes on."""
        self.totals = totals([self.totals, scores]) if self else scores
        self.append(scores)
        win: Win = self._rules.win
        return tuple(win.winners(self))


@totals.register
def _running_totals(rounds: ScoreSheet) -> list[int]:
    return list(rounds.totals)
