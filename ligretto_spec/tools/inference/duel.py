"""Let a program's answers choose between two rule sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

from ligretto_spec.core.data import Data
from ligretto_spec.core.questions import Trial
from ligretto_spec.core.rule_set import RuleSet

from ..asking.compare import MALFORMED, differences
from ..asking.generate import scenarios_for, stream, table_sizes
from ..programs.examiner import Examiner

_CLEAR_LEAD = 7
_MOST_ASKED = 30
_MOST_TRIED = 500
_MOST_BARRED_IN_A_ROW = 120
_SMALL_TABLES = 3


@dataclass(frozen=True, kw_only=True)
class Tally:
    """Of the questions that two rule sets answer differently: how many the program answered as each does."""

    holder: int = 0
    challenger: int = 0
    neither: int = 0

    @property
    def upsets(self) -> bool:
        """Whether the challenger wins. A few lucky hits among answers that fit neither do not."""
        return self.challenger > self.holder and self.challenger >= self.neither / 2


class Duels:
    """Duels for one program, each fought once."""

    def __init__(self, examiner: Examiner, seed: int) -> None:
        self.examiner, self._seed = examiner, seed
        self._tallies: dict[tuple[object, ...], Tally] = {}

    def tally(self, option: str, holder: RuleSet, challenger: RuleSet) -> Tally:
        """Ask questions that tell apart two rule sets which differ in one option."""
        canonical = self.examiner.game.questions.canonical
        if canonical(holder) == canonical(challenger):
            return Tally()
        if (key := (holder, challenger)) not in self._tallies:
            self._tallies[key] = self._fought(option, holder, challenger)
        return self._tallies[key]

    def _fought(self, option: str, holder: RuleSet, challenger: RuleSet) -> Tally:
        votes = {"holder": 0, "challenger": 0, "neither": 0}
        for asked, (ours, theirs, contested) in enumerate(self._disputes(option, holder, challenger), start=1):
            outcome = self.examiner.examine(ours)
            if not outcome.declined:
                rival = self.examiner.judged(theirs, outcome.sent, outcome.reply)
                # Only the contested parts count, so that a bug elsewhere in the answer does not spoil the vote.
                fits = [
                    not each.reply.trouble and contested.isdisjoint(wrong.part for wrong in each.wrong)
                    for each in (outcome, rival)
                ]
                if not all(fits):
                    votes["holder" if fits[0] else "challenger" if fits[1] else "neither"] += 1
            if abs(votes["holder"] - votes["challenger"]) >= _CLEAR_LEAD or asked >= _MOST_ASKED:
                break
        return Tally(**votes)

    def _disputes(
        self, option: str, holder: RuleSet, challenger: RuleSet
    ) -> Iterator[tuple[Trial[RuleSet], Trial[RuleSet], set[str]]]:
        """Questions that the program may be asked under both, with the parts of the answer that differ."""
        hinted, barred = self.examiner.game.questions.hinted, 0
        for request in islice(self._questions(option, holder, challenger), _MOST_TRIED):
            ours = request and self.examiner.trial(holder, request, wary=True)
            theirs = ours and self.examiner.trial(challenger, ours.request, wary=True)
            barred = 0 if theirs else barred + 1
            if barred > _MOST_BARRED_IN_A_ROW or self.examiner.exhausted:
                return
            if not (ours and theirs) or ours.expected == theirs.expected:
                continue
            wrong = differences(ours, _bare(theirs.expected)) + differences(theirs, _bare(ours.expected))
            if wrong and hinted(holder, ours.request) == hinted(challenger, theirs.request):
                yield ours, theirs, {MALFORMED, *(each.part for each in wrong)}

    def _questions(self, option: str, *rule_sets: RuleSet) -> Iterator[Data | None]:
        streams = [
            stream(scenario, rules, sizes, f"{self._seed}/{side}")
            for scenario in scenarios_for(self.examiner.game, option)
            for side, rules in enumerate(rule_sets)
            if (sizes := table_sizes(rules, self.examiner.hello)[:_SMALL_TABLES])
        ]
        return map(next, cycle(streams))


def _bare(answer: Data) -> Data:
    """An answer without its rulings, which most programs do not send."""
    return {key: value for key, value in answer.items() if key != "rulings"}
