"""Let a program's answers choose between two rule sets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice

from ligretto_spec.conformance.asking.compare import MALFORMED, differences
from ligretto_spec.conformance.asking.generate import scenarios_for, stream, table_sizes
from ligretto_spec.conformance.programs.examiner import Examiner, Outcome
from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Trial, conformance_of

_VOTES_TO_HOLD = 7
_VOTES_TO_UPSET = 12
_VOTES_TO_SPLIT = 3
_LANDSLIDE = 4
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
    def holds(self) -> bool:
        """Whether the answers bear out the holder, and do not merely fit it less badly."""
        return self.holder > 0 and self.holder >= self.neither

    @property
    def is_split(self) -> bool:
        """Whether the program follows the challenger in a fair part of its answers, as one with a bug may."""
        return self.challenger >= max(_VOTES_TO_SPLIT, self.holder / 3, self.neither / 2)

    @property
    def upsets(self) -> bool:
        """Whether the challenger wins.

        A true house rule gets nearly every vote. A bare majority is what a bug gets that mimics one in part, and a
        few lucky hits among answers that fit neither are no win either.
        """
        return self.challenger > _LANDSLIDE * self.holder and self.challenger >= self.neither / 2


class Duels:
    """Duels for one program, each fought once."""

    def __init__(self, examiner: Examiner, seed: int) -> None:
        self.examiner, self._seed = examiner, seed
        self._tallies: dict[tuple[RuleSet, RuleSet], Tally] = {}
        self._clear: dict[tuple[Policy, Policy], Tally] = {}
        """Duels won without a dissenting answer. They stand, whatever the other options turn out to be."""

    def tally(self, option: str, holder: RuleSet, challenger: RuleSet) -> Tally:
        """Ask questions that tell apart two rule sets which differ in one option."""
        as_played = conformance_of(self.examiner.game).as_played
        if as_played(holder) == as_played(challenger):
            return Tally()
        ours, theirs = getattr(holder, option), getattr(challenger, option)
        if known := self._clear.get((ours, theirs)) or self._tallies.get((holder, challenger)):
            return known
        tally = self._tallies[holder, challenger] = self._fought(option, holder, challenger)
        if tally in (Tally(holder=_VOTES_TO_HOLD), Tally(challenger=_VOTES_TO_UPSET)):
            self._clear[ours, theirs] = tally
            self._clear[theirs, ours] = Tally(holder=tally.challenger, challenger=tally.holder)
        return tally

    def _fought(self, option: str, holder: RuleSet, challenger: RuleSet) -> Tally:
        votes = {"holder": 0, "challenger": 0, "neither": 0}
        for asked, (ours, theirs, contested) in enumerate(self._disputes(option, holder, challenger), start=1):
            outcome = self.examiner.examine(ours)
            if vote := self._vote(outcome, self.examiner.judged(theirs, outcome.sent, outcome.reply), contested):
                votes[vote] += 1
            swept = votes["challenger"] >= _VOTES_TO_UPSET and not votes["holder"]
            if swept or votes["holder"] >= _VOTES_TO_HOLD or asked >= _MOST_ASKED:
                break
        return Tally(**votes)

    def _vote(self, ours: Outcome, theirs: Outcome, contested: set[str]) -> str | None:
        """Whom an answer speaks for. A bug that has nothing to do with the option must not spoil the vote."""
        if ours.declined:
            return None
        if ours.reply.trouble:
            return "neither"
        fits = [contested.isdisjoint(wrong.part for wrong in each.wrong) for each in (ours, theirs)]
        if all(fits):
            return None
        if not any(fits):
            fits = [self.examiner.is_allowable(each) for each in (ours, theirs)]
        if (fits[0] == fits[1] or _is_unmoved(ours)) and self._refuses_what_both_allow(ours.trial, theirs.trial):
            return None
        return "neither" if fits[0] == fits[1] else "holder" if fits[0] else "challenger"

    def _refuses_what_both_allow(self, ours: Trial[RuleSet], theirs: Trial[RuleSet]) -> bool:
        """The option is then about what follows the first move, and a refusal of it says nothing of that."""
        if ours.request["op"] != "play":
            return False
        request = {**ours.request, "moves": ours.request["moves"][:1]}
        first, other = (self.examiner.trial(each.rules, request, wary=True) for each in (ours, theirs))
        if not (first and other and all(ruling["legal"] for ruling in (*first.rulings, *other.rulings))):
            return False
        return _is_unmoved(self.examiner.examine(first))

    def _disputes(
        self, option: str, holder: RuleSet, challenger: RuleSet
    ) -> Iterator[tuple[Trial[RuleSet], Trial[RuleSet], set[str]]]:
        """Questions that the program may be asked under both, with the parts of the answer that differ."""
        hinted, barred = conformance_of(self.examiner.game).hinted, 0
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


def _is_unmoved(outcome: Outcome) -> bool:
    """Whether the answer to `play` is the position as it was."""
    trial = outcome.trial
    if trial.request["op"] != "play":
        return False
    refused = {"position": trial.request["position"], "rulings": [{"legal": False}] * len(trial.request["moves"])}
    return not differences(replace(trial, expected=refused), _bare(outcome.reply.got))


def _bare(answer: Data) -> Data:
    """An answer without its rulings, which most programs do not send."""
    return {key: value for key, value in answer.items() if key != "rulings"}
