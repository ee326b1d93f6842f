"""The line of `hello` that would explain a finding.

Almost any question can be kept from being asked, so a line is only offered where the program's other answers agree
that it leaves the thing out. Otherwise the advice would hide a bug.
"""

from collections.abc import Iterator
from dataclasses import replace

from ligretto_spec.conformance.asking.compare import MALFORMED
from ligretto_spec.conformance.asking.trials import objection, rules_tested, table_size
from ligretto_spec.conformance.programs.examiner import Outcome
from ligretto_spec.conformance.programs.hello import allowances
from ligretto_spec.protocol.data import Data
from ligretto_spec.support.conformance import conformance_of

from .findings import Finding
from .ledger import Ledger

_HABITUAL = 0.1
"""The share of a rule's questions that must fail for an allowance. Not all of them turn on it."""
_USUAL = 0.5
"""The share that must fail of questions that all turn on the entry."""
_OTHERS_TRIED = 50


def hello_line(ledger: Ledger, finding: Finding) -> Data:
    """One key of `hello` with its new value, or nothing."""
    if any(each.part == MALFORMED for each in finding.outcome.wrong) or not ledger.passed:
        return {}
    lines = (line for advice in (_moves, _players, _piles, _lacks) for line in advice(ledger, finding))
    return next(lines, {})


def _moves(ledger: Ledger, finding: Finding) -> Iterator[Data]:
    """The moves that the program has answered, if it never answered this one."""
    answered = [each for each in (*ledger.passed, *ledger.failed) if not each.reply.trouble]
    known = {do for each in answered for do in _dos(each)}
    if finding.outcome.reply.trouble and known and not known.issuperset(_dos(finding.outcome)):
        yield {"moves": [do for do in ledger.examiner.game.wire.move_shapes if do in known]}


def _dos(outcome: Outcome) -> list[str]:
    return [move["do"] for move in outcome.sent.get("moves", ())]


def _players(ledger: Ledger, finding: Finding) -> Iterator[Data]:
    """The sizes of table that pass, if this question's op never passes at its size."""
    op = finding.outcome.sent["op"]
    sizes = [size for each in ledger.passed if each.sent["op"] == op and (size := table_size(each.sent))]
    if sizes and finding.outcome.reply.trouble and table_size(finding.outcome.sent) > max(sizes):
        yield {"players": [min(sizes), max(sizes)]}


def _piles(ledger: Ledger, finding: Finding) -> Iterator[Data]:
    """The most centre piles that pass, if every failure has more."""
    most = max(len(each.trial.expected.get("position", {}).get("centre", ())) for each in ledger.passed)
    limited = replace(ledger.examiner.hello, piles=most)
    if most and all(objection(replace(each.trial, hello=limited)) for each in (finding.outcome, *finding.members)):
        yield {"piles": most}


def _lacks(ledger: Ledger, finding: Finding) -> Iterator[Data]:
    """The refusal that the program does not make; else an allowance under which its answer is right."""
    hello, outcome = ledger.examiner.hello, finding.outcome
    code = _code(outcome)
    failed, passed = (sum(_code(each) == code for each in outcomes) for outcomes in (ledger.failed, ledger.passed))
    refusals = [code] if code and _is_habit(failed, passed, _USUAL) and not _blames_the_penalty(finding) else []
    tolerated = [each for each in allowances(ledger.examiner.game) if _is_lacked(ledger, finding, each)]
    # An allowance that also mends legal moves is the cause, and the refusal only one more place where it shows.
    legal = [each for each in ledger.failed if not _code(each)][:_OTHERS_TRIED]
    causes = [entry for entry in tolerated if any(_passes(ledger, each, entry) for each in legal)]
    yield from ({"lacks": [*sorted(hello.lacks), entry]} for entry in (*causes, *refusals, *tolerated))


def _is_lacked(ledger: Ledger, finding: Finding, allowance: str) -> bool:
    if not _passes(ledger, finding.outcome, allowance):
        return False
    if rule := conformance_of(ledger.examiner.game).touchstones.get(allowance):
        return _is_habit(sum(rule in rules_tested(each.trial) for each in ledger.failed), ledger.passes[rule], _USUAL)
    return _is_habit(len(finding.members), ledger.passes[finding.rule], _HABITUAL)


def _blames_the_penalty(finding: Finding) -> bool:
    """The program then does refuse the move, and goes wrong in what follows."""
    rulings = finding.outcome.trial.expected.get("rulings")
    return bool(rulings and not finding.outcome.reply.trouble and finding.rule in rulings[-1]["steps"][1:])


def _code(outcome: Outcome) -> str | None:
    expected = outcome.trial.expected
    code: str | None = expected.get("rulings", [expected])[-1].get("code")
    return code


def _is_habit(failed: int, passed: int, share: float) -> bool:
    return failed >= share * (failed + passed)


def _passes(ledger: Ledger, outcome: Outcome, entry: str) -> bool:
    hello = replace(outcome.trial.hello, lacks=outcome.trial.hello.lacks | {entry})
    return ledger.examiner.judged(replace(outcome.trial, hello=hello), outcome.sent, outcome.reply).passed
