"""The tests of shuffles and of leaks, as part of a report."""

from collections.abc import Sequence
from dataclasses import replace

from ligretto_spec.conformance import leaks, shuffles
from ligretto_spec.conformance.audit import Audit, Flaw
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.pool import Pool
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.support.questions import Question

from .accepted import Entry
from .failure import Failure
from .report import Report
from .settings import Settings
from .verdict import Evidence


def is_audit(case: Question) -> bool:
    """Whether a saved case stands for one of these tests, rather than for one answer."""
    return case.op == "view" or bool(case.sample)


def audited_report(evidence: Evidence) -> Report:
    """Run both tests, and report on them along with all other answers."""
    settings = evidence.settings
    audits = _audits(evidence.pool, evidence.judge, settings)
    report = replace(evidence, flawed=frozenset(flaw.rule for audit in audits for flaw in audit.flaws)).report()
    if report.verdict == "could-not-run" and not report.unloadable and any(audit.answers for audit in audits):
        # Its first note says that nothing could be checked.
        report = replace(report, verdict="conforms", notes=report.notes[1:])
    for audit in audits:
        report = with_audit(report, evidence.judge, audit, settings.accepted)
    return report


def _audits(pool: Pool, judge: Judge, settings: Settings) -> list[Audit]:
    if not settings.cases:
        samples = [shuffles.sample_for(judge, settings.seed, settings.effort)]
        views = leaks.questions_for(judge, settings.seed, settings.effort)
    else:
        samples = [case for case in settings.cases if case.sample][:1]
        views = (case for case in settings.cases if case.op == "view")
    unasked = Audit(not_checked={judge.conformance.dealing.rule: "the shuffle is not among the cases"})
    return [shuffles.audit(pool, judge, samples[0]) if samples else unasked, leaks.audit(pool, judge, views)]


def with_audit(report: Report, judge: Judge, audit: Audit, entries: Sequence[Entry]) -> Report:
    """The report with a test's findings, and without the passes that it could not confirm."""
    new = [_failure(judge, flaw) for flaw in audit.flaws if not _is_accepted(flaw, entries)]
    accepted = [_failure(judge, flaw) for flaw in audit.flaws if _is_accepted(flaw, entries)]
    flawed = {flaw.rule for flaw in audit.flaws}
    reasons = {rule: why for rule, why in audit.not_checked.items() if rule in report.passed or why == "waived"}
    reasons = {**report.not_checked, **reasons}
    failing = flawed | {failure.rule for failure in (*report.failures, *report.accepted)}
    order, withdrawn = list(judge.game.book.rules), flawed | reasons.keys()
    return replace(
        report,
        verdict="fails" if new and report.verdict == "conforms" else report.verdict,
        failures=tuple(sorted((*report.failures, *new), key=lambda failure: order.index(failure.rule))),
        accepted=tuple(sorted((*report.accepted, *accepted), key=lambda failure: order.index(failure.rule))),
        passed=tuple(rule for rule in report.passed if rule not in withdrawn),
        mended=tuple(rule for rule in report.mended if rule not in withdrawn),
        not_checked={rule: reasons[rule] for rule in order if rule in reasons and rule not in failing},
        questions=report.questions + audit.answers,
    )


def _is_accepted(flaw: Flaw, entries: Sequence[Entry]) -> bool:
    return any(each.rule == flaw.rule and (not each.cause or flaw.is_covered_by(each.cause)) for each in entries)


def _failure(judge: Judge, flaw: Flaw) -> Failure:
    return Failure(
        rule=flaw.rule,
        cause=flaw.cause,
        request=flaw.request,
        expected=answer(judge.rules, flaw.request),
        got=flaw.reply.to_json(),
        differences=flaw.differences,
    )
