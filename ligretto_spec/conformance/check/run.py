"""One run of `check`: choose the rules, ask, and report."""

import math
from dataclasses import replace

from ligretto_spec.conformance import generate, habits
from ligretto_spec.conformance.clients.client import CouldNotRun, Subject, connect
from ligretto_spec.conformance.deviations import closest
from ligretto_spec.conformance.infer import Inference, RuleInference
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.live.infer import LiveInference
from ligretto_spec.conformance.live.pool import LivePool
from ligretto_spec.conformance.live.replay import SavedGame, replayed
from ligretto_spec.conformance.own_kinds import check_own_kinds
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.questions import Question

from .audits import audited_report, is_audit
from .failure import log_lines
from .report import Report
from .settings import Settings, choose_rules
from .verdict import Evidence

_MOST_EFFORT = 10_000
_MOST_REVISIONS = 3
_FIRST_LOOK = 0.1
"""The share of the questions that is asked before the program's habits are known."""
_UNSEEN = {False: "not applicable", True: "not applicable, or it did not come up in the live games"}
LIVE_MOVES = 1700
_LIVE_MOVES_BESIDE_PLAY = 500


def run(subject: Subject, settings: Settings) -> Report:
    """Check a program. Whatever it does, there is a report."""
    if not (math.isfinite(settings.effort) and 0 < settings.effort <= _MOST_EFFORT):
        raise InvalidInput(f"effort: expected more than 0 and at most {_MOST_EFFORT:,}, not {settings.effort}.")
    rules = settings.rules or registry.default_rules()
    try:
        with connect(subject, rules.game, settings.timeout) as client:
            return _Run(LivePool(client, settings.seed), settings).report()
    except CouldNotRun as problem:
        notes = (str(problem), *(f"stderr: {line}" for line in log_lines(problem.log)))
        return Report(verdict="could-not-run", rules=rules, notes=notes)


class _Run:
    def __init__(self, pool: LivePool, settings: Settings) -> None:
        self.pool, self.settings, self.hello = pool, settings, pool.client.hello
        rules, self.origin = choose_rules(self.hello, settings)
        check_own_kinds(rules)
        pool.sends_rules = self.hello.configurable and self.origin != "identified"
        judge = Judge(rules, self.hello.limits)
        self.allowed = pool.allowed = habits.allowed_habits(
            judge, self.hello.habits if settings.strict else settings.habits
        )
        self.judge = habits.lenient(pool, judge, self.allowed)
        self.inference = Inference(rules=rules, preset=closest(rules))

    def _identify(self) -> None:
        self.pool.keeps_transcripts = self.pool.is_only_live
        search = self._search(LiveInference if self.pool.is_only_live else RuleInference)
        search.read_setup()
        search.judge = replace(search.judge, doubts=search.other_kinds(search.options))
        self._check_sizes(search.judge.rules)
        search.search(search.options)
        self._adopt(search)
        self._ask_all()
        # The full set of questions can show what the earlier ones did not.
        for _ in range(_MOST_REVISIONS):
            before = self.judge.rules
            search.judge = replace(self.judge, limits=replace(self.judge.limits, probing=True))
            search.search(search.options, asked=True)
            self._adopt(search)
            if self.judge.rules == before:
                break
            self._ask_all()

    def _search(self, kind: type[RuleInference] = RuleInference) -> RuleInference:
        judge = replace(self.judge, limits=replace(self.judge.limits, probing=True))
        return kind(self.pool, judge, self.allowed, self.settings.seed, self.settings.kinds)

    def _adopt(self, search: RuleInference) -> None:
        self.inference = search.conclude(self.settings.rules, search.options)
        limits = replace(search.judge.limits, probing=False)
        self.judge = replace(search.judge, rules=self.inference.rules, doubts=self.inference.doubts, limits=limits)
        if self.pool.keeps_transcripts:
            self.pool.read_again(self.judge)

    def _check_sizes(self, rules: RuleSet) -> None:
        if not generate.table_sizes(rules, self.hello.limits):
            raise CouldNotRun('The program has no size of table that the rules have. Fix "players" in its hello.')

    def _ask_all(self) -> None:
        """A few of each scenario's questions to learn the habits from, the rule book's examples, and then the rest."""
        pool, settings, rules = self.pool, self.settings, self.judge.rules
        shares = {each: max(1, round(each.share * settings.effort)) for each in generate.scenarios(self.hello.game)}
        for scenario, share in shares.items() if not pool.observations else ():
            pool.ask_share(
                self.judge, scenario, rules, math.ceil(min(share, scenario.share) * _FIRST_LOOK), -1 - settings.seed
            )
        pool.withheld.clear()
        judge = habits.settled(pool, habits.lenient(pool, self.judge, self.allowed))
        judge = replace(judge, limits=self.hello.limits)
        pool.ask_each(judge, (question for _, question in generate.examples(rules)))
        sizes = generate.table_sizes(rules, judge.limits)
        pool.ask_each(judge, (Question("deal", players=size, seed=abs(settings.seed) + size) for size in sizes))
        done = 0
        for scenario, share in shares.items():
            pool.ask_share(judge, scenario, rules, share, settings.seed)
            settings.progress(done := done + share, sum(shares.values()))
        if pool.is_live:
            pool.play(self.judge, (LIVE_MOVES if pool.is_only_live else _LIVE_MOVES_BESIDE_PLAY) * settings.effort)
        self.judge = habits.lenient(pool, self.judge, self.allowed)
        pool.conclude(self.judge)

    def _replay(self, game: SavedGame) -> None:
        if not self.pool.is_live:
            raise CouldNotRun('This case is a live game, and the program does not have the ops "start" and "move".')
        judge = habits.lenient(self.pool, self.judge, self.allowed, self.settings.habits or ())
        if not (seen := replayed(self.pool.client, judge, game)):
            raise CouldNotRun(
                "The saved game cannot be replayed: it no longer leads to the position of the failure. Either the "
                'program\'s deal or shuffles do not follow "seed", or an earlier move has changed. Run check again.'
            )
        self.pool.observations[seen.question] = seen

    def report(self) -> Report:
        if self.origin == "identified":
            self._identify()
        elif self.settings.cases:
            if self.settings.game:
                self._replay(self.settings.game)
            else:
                self.pool.ask_each(self.judge, (case for case in self.settings.cases if not is_audit(case)))
            self.judge = habits.lenient(self.pool, self.judge, self.allowed, self.settings.habits or ())
        else:
            self._check_sizes(self.judge.rules)
            self._ask_all()
        self.judge = habits.settled(self.pool, self.judge)
        evidence = Evidence(
            pool=self.pool,
            judge=self.judge,
            settings=self.settings,
            origin=self.origin,
            inference=self.inference,
            search=self._search(),
            asking=not self.settings.cases,
            unseen="not among the cases" if self.settings.cases else _UNSEEN[self.pool.is_only_live],
        )
        return audited_report(evidence)
