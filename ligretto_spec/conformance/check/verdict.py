"""From a pool of answers, judged, to the report."""

from dataclasses import dataclass, replace

from ligretto_spec.conformance.deviations import house_rules
from ligretto_spec.conformance.findings import Finding
from ligretto_spec.conformance.infer import Inference, RuleInference
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.pool import Pool
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import write_settings

from . import advice, live, witness
from .failure import Failure
from .report import Origin, Report
from .results import Results
from .settings import Settings

_MOST_ASKED_AFRESH = 3


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """A program's answers, and what they are judged by."""

    pool: Pool
    judge: Judge
    settings: Settings
    origin: Origin
    inference: Inference
    search: RuleInference
    """For the house rules that would explain a finding."""
    asking: bool
    """Whether more questions may be asked, to make a finding smaller and to tell its cause."""
    unseen: str
    """Why a rule that never came up was not checked."""
    flawed: frozenset[str] = frozenset()
    """The rules that have a finding from the test of shuffles or of leaks."""

    def report(self) -> Report:
        """The report on all that the pool holds."""
        results = Results(self.pool, self.judge, asking=self.asking)
        is_whole, inference = self.asking, self.inference
        notes = self._notes(results)
        new, accepted, proxies = results.accept(self.settings.accepted, self.flawed)
        idle = {entry.rule for entry in self.settings.accepted} - proxies.keys()
        passed, not_checked = results.coverage(self.unseen)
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
            program=self.pool.client.hello.name,
            undetermined=inference.undetermined,
            habits=tuple(
                dict.fromkeys(each.name for each in self.judge.conformance.habits if each in self.judge.habits)
            ),
            unloadable=len(results.unloadable),
            failures=tuple(failures[: len(new)]),
            accepted=tuple(failures[len(new) :]),
            mended=tuple(rule for rule in passed if is_whole and rule in idle),
            passed=passed,
            not_checked={rule: self._reason(rule, why) for rule, why in not_checked.items()},
            questions=results.answered,
            notes=(*notes, *proxies.values(), *more_notes),
        )

    def _reason(self, rule: str, why: str) -> str:
        """A rule that never came up under an assumed value may apply under the program's own."""
        options = [each for each in self.judge.game.book.rules[rule].options if each in self.inference.undetermined]
        return f"could not determine {' or '.join(options)}" if options and self.asking and why == self.unseen else why

    def _notes(self, results: Results) -> list[str]:
        notes, limits = list(self.pool.client.hello.notes), self.judge.limits
        if self.pool.is_full:
            notes.append("The run stopped early, as the program kept crashing, hanging or failing.")
        if absent := [
            do
            for do in self.pool.client.hello.game.wire.move_shapes
            if self.pool.client.hello.limits.has(do) and not limits.has(do)
        ]:
            notes.append(
                f"It never carries out a {' or a '.join(absent)}, so that is not checked. "
                'To check it, list it in "moves".'
            )
        if self.asking and results.has_no_table_right:
            notes.append(
                f"No deal or legal move was right for {self.judge.game.title}. If it plays another game, "
                f'give "game" in its hello: {", ".join(registry.GAMES)}.'
            )
        notes += live.notes(results)
        if results.unloadable:
            notes.append(witness.unloadable_note(self.pool, self.judge, results.unloadable, shrinking=self.asking))
        return notes

    def _failures(
        self, results: Results, new: list[Finding], accepted: list[Finding]
    ) -> tuple[list[Failure], list[str]]:
        pool, judge, is_whole = self.pool, self.judge, self.asking
        faults = {each: witness.smallest(pool, judge, each, shrinking=is_whole) for each in (*new, *accepted)}
        # A program that obeys the rules that it is sent has no house rules of its own.
        may_differ = is_whole and self.origin != "identified" and not pool.sends_rules
        rivals = advice.house_rules(results, self.search, list(faults)) if may_differ else {}
        advised = advice.hello_advice(results, [each for each in new if each not in rivals]) if is_whole else None
        failures = [
            replace(
                live.with_game(pool, judge, fault, witness.failure_of(pool, judge, finding, fault), trying=is_whole),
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
