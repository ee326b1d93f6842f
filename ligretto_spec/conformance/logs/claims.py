"""What a line of a log claims, as a question with its answer, and the judge of such claims."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from ligretto_spec.conformance.clients.replies import Reply
from ligretto_spec.conformance.judge import OVER, Judge, Observation, Outcome
from ligretto_spec.conformance.plan import Plan
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import AnyConformance, Limits, Sample, conformance_of, lacking
from ligretto_spec.support.contents import Contents, Difference
from ligretto_spec.support.questions import AnyStep, Question

LATE = ("too-late", "space-taken")
"""The codes of a card or a die that another one beat to its place."""
NEEDS_ORDER = "a move that shuffles or rolls needs its result, or the position after it"
_RESULT_KEYS = ("hand", "hands", "dice")


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim(Question):
    """The question that a line answers."""

    line: int
    place: str
    unseen_since: str = ""
    """The place of the last position, if moves without one have been made since."""
    in_record: bool = False
    """A record may have been written by hand, so the orders in its moves need not look shuffled."""


class LogJudge(Judge):
    """Judges what really happened. No position is impossible, and a move may come without the position after it."""

    @cached_property
    def conformance(self) -> AnyConformance:
        usual = conformance_of(self.game)

        def guesses(rules: RuleSet, option: str, samples: Sequence[Sample]) -> Collection[Policy]:
            return list(usual.guesses(rules, option, [each for each in samples if each.got]))

        return replace(usual, absent_moves=lambda rules: (), guesses=guesses)

    @property
    def left_out(self) -> frozenset[str]:
        """The entries of `lacks`, with those that its habits stand for."""
        return self._limits.lacks

    def plan(self, question: Question, known: Sequence[AnyStep] = ()) -> Plan:
        """The step of a move, and what habits may make of it. Nothing that happened is skipped."""
        if not question.moves:
            return Plan()
        position, (move,) = question.position, question.moves
        step = self.step(position, move)
        readings = [step if each == move else self.step(position, each) for each in self.readings(position, move)]
        return Plan([step], [self._with_any_result(each) for each in readings])

    def _with_any_result(self, step: AnyStep) -> AnyStep:
        """A shuffle that was not logged is made up here, and then read off the position."""
        if step.ruling.code not in self.conformance.chance_codes:
            return step
        if any(getattr(step.move, key, None) is not None for key in _RESULT_KEYS):
            return step
        return self.step(step.before, self.game.shuffled(self.rules, step.before, step.move, Random(0)))

    def compare(self, position: Any, reply: Reply) -> tuple[Contents, list[Difference]]:
        """A line without a position claims nothing about it."""
        if reply.contents or reply.trouble:
            return super().compare(position, reply)
        return {OVER: position.over}, []

    def judged(self, seen: Observation) -> Outcome:
        """The outcome, which is not remembered. A move that the table cannot have raises `InvalidInput`."""
        return self._outcome(seen)

    def _outcome(self, seen: Observation) -> Outcome:
        outcome, contents = super()._outcome(seen), seen.reply.contents
        if seen.question.op == "winners":
            return replace(outcome, wrong=[each for each in outcome.wrong if each.place in contents])
        if not outcome.steps:
            return outcome
        step = outcome.steps[-1]
        if not outcome.wrong and isinstance(seen.question, Claim) and not seen.question.in_record:
            outcome = replace(outcome, wrong=faults) if (faults := self.shuffle_faults(step)) else outcome
        if outcome.wrong and step.ruling.code in LATE:
            outcome = replace(outcome, wrong=[each for each in outcome.wrong if each.place.name != "ruling"])
        skipped = self._excuse(outcome, step)
        return replace(outcome, skipped=skipped) if skipped else outcome

    def _excuse(self, outcome: Outcome, step: AnyStep) -> str | None:
        seen, lacks = outcome.seen, self.limits.lacks
        if not seen.reply.contents and step.move != seen.question.moves[0] and step.ruling.legal:
            is_made = (seen.reply.rulings or [{}])[0].get("legal")
            if is_made and self.conformance.shuffles(step):
                return NEEDS_ORDER
        if lacks and (code := next((each.code for each in step.rulings if each.code in lacks), None)):
            return lacking(code)
        # The other reasons not to ask a program are about hints and loading, which a log does not need.
        waivers = lacks.difference(self.conformance.storage_entries)
        if outcome.wrong and (waivers or step.ruling.plays is not None):
            return self.conformance.skip_reason(step, Limits(lacks=waivers), True)
        return None
