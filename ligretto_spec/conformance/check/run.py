"""One run of `check`: choose the rules, ask, and report."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from ligretto_spec.conformance import generate, habits
from ligretto_spec.conformance.clients.client import CouldNotRun, Subject, connect
from ligretto_spec.conformance.clients.hello import Hello
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.conformance.deviations import closest, house_rules
from ligretto_spec.conformance.findings import Finding
from ligretto_spec.conformance.infer import Inference, RuleInference
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.pool import Pool
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import write_settings
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.questions import Question

from . import advice, witness
from .accepted import Entry
from .failure import Failure, log_lines
from .report import Origin, Report
from .results import Results

_MOST_EFFORT = 10_000
_MOST_ASKED_AFRESH = 3
_FIRST_LOOK = 0.1
"""The share of the questions that is asked before the program's habits are known."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What to check, and how hard."""

    rules: RuleSet | None = None
    change: Callable[[RuleSet], RuleSet] | None = None
    """Without `rules`: changes to make to the program's claim, or else to its game's defaults."""
    identifying: bool = False
    """Whether to go by its answers alone. `rules` are then only what to assume where those tell nothing."""
    cases: Sequence[Question] = ()
    """Ask just these."""
    habits: Collection[str] | None = None
    """With `cases`: the only habits to allow."""
    strict: bool = False
    seed: int = 0
    effort: float = 1
    accepted: Sequence[Entry] = ()
    timeout: float = TIMEOUT
    kinds: Sequence[type[Policy]] = ()
    progress: Callable[[int, int | None], None] = lambda done, total: None


def run(subject: Subject, settings: Settings) -> Report:
    """Check a program. Whatever it does, there is a report."""
    if not (math.isfinite(settings.effort) and 0 < settings.effort <= _MOST_EFFORT):
        raise InvalidInput(f"effort: expected more than 0 and at most {_MOST_EFFORT:,}, not {settings.effort}.")
    rules = settings.rules or registry.default_rules()
    try:
        with connect(subject, rules.game, settings.timeout) as client:
            return _Run(Pool(client), settings).report()
    except CouldNotRun as problem:
        notes = (str(problem), *(f"stderr: {line}" for line in log_lines(problem.log)))
        return Report(verdict="could-not-run", rules=rules, notes=notes)


def choose_rules(hello: Hello, settings: Settings) -> tuple[RuleSet, Origin]:
    """The rules to hold a program to, or those from which to start identifying it."""
    game = hello.game
    if settings.rules and settings.rules.game != game.name:
        raise CouldNotRun(
            f"The program plays {game.title}, but the rules are of {registry.game_of(settings.rules).title}."
        )
    if settings.identifying or not (settings.rules or settings.change or hello.claim is not None):
        return settings.rules or registry.default_rules(game.name), "identified"
    if settings.rules:
        return settings.rules, "given"
    rules = registry.default_rules(game.name) if hello.claim is None else _claimed(hello, settings)
    return (settings.change(rules), "given") if settings.change else (rules, "claimed")


def _claimed(hello: Hello, settings: Settings) -> RuleSet:
    try:
        with error_context("The program's hello claims rules that cannot be used"):
            rules = registry.reader(settings.kinds, hello.game.name).read(hello.claim, None)
            if rules.game != hello.game.name:
                raise InvalidInput(f'they are rules of {rules.game}. Add "game": "{rules.game}" to the hello.')
    except InvalidInput as error:
        raise CouldNotRun(" ".join(str(error).split())) from None
    return rules


class _Run:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool, self.settings, self.hello = pool, settings, pool.client.hello
        rules, self.origin = choose_rules(self.hello, settings)
        pool.sends_rules = self.hello.configurable and self.origin != "identified"
        judge = Judge(rules, self.hello.limits)
        self.allowed = habits.allowed_habits(judge, self.hello.habits if settings.strict else settings.habits)
        self.judge = habits.lenient(pool, judge, self.allowed)
        self.inference = Inference(rules=rules, preset=closest(rules))

    def _identify(self) -> None:
        search = self._search()
        search.read_setup()
        search.judge = replace(search.judge, doubts=search.other_kinds(search.options))
        self._check_sizes(search.judge.rules)
        search.search(search.options)
        self._adopt(search)
        self._ask_all()
        # The full set of questions can show what the first ones did not.
        search.judge = replace(self.judge, limits=replace(self.judge.limits, probing=True))
        search.search(search.options, asked=True)
        before = self.judge.rules
        self._adopt(search)
        if self.judge.rules != before:
            self._ask_all()

    def _search(self) -> RuleInference:
        judge = replace(self.judge, limits=replace(self.judge.limits, probing=True))
        return RuleInference(self.pool, judge, self.allowed, self.settings.seed, self.settings.kinds)

    def _adopt(self, search: RuleInference) -> None:
        self.inference = search.conclude(self.settings.rules, search.options)
        limits = replace(search.judge.limits, probing=False)
        self.judge = replace(search.judge, rules=self.inference.rules, doubts=self.inference.doubts, limits=limits)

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
        self.judge = habits.lenient(pool, self.judge, self.allowed)

    def report(self) -> Report:
        if self.origin == "identified":
            self._identify()
        elif self.settings.cases:
            self.pool.ask_each(self.judge, self.settings.cases)
            self.judge = habits.lenient(self.pool, self.judge, self.allowed, self.settings.habits or ())
        else:
            self._check_sizes(self.judge.rules)
            self._ask_all()
        self.judge = habits.settled(self.pool, self.judge)
        return self._reported(Results(self.pool, self.judge, asking=not self.settings.cases))

    def _reported(self, results: Results) -> Report:
        is_whole, inference = not self.settings.cases, self.inference
        notes = self._notes(results)
        new, accepted, proxies = results.accept(self.settings.accepted)
        passed, not_checked = results.coverage("not applicable" if is_whole else "not among the cases")
        failures, more_notes = self._failures(results, new, accepted)
        could_run = results.answered and not results.holds_none
        if not could_run:
            hints = [f"Try --set {each}." for failure in failures for each in failure.house_rule]
            notes = [f"Nothing could be checked: {results.obstacle() or 'no question suits it'}.", *notes, *hints]
        return Report(
            verdict="could-not-run" if not could_run else "fails" if new else "conforms",
            rules=self.judge.rules,
            rules_from=self.origin,
            closest=inference.preset.name,
            departures=tuple(house_rules(inference.preset, self.judge.rules, inference.unobserved)),
            program=self.hello.name,
            undetermined=inference.undetermined,
            habits=tuple(dict.fromkeys(each.name for each in self.allowed if each in self.judge.habits)),
            unloadable=len(results.unloadable),
            failures=tuple(failures[: len(new)]),
            accepted=tuple(failures[len(new) :]),
            mended=tuple(
                rule for rule in passed if is_whole and any(rule == each.rule for each in self.settings.accepted)
            ),
            passed=passed,
            not_checked=not_checked,
            questions=results.answered,
            notes=(*notes, *proxies, *more_notes),
        )

    def _notes(self, results: Results) -> list[str]:
        notes, limits = list(self.hello.notes), self.judge.limits
        if self.pool.is_full:
            notes.append("The run stopped early, as the program kept crashing, hanging or failing.")
        if absent := [
            do for do in self.hello.game.wire.move_shapes if self.hello.limits.has(do) and not limits.has(do)
        ]:
            notes.append(
                f"It never carries out a {' or a '.join(absent)}, so that is not checked. "
                'To check it, list it in "moves".'
            )
        if results.unloadable:
            notes.append(
                witness.unloadable_note(self.pool, self.judge, results.unloadable, shrinking=not self.settings.cases)
            )
        return notes

    def _failures(
        self, results: Results, new: list[Finding], accepted: list[Finding]
    ) -> tuple[list[Failure], list[str]]:
        pool, judge, is_whole = self.pool, self.judge, not self.settings.cases
        faults = {each: witness.smallest(pool, judge, each, shrinking=is_whole) for each in (*new, *accepted)}
        # A program that obeys the rules that it is sent has no house rules of its own.
        may_differ = is_whole and self.origin != "identified" and not pool.sends_rules
        rivals = advice.house_rules(results, self._search(), list(faults)) if may_differ else {}
        advised = advice.hello_advice(results, [each for each in new if each not in rivals]) if is_whole else None
        failures = [
            replace(
                witness.failure_of(pool, judge, finding, fault),
                house_rule=tuple(write_settings(judge.rules, rivals.get(finding, judge.rules))),
                hello=advised.hello if advised and finding in advised.hides else {},
            )
            for finding, fault in faults.items()
        ]
        notes = [
            f"{finding.rule}: the program answers this rightly when it is started afresh. "
            "So the fault turns on earlier requests or on chance, and the saved case may not show it."
            for finding in new[:_MOST_ASKED_AFRESH]
            if is_whole and witness.passes_afresh(pool, judge, faults[finding])
        ]
        return failures, [*notes, *([advised.note] if advised else [])]
