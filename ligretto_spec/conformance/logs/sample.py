"""The lines of a log that are kept as evidence: the first few of each sort, so that memory stays flat."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from ligretto_spec.conformance import blame
from ligretto_spec.conformance.clients.client import Client
from ligretto_spec.conformance.clients.hello import Hello
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.conformance.clients.program import FunctionProgram
from ligretto_spec.conformance.judge import Judge, Outcome
from ligretto_spec.conformance.pool import Pool
from ligretto_spec.conformance.traces import trace_of
from ligretto_spec.support.questions import Question

_OF_EACH_SORT = 12


class LogPool(Pool):
    """A pool whose program can be asked nothing."""

    def __init__(self, hello: Hello) -> None:
        super().__init__(Client(FunctionProgram(lambda request: {"unsupported": "it is a log"}), hello, TIMEOUT))
        self.right = self.wrong = 0
        self._sorts: Counter[Hashable] = Counter()

    def ask(self, judge: Judge, question: Question) -> None:
        """There is no answer."""

    def load(self, judge: Judge, position: Any) -> None:
        """There is no answer."""

    def add(self, judge: Judge, outcome: Outcome) -> None:
        """Count a line, and keep it unless there are enough like it."""
        self.right += outcome.passed
        self.wrong += outcome.failed
        self._sorts[sort := _sort(judge, outcome)] += 1
        if outcome.skipped:
            self.withheld.setdefault(sort, outcome)
        elif self._sorts[sort] <= _OF_EACH_SORT:
            self.observations[outcome.seen.question] = outcome.seen
        else:
            self.not_kept += 1

    def with_positions(self) -> "LogPool":
        """The part that can show what an app stores."""
        part = LogPool(self.client.hello)
        part.observations = {question: seen for question, seen in self.observations.items() if seen.reply.contents}
        return part


def _sort(judge: Judge, outcome: Outcome) -> Hashable:
    """Wrong lines of one sort are alike in all that blame looks at, so each belongs to the finding of those kept."""
    question, contents = outcome.seen.question, outcome.seen.reply.contents
    if outcome.failed:
        fault = blame.fault_of(judge, outcome)
        suspects, source = tuple(fault.suspects), judge.conformance.source(fault.trace.step) if fault.trace.step else ""
        places = frozenset((each.place.name, each.rule) for each in outcome.wrong)
        return fault.trace.population, fault.trace.premises, fault.symptom, suspects, source, places
    trace = trace_of(judge, question, outcome.steps)
    is_as_sent = not question.moves or outcome.steps[-1].move == question.moves[0]
    has_winners = question.op == "winners" and any(outcome.expected.values())
    return trace.population, trace.premises, outcome.skipped, bool(contents), is_as_sent, has_winners
