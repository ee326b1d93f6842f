"""Which rules had a say in an answer: the engine's own steps, and the premises that a game adds to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeAlias

from ligretto_spec.support.conformance import COULD_BE, Premise
from ligretto_spec.support.questions import AnyStep, Question

from .judge import Judge, Outcome

Population: TypeAlias = tuple[str, str | None]


@dataclass(frozen=True, slots=True)
class Trace:
    """One decision of the oracle."""

    kind: str
    """The kind of move, or the op if it is not about a move."""
    rule: str
    """The rule that refuses it, or else the first that it applies."""
    code: str | None
    premises: tuple[Premise, ...]
    step: AnyStep | None = None

    @property
    def population(self) -> Population:
        """Equal for decisions that are alike enough to compare: which of them fail tells the rule at fault."""
        return self.kind, self.rule if self.code else None

    @property
    def move(self) -> str:
        """The kind, where the question whether a card fits counts as a play."""
        return "play" if self.kind == "fits" else self.kind

    @property
    def is_of_the_table(self) -> bool:
        """Whether it is about a race or a remedy, which no one player makes."""
        return bool(self.step and not hasattr(self.step.move, "player"))


def trace_step(judge: Judge, step: AnyStep) -> Trace:
    """The trace of a move."""
    if step.ruling.code in judge.conformance.chance_codes:
        step = judge.step(step.before, judge.game.shuffled(judge.rules, step.before, step.move, Random(0)))
    ruling = step.ruling
    premises = dict.fromkeys([*map(Premise, ruling.steps), *judge.conformance.premises(step)])
    return Trace(step.move.do, ruling.steps[0], ruling.code, tuple(premises), step)


def trace_question(judge: Judge, question: Question) -> Trace:
    """The trace of a question that has no moves. Whether a table is stuck is whether its remedy is legal."""
    conformance, rules = judge.conformance, judge.conformance.op_rules[question.op]
    if question.op == "stuck" and conformance.remedy is not None:
        trace = trace_step(judge, judge.step(question.position, conformance.remedy))
        deciding = (trace.rule, *judge.game.book.rules[trace.rule].rests_on)
        premises = tuple(premise for premise in trace.premises if premise.rule in deciding)
        # Some rules allow the remedy to a table that is not stuck.
        code = trace.code or (None if judge.game.is_stuck(judge.rules, question.position) else "not-stuck")
        return Trace(trace.kind, trace.rule, code, premises, trace.step)
    if question.op == "fits":
        refusal = judge.game.wire.misfit(judge.rules, question.card, question.top)
        own = tuple(conformance.fit_premises(judge.rules, question.card, question.top)) or (Premise(rules[0]),)
        if refusal:
            return Trace(
                "fits", refusal.rule, refusal.code, (Premise(refusal.rule), *(each for each in own if each.case))
            )
        return Trace("fits", own[0].rule, None, own)
    return Trace(question.op, rules[0], None, tuple(map(Premise, rules)))


def trace_of(judge: Judge, question: Question, steps: Sequence[AnyStep]) -> Trace:
    """The trace of a question's last move, of the first move that a list disputes, or of its op."""
    if not steps:
        return trace_question(judge, question)
    trace = trace_step(judge, steps[0 if question.op == "legal" else -1])
    # A step of a live game can be a special case because of the moves before it.
    history: tuple[Premise, ...] = getattr(question, "history", ())
    return replace(trace, premises=history + trace.premises) if history else trace


def rules_tested(judge: Judge, outcome: Outcome, trace: Trace) -> Iterator[str]:
    """The rules that a right answer bears out, the one that decides it first."""
    yield trace.rule
    yield from (premise.rule for premise in trace.premises if premise.case != COULD_BE)
    if outcome.seen.question.op == "play":
        yield from (rule for step in outcome.steps[:-1] for rule in step.ruling.steps)
        yield judge.conformance.conservation
