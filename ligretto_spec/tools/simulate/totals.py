"""Adding up trials as they come, so that none has to be kept."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from .estimates import Estimate, Ratio
from .plan import SimulationPlan
from .report import Estimates, Figures, Simulation
from .trials import MatchResult, RoundResult, TrialResult

SHARES = ("stalemate", "dead", "caller_loses", "round_wins", "match_wins")
_Name: TypeAlias = tuple[str, int | None]
"""A field of `Figures`, and the seat if it has one value for each."""


class Totals:
    """The running sums of a simulation."""

    def __init__(self, plan: SimulationPlan) -> None:
        self._plan = plan
        self._ratios: dict[_Name, Ratio] = {}
        self._sides = [_Counts() for _ in plan.rule_sets]

    def add(self, trial: TrialResult) -> None:
        """Count one more trial."""
        terms: dict[_Name, list[int]] = {}
        for counts, match in zip(self._sides, trial, strict=True):
            counts.add(match)
            for name, amount, count in _terms(self._plan, match):
                terms.setdefault(name, []).extend((amount, count))
        for name, values in terms.items():
            if name not in self._ratios:
                self._ratios[name] = Ratio(len(trial), is_share=name[0] in SHARES)
            self._ratios[name].add(values)

    def report(self) -> Simulation:
        """What the trials so far have shown."""
        if len(self._sides) == 1:
            return self._side(0)
        return replace(self._side(0), against=self._side(1), difference=Estimates(**self._figures(Ratio.difference)))

    def _side(self, side: int) -> Simulation:
        plan, counts = self._plan, self._sides[side]
        return Simulation(
            rules=plan.rule_sets[side],
            players=plan.players,
            seed=plan.seed,
            table="timed" if plan.paces else "simple",
            rounds=counts.scores.total() // plan.players,
            cut_off=counts.cut_off,
            scores=dict(sorted(counts.scores.items())),
            matches=counts.lengths.total() if plan.matches else None,
            matches_cut_off=counts.unwon if plan.matches else None,
            match_lengths=dict(sorted(counts.lengths.items())) if plan.matches else None,
            **self._figures(lambda ratio: ratio.of(side)),
        )

    def _figures(self, estimate: Callable[[Ratio], Estimate]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        intervals: dict[str, Any] = {}
        for (name, seat), ratio in self._ratios.items():
            for fields, found in zip((values, intervals), estimate(ratio), strict=True):
                fields[name] = found if seat is None else (*fields.get(name, ()), found)
        return {**values, "intervals": Figures(**intervals)}


class _Counts:
    def __init__(self) -> None:
        self.cut_off = self.unwon = 0
        self.scores: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()

    def add(self, match: MatchResult) -> None:
        self.lengths[len(match.rounds)] += 1
        self.unwon += not match.winners
        for result in match.rounds:
            self.cut_off += result.cut_off
            self.scores.update(result.scores)


def _terms(plan: SimulationPlan, match: MatchResult) -> Iterator[tuple[_Name, int, int]]:
    """For each figure, what the match adds to its numerator and denominator."""
    rounds = [_amounts(result) for result in match.rounds]
    for name in rounds[0]:
        yield name, sum(amounts[name] for amounts in rounds), len(rounds)
    if plan.matches:
        yield ("mean_rounds", None), len(rounds), 1
        for seat in range(plan.players):
            yield ("match_wins", seat), seat in match.winners, 1


def _amounts(result: RoundResult) -> dict[_Name, int]:
    top = max(result.scores)
    amounts: dict[_Name, int] = {
        ("stalemate", None): result.stalemates > 0,
        ("dead", None): result.dead,
        ("caller_loses", None): result.caller is not None and result.scores[result.caller] < top,
        ("mean_moves", None): result.moves,
        ("mean_races", None): result.races,
        ("mean_late", None): result.late,
        ("mean_misplays", None): result.misplays,
    }
    for seat, score in enumerate(result.scores):
        amounts["mean_scores", seat] = score
        amounts["round_wins", seat] = score == top and not result.cut_off
    return amounts
