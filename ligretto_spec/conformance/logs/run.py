"""One check of a log: choose the rules, read it, and report."""

from collections.abc import Iterator
from dataclasses import replace

from ligretto_spec.conformance.audit import Audit
from ligretto_spec.conformance.check import witness
from ligretto_spec.conformance.check.audits import with_audit
from ligretto_spec.conformance.check.failure import Failure
from ligretto_spec.conformance.check.report import Origin, Report
from ligretto_spec.conformance.check.results import Results
from ligretto_spec.conformance.check.settings import Settings, choose_rules
from ligretto_spec.conformance.check.verdict import Evidence
from ligretto_spec.conformance.clients.client import CouldNotRun
from ligretto_spec.conformance.clients.hello import Hello, read_hello
from ligretto_spec.conformance.compare import NOT_SHUFFLED
from ligretto_spec.conformance.deviations import closest
from ligretto_spec.conformance.findings import Finding
from ligretto_spec.conformance.identify import Identity, identity_of
from ligretto_spec.conformance.infer import Inference
from ligretto_spec.conformance.own_kinds import check_own_kinds
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import OPS
from ligretto_spec.protocol.writing import write_rules, write_ruling
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.support.drawing import ruling_words

from .claims import Claim
from .fit import Fitting
from .source import Log

_NOT_IN_THE_LOG = "not in the log"


def check_opened(log: Log, settings: Settings) -> Report:
    """The report on a log. A malformed line raises `InvalidInput`."""
    with error_context(log.name):
        return _report(log, _hello(log, settings), settings)


def identify_opened(log: Log, settings: Settings) -> Identity:
    """The rules that explain a log best, and every preset that explains all of it."""
    with error_context(log.name):
        hello, settings = _hello(log, settings), replace(settings, identifying=True)
        return replace(identity_of(_report(log, hello, settings)), presets=Fitting(log, hello, settings).presets())


def _hello(log: Log, settings: Settings) -> Hello:
    said = log.hello()
    if log.record and ("rules" in log.record.data or not settings.rules):
        rules = log.record.rules(registry.reader(settings.kinds))
        said = {"game": rules.game, "rules": write_rules(rules) | ({"name": rules.name} if rules.name else {})}
    # A log shows what it shows, so the limits of an adapter's hello do not apply.
    kept: Data = {key: said[key] for key in ("protocol", "game", "name", "rules", "lacks", "habits") if key in said}
    with error_context("the first line"):
        hello = read_hello({**kept, "ops": list(OPS)}, (settings.rules or registry.default_rules()).game)
    limits = replace(hello.limits, moves=frozenset(hello.game.wire.move_shapes))
    return replace(hello, limits=limits, name=hello.name or log.name or "the log")


def _report(log: Log, hello: Hello, settings: Settings) -> Report:
    origin: Origin
    try:
        rules, origin = choose_rules(hello, settings)
    except CouldNotRun as problem:
        raise InvalidInput(str(problem).replace("The program", "The log")) from None
    check_own_kinds(rules)
    fitting = Fitting(log, hello, settings)
    if origin == "identified":
        walk, inference = fitting.identify()
        walk = fitting.walk(inference.rules)  # The notes are those of the last reading.
    else:
        walk, inference = fitting.walk(rules), Inference(rules=rules, preset=closest(rules))
    notes = tuple(walk.notes())
    if not walk.pool.observations:
        why = "Nothing could be checked: the log has no deal, and no move, scores or winners that can be judged."
        form = 'A log has one whole JSON object on each line, such as {"position": ...} or {"move": ...}.'
        return Report(verdict="could-not-run", rules=rules, notes=(why, *notes, form))
    report = _LogEvidence(
        pool=walk.pool,
        judge=walk.judge,
        settings=settings,
        origin=origin,
        inference=inference,
        search=fitting.search(walk),
        asking=False,
        unseen=_NOT_IN_THE_LOG,
    ).report()
    shuffle = Audit(not_checked={walk.judge.conformance.dealing.rule: "a log does not test the shuffle"})
    return with_audit(replace(report, notes=(*report.notes, *notes)), walk.judge, shuffle, settings.accepted)


class _LogEvidence(Evidence):
    """Shows each finding at its first line."""

    def _failures(
        self, results: Results, new: list[Finding], accepted: list[Finding]
    ) -> tuple[list[Failure], list[str]]:
        first_new = sorted(map(self._first, new), key=lambda pair: pair[0].line)
        shown = [*first_new, *map(self._first, accepted)]
        return [failure for _, failure in shown], [note for claim, _ in first_new for note in _notes_on(claim)]

    def _first(self, finding: Finding) -> tuple[Claim, Failure]:
        faults = {fault.outcome.seen.question: fault for fault in finding.faults}
        claim = min((each for each in faults if isinstance(each, Claim)), key=lambda each: each.line)
        outcome = faults[claim].outcome
        failure = replace(witness.failure_of(self.pool, self.judge, finding, faults[claim]), line=claim.line)
        if rulings := outcome.seen.reply.rulings:
            failure = replace(failure, got={**failure.got, "rulings": list(rulings)})
            if not outcome.seen.reply.contents and NOT_SHUFFLED not in outcome.wrong:
                got = "the move was made" if rulings[0]["legal"] else "the move was refused"
                got = "the record has this illegal move" if claim.in_record else got
                failure = replace(
                    failure, differences=(("move", ruling_words(write_ruling(outcome.steps[-1].ruling)), got),)
                )
        return claim, failure


def _notes_on(claim: Claim) -> Iterator[str]:
    if claim.place != f"line {claim.line}":
        yield f"In this record, line {claim.line} stands for {claim.place}."
    if claim.unseen_since and claim.position is not None:
        yield (
            f"The cause of the failure at {claim.place} may lie earlier: there is no position since "
            f"{claim.unseen_since}. With a position after each move, a bug is found at its own line."
        )
