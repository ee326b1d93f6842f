"""What the answers of one run come to: the findings, which of them are accepted, and which rules passed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from ligretto_spec.conformance import blame
from ligretto_spec.conformance.findings import Finding, blocked_rules, candidates, findings
from ligretto_spec.conformance.judge import Judge, Outcome
from ligretto_spec.conformance.plan import IMPOSSIBLE
from ligretto_spec.conformance.pool import CANNOT_HOLD, Pool
from ligretto_spec.conformance.traces import Trace, rules_tested, trace_of, trace_step

from .accepted import Entry

WAIVED = "waived"


class Results:
    """The pool, judged once and for all. Questions that are asked later only serve to explain it."""

    def __init__(self, pool: Pool, judge: Judge, *, asking: bool) -> None:
        self.pool, self.judge, self._asking = pool, judge, asking
        self.outcomes = pool.outcomes(judge)
        self.right = [(each, self._trace(each)) for each in self.outcomes if each.passed]
        self.failed = [each for each in self.outcomes if each.failed]
        self.unloadable = list(
            dict.fromkeys(each.seen.question.position for each in self.outcomes if each.skipped == CANNOT_HOLD)
        )

    def _trace(self, outcome: Outcome) -> Trace:
        return trace_of(self.judge, outcome.seen.question, outcome.steps)

    @property
    def answered(self) -> int:
        """How many answers count."""
        return len(self.right) + len(self.failed) + self.pool.not_kept

    @property
    def holds_none(self) -> bool:
        """Whether no position at all could be loaded."""
        counted = (*(outcome for outcome, _ in self.right), *self.failed)
        return bool(self.unloadable) and not any(each.seen.question.moves for each in counted)

    @property
    def has_no_table_right(self) -> bool:
        """Whether every deal and every legal move was wrong, as they are for a program of another game."""
        asked = (each for each in self.outcomes if each.seen.question.op in ("deal", "play") and not each.skipped)
        tables = [each for each in asked if all(step.ruling.legal for step in each.steps)]
        return bool(tables) and all(each.failed for each in tables) and len(self.findings) > 1

    @cached_property
    def passes(self) -> blame.Passes:
        """A right list of legal moves speaks for each move in it, where there is nothing else to go by."""
        judge, traces = self.judge, [trace for _, trace in self.right]
        for question in (each.seen.question for each, _ in self.right if "play" not in judge.limits.ops):
            moves = (
                judge.game.legal_moves(judge.rules, question.position, question.player)
                if question.op == "legal"
                else ()
            )
            traces += [trace_step(judge, judge.step(question.position, move)) for move in moves]
        return blame.count_passes(traces)

    @cached_property
    def findings(self) -> list[Finding]:
        """In the order of the rule book."""
        return findings(self.pool, self.judge, self.failed, self.passes, asking=self._asking) if self.failed else []

    def accept(
        self, entries: Sequence[Entry], flawed: Collection[str] = ()
    ) -> tuple[list[Finding], list[Finding], dict[str, str]]:
        """The findings that no entry accepts, those that one does, and a note on each entry that is a proxy."""
        new, accepted, notes = [], [], {}
        for finding in self.findings:
            rest: Finding | None = finding
            for entry in (entry for entry in entries if entry.rule == finding.rule):
                covered, rest = (rest.split(entry.cause) if entry.cause else (rest, None)) if rest else (None, None)
                accepted += [covered] if covered else []
            new += [rest] if rest else []
        # An entry without a cause may date from a release that blamed the same bug on another rule.
        for rule in dict.fromkeys(entry.rule for entry in entries if not entry.cause):
            is_idle = rule not in flawed and all(finding.rule != rule for finding in self.findings)
            if is_idle and (proxy := next((each for each in new if rule in candidates(self.judge, each)), None)):
                new.remove(proxy)
                accepted.append(proxy)
                notes[rule] = (
                    f"{rule} has no finding, so its entry was taken to accept {proxy.cause}, which could be the "
                    "same bug. If it is not, remove the entry. --accept-all rewrites the file."
                )
        return new, accepted, notes

    def coverage(self, otherwise: str) -> tuple[tuple[str, ...], dict[str, str]]:
        """The rules that passed, and those that have no finding and were not checked, each with the reason."""
        exercised = {rule for outcome, trace in self._telling() for rule in rules_tested(self.judge, outcome, trace)}
        hidden = dict.fromkeys(self._waived(), WAIVED)
        for finding in self.findings:
            traced = (
                rule for fault in finding.members for rule in rules_tested(self.judge, fault.outcome, fault.trace)
            )
            for rule in (*blocked_rules(finding, self.passes), *(rule for rule in traced if rule not in exercised)):
                hidden.setdefault(rule, f"blocked by {finding.rule}")
        passed, not_checked = [], {}
        for rule in self.judge.game.book.rules.values():
            if any(finding.rule == rule.id for finding in self.findings):
                continue
            if rule.id in exercised and rule.id not in hidden:
                passed.append(rule.id)
            elif not rule.checkable:
                not_checked[rule.id] = "no program can be asked about it"
            else:
                not_checked[rule.id] = hidden.get(rule.id) or self.obstacle([rule.id]) or otherwise
        return tuple(passed), not_checked

    def _telling(self) -> Iterator[tuple[Outcome, Trace]]:
        """The right answers, less the refusals of a kind of move that never had to be made. A program may lack it."""
        played = (each for each in self.outcomes if each.seen.question.moves and not each.skipped)
        known = self.judge.absent_moves | {step.move.do for each in played for step in each.steps if step.ruling.legal}
        return ((each, trace) for each, trace in self.right if not each.seen.question.moves or trace.kind in known)

    def _waived(self) -> Iterator[str]:
        """The rules that an entry of `lacks` hides, wholly or in their main case."""
        judge, lacks = self.judge, self.judge.limits.lacks
        yield from (rule for waiver in judge.conformance.waivers if waiver.entry in lacks for rule in waiver.hides)
        if "final-position" in lacks:
            yield judge.conformance.frozen
        yield from (rule.id for rule in judge.game.book.rules.values() if not lacks.isdisjoint(rule.refusals))

    def obstacle(self, rules: Sequence[str] = ()) -> str:
        """The most common reason why questions about these rules, or about any, were not asked or did not count."""
        reasons = sum(
            (counts for rule, counts in self._obstacles.items() if rule in rules or not rules), Counter[str]()
        )
        return next((reason for reason, _ in reasons.most_common(1)), "")

    @cached_property
    def _obstacles(self) -> dict[str, Counter[str]]:
        obstacles: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for outcome in (*self.pool.withheld.values(), *self.outcomes):
            if outcome.skipped not in ("", IMPOSSIBLE) and (outcome.steps or not outcome.seen.question.moves):
                for rule in rules_tested(self.judge, outcome, self._trace(outcome)):
                    obstacles[rule][outcome.skipped] += 1
        return obstacles
