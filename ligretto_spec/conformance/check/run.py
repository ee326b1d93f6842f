"""One run of `check`: choose the rules, ask, and report."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ligretto_spec.conformance.asking.generate import table_sizes
from ligretto_spec.conformance.inference.infer import Detective, Inference
from ligretto_spec.conformance.programs.examiner import CouldNotRun, Examiner, Subject, examining
from ligretto_spec.conformance.programs.process import TIMEOUT
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.settings import write_settings
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet

from .advice import hello_line
from .excuses import house_rules
from .findings import Finding, findings
from .ledger import Ledger
from .report import Failure, Origin, Report

_MOST_EFFORT = 10_000
_MOST_ASKED_AFRESH = 3
_LOG_LINES = 12


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What to check, and how hard."""

    rules: RuleSet | None = None
    change: Callable[[RuleSet], RuleSet] | None = None
    """Without `rules`: changes to make to the program's claim, or else to its game's defaults."""
    identifying: bool = False
    """Whether to go by its answers alone. `rules` are then only where the search starts."""
    cases: Sequence[Data] = ()
    """Ask just these."""
    seed: int = 0
    effort: float = 1
    accepted: Collection[str] = ()
    timeout: float = TIMEOUT
    kinds: Sequence[type[Policy]] = ()
    progress: Callable[[int, int | None], None] = lambda done, total: None


def run(subject: Subject, plan: Plan) -> tuple[Report, Inference]:
    """Check a program. Whatever it does, there is a report, and what was taken to be its rules."""
    if not (math.isfinite(plan.effort) and 0 < plan.effort <= _MOST_EFFORT):
        raise InvalidInput(f"effort: expected more than 0 and at most {_MOST_EFFORT:,}, not {plan.effort}.")
    rules = plan.rules or registry.default_rules()
    try:
        with examining(subject, rules.game, plan.timeout) as examiner:
            inference, origin = _rules(examiner, plan)
            return _checked(examiner, plan, inference, origin), inference
    except CouldNotRun as problem:
        notes = (str(problem), *log_lines(problem.log))
        return Report(verdict="could-not-run", rules=rules, notes=notes), Inference(rules=rules)


def log_lines(log: str) -> list[str]:
    """The end of a program's standard error, safe to print."""
    return [f"stderr: {printable(line[-300:])}" for line in log.split("\n") if line.strip()][-_LOG_LINES:]


def _checked(examiner: Examiner, plan: Plan, inference: Inference, origin: Origin) -> Report:
    rules, greeting = inference.rules, examiner.greeting
    if not table_sizes(rules, examiner.hello):
        raise CouldNotRun('The program has no size of table that the rules have. Mend "players" in its hello.')
    examiner.doubts, examiner.sends_rules = inference.doubts, greeting.configurable and origin != "identified"
    ledger = Ledger(examiner, rules)
    if plan.cases:
        ledger.ask_each(plan.cases)
    else:
        ledger.ask_all(plan.seed, plan.effort, plan.progress)
    notes = [*greeting.notes, *["The run stopped early, as the program kept crashing or hanging."] * examiner.exhausted]
    found = findings(examiner, ledger.failed, shrinking=not plan.cases)
    # A program that obeys the rules that it is sent has no house rules of its own.
    may_differ = origin != "identified" and not examiner.sends_rules and not plan.cases
    rivals = house_rules(ledger, found, plan.seed, plan.kinds) if may_differ else {}
    failures = [_failure(ledger, finding, rivals.get(finding.rule, rules)) for finding in found]
    notes += () if plan.cases else _unrepeatable(examiner, found)
    new = tuple(failure for failure in failures if failure.rule not in plan.accepted)
    failed = {failure.rule for failure in failures}
    passed = tuple(rule for rule in examiner.game.book.rules if ledger.passes[rule] and rule not in failed)
    if not ledger.answered:
        notes.append(f"Nothing could be checked: {_obstacle(ledger, list(ledger.obstacles), 'no question suits it')}.")
    return Report(
        verdict="fails" if new else "conforms" if ledger.answered else "could-not-run",
        rules=rules,
        rules_from=origin,
        program=greeting.name,
        undetermined=inference.undetermined,
        failures=new,
        accepted=tuple(failure for failure in failures if failure.rule in plan.accepted),
        mended=() if plan.cases else tuple(rule for rule in passed if rule in plan.accepted),
        passed=passed,
        not_checked=_not_checked(ledger, {*passed, *failed}, "not among the cases" if plan.cases else ""),
        questions=ledger.answered,
        notes=tuple(notes),
    )


def _unrepeatable(examiner: Examiner, found: Sequence[Finding]) -> list[str]:
    return [
        f"{finding.rule}: the program answers this rightly when it is started afresh. "
        "So the fault turns on earlier requests or on chance, and the saved case may not show it."
        for finding in found[:_MOST_ASKED_AFRESH]
        if examiner.passes_afresh(finding.outcome)
    ]


def _rules(examiner: Examiner, plan: Plan) -> tuple[Inference, Origin]:
    game, claim = examiner.game, examiner.greeting.claim
    if plan.rules and plan.rules.game != game.name:
        raise CouldNotRun(f"The program plays {game.title}, but the rules are of {registry.game_of(plan.rules).title}.")
    if plan.identifying or not (plan.rules or plan.change or claim is not None):
        return Detective(examiner, plan.seed, plan.kinds).identify(plan.rules), "identified"
    if plan.rules:
        return Inference(rules=plan.rules), "given"
    rules = registry.default_rules(game.name) if claim is None else _claimed(examiner, plan)
    return (Inference(rules=plan.change(rules)), "given") if plan.change else (Inference(rules=rules), "claimed")


def _claimed(examiner: Examiner, plan: Plan) -> RuleSet:
    try:
        with error_context("The program's hello claims rules that cannot be used"):
            rules = registry.reader(plan.kinds, examiner.game.name).read(examiner.greeting.claim, None)
            if rules.game != examiner.game.name:
                raise InvalidInput(f'they are rules of {rules.game}. Add "game": "{rules.game}" to the hello.')
    except InvalidInput as error:
        raise CouldNotRun(" ".join(str(error).split())) from None
    return rules


def _failure(ledger: Ledger, finding: Finding, rival: RuleSet) -> Failure:
    outcome, reply = finding.outcome, finding.outcome.reply
    differences = [(each.part, each.expected, each.got) for each in outcome.wrong]
    return Failure(
        rule=finding.rule,
        request=outcome.sent,
        expected=outcome.trial.expected,
        got=reply.got if reply.trouble in (None, "error") else {str(reply.trouble): reply.what, "stderr": reply.log},
        differences=tuple(differences or [("answer", "an answer", reply.what)]),
        house_rule=tuple(write_settings(ledger.rules, rival)),
        hello=hello_line(ledger, finding),
    )


def _not_checked(ledger: Ledger, checked: set[str], otherwise: str) -> dict[str, str]:
    otherwise = otherwise or "these rules never bring it into play"
    return {
        rule.id: _obstacle(ledger, [rule.id], otherwise) if rule.checkable else "no program can be asked about it"
        for rule in ledger.examiner.game.book.rules.values()
        if rule.id not in checked
    }


def _obstacle(ledger: Ledger, rules: Sequence[str], otherwise: str) -> str:
    counted = [(count, why) for rule in rules for why, count in ledger.obstacles[rule].items()]
    return max(counted, default=(0, otherwise))[1]
