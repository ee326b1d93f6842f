"""Ask a program its questions, and keep count of which rules they reached."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import islice

from ligretto_spec.conformance.asking import generate
from ligretto_spec.conformance.asking.trials import IMPOSSIBLE, kind_of_question, rules_tested, trial_of
from ligretto_spec.conformance.programs.examiner import Examiner, Outcome
from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Scenario, Trial

_OUTCOMES_KEPT = 2000
"""Of each kind of question, passed or failed, so that a long run needs no more memory."""
_TRIES_FOR_EACH = 4
_MOST_BARRED_IN_A_ROW = 40


class Ledger:
    """The outcomes of one run, under one rule set."""

    def __init__(self, examiner: Examiner, rules: RuleSet) -> None:
        self.examiner, self.rules = examiner, rules
        self.passed: list[Outcome] = []
        self.failed: list[Outcome] = []
        self._kept: Counter[tuple[object, ...]] = Counter()
        self._pending: Callable[[], Outcome] | None = None
        self.answered = 0
        self.passes: Counter[str] = Counter()
        """By rule."""
        self.obstacles: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """By rule: why questions about it were not put, or not answered."""

    def ask_all(self, seed: int, effort: float, progress: Callable[[int, int | None], None]) -> None:
        """The rule book's examples, a deal for each table, and then each scenario's share."""
        sizes = generate.table_sizes(self.rules, self.examiner.hello)
        self.ask_each(generate.whole(self.rules, request) for request in list(self.examiner.troubles))
        self.ask_each(request for _, request in generate.examples(self.rules))
        self.ask_each(generate.deal(size, abs(seed) + index) for index, size in enumerate([*sizes, *sizes[:3] * 2]))
        shares = [(each, max(1, round(each.share * effort))) for each in generate.scenarios(self.examiner.game)]
        done, total = 0, sum(share for _, share in shares)
        for scenario, share in shares if sizes else ():
            for asked in self._ask_share(scenario, share, sizes, seed):
                progress(done + asked, total)
            done += share
        self._collect()

    def ask_each(self, requests: Iterable[Data | None]) -> None:
        """Ask those that may be asked."""
        for request in filter(None, requests):
            self._put(request)
        self._collect()

    def _ask_share(self, scenario: Scenario[RuleSet], share: int, sizes: list[int], seed: int) -> Iterable[int]:
        asked = barred = 0
        for request in islice(generate.stream(scenario, self.rules, sizes, seed), share * _TRIES_FOR_EACH):
            if request and (self._put(request) or self._ask_part(request)):
                asked, barred = asked + 1, 0
                yield asked
            else:
                barred += 1
            if asked == share or barred > _MOST_BARRED_IN_A_ROW or self.examiner.exhausted:
                return

    def _ask_part(self, request: Data) -> bool:
        """A long run of moves nearly always holds one that a partial engine lacks, so try a short one."""
        moves = [move for move in request.get("moves", ()) if self.examiner.hello.has(move["do"])][:3]
        return len(request.get("moves", ())) > len(moves) > 1 and self._put({**request, "moves": moves})

    def _put(self, request: Data) -> bool:
        """Whether the question may be asked. If so, the program works on it while the next one is made."""
        trial = trial_of(self.rules, request, self.examiner.hello)
        if trial is None:
            return False
        if obstacle := self.examiner.objection(trial):
            self._note(trial, obstacle)
            return False
        self._collect()
        self._pending = self.examiner.start(trial, ahead=True)
        return True

    def _collect(self) -> None:
        if self._pending is None:
            return
        outcome, self._pending = self._pending(), None
        if outcome.declined:
            self._note(outcome.trial, outcome.declined)
            return
        self.answered += 1
        if outcome.passed:
            self.passes.update(rules_tested(outcome.trial))
            self._keep(self.passed, outcome)
        elif not self.examiner.is_in_doubt(outcome):
            self._note(outcome.trial, "its questions fail for another rule's sake")
            self._keep(self.failed, outcome)

    def _note(self, trial: Trial[RuleSet], obstacle: str) -> None:
        for rule in rules_tested(trial) if obstacle != IMPOSSIBLE else ():
            self.obstacles[rule][obstacle] += 1

    def _keep(self, outcomes: list[Outcome], outcome: Outcome) -> None:
        kind = (outcome.passed, *kind_of_question(outcome.sent))
        self._kept[kind] += 1
        if self._kept[kind] <= _OUTCOMES_KEPT:
            outcomes.append(outcome)
