"""The one judge of steps: how a program's answer differs from the oracle's."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.support.conformance import (
    lacking,
)
from ligretto_spec.support.contents import Contents, Difference, contents_of, differences
from ligretto_spec.support.places import Place, places_of
from ligretto_spec.support.questions import AnyStep, Question

from . import compare
from .clients.replies import MOVES, Reply
from .plan import IMPOSSIBLE, Plan, Planner

_TOO_UNLIKELY = 1e-9
"""Cards were not shuffled if a shuffle would leave them so much like they were less often than this."""
OVER = Place("over")


@dataclass(frozen=True, slots=True, eq=False)
class Observation:
    """A question with a program's reply. It can be judged under any rules."""

    question: Question
    reply: Reply
    steps: Sequence[AnyStep] = ()
    """The oracle's, under the rules that the question was asked with. The moves' hints came from them."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """An observation, judged."""

    seen: Observation
    steps: Sequence[AnyStep] = ()
    """Of `play`, with the last move as the program is taken to have made it. Of `legal`, the disputed moves."""
    expected: Contents = field(default_factory=dict)
    wrong: Sequence[Difference] = ()
    skipped: str = ""
    """Why the answer says nothing either way."""

    @property
    def failed(self) -> bool:
        """Whether it shows a fault."""
        return bool(self.wrong) and not self.skipped

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return not (self.wrong or self.skipped)


@dataclass(frozen=True, eq=False)
class Judge(Planner):
    """Judges answers as those of a program with these rules, limits and habits."""

    @cached_property
    def _places(self) -> Any:
        return places_of(self.game)

    @cached_property
    def absent_moves(self) -> set[str]:
        """The kinds of move that are never legal under these rules."""
        return set(self.conformance.absent_moves(self.rules))

    @cached_property
    def _outcomes(self) -> dict[Observation, Outcome]:
        return {}

    def first_step(self, seen: Observation) -> AnyStep:
        """The oracle's ruling on an observation's first move."""
        known = seen.steps and seen.steps[0].rules == self.rules
        return seen.steps[0] if known else self.step(seen.question.position, seen.question.moves[0])

    def outcome(self, seen: Observation) -> Outcome:
        """What an observation comes to."""
        if seen not in self._outcomes:
            try:
                self._outcomes[seen] = self._outcome(seen)
            except InvalidInput:
                self._outcomes[seen] = Outcome(seen, skipped=IMPOSSIBLE)
        return self._outcomes[seen]

    def _outcome(self, seen: Observation) -> Outcome:
        question, reply, plan = seen.question, seen.reply, self.plan(seen.question, seen.steps)
        if plan.skipped or reply.trouble == "unsupported":
            return Outcome(seen, plan.steps, skipped=plan.skipped or reply.what)
        is_sequence_of_other_rules = len(seen.steps) > 1 and seen.steps[0] is not plan.steps[0]
        if is_sequence_of_other_rules and self.hints(seen.steps) != self.hints(plan.steps):
            return Outcome(seen, skipped=IMPOSSIBLE)
        if question.op == "play":
            return self._of_play(seen, plan)
        if reply.trouble:
            return Outcome(seen, wrong=[compare.trouble(reply)])
        if question.op == "deal":
            faults = self.conformance.deal_faults(self.rules, question, reply.contents)
            return Outcome(seen, wrong=[fault for fault in faults if fault.expected != fault.got])
        if question.op == "legal":
            return self._of_legal(seen)
        expected = compare.right_values(self.game, self.rules, question)
        return Outcome(seen, (), expected, compare.of_values(self.rules, self.limits, question, expected, reply))

    def _of_play(self, seen: Observation, plan: Plan) -> Outcome:
        reply, earlier = seen.reply, plan.steps[:-1]
        is_foreign = any(step.move.do in self.absent_moves for step in plan.steps)
        if reply.trouble and is_foreign:
            return Outcome(seen, plan.steps, skipped="neither these rules nor the program have that move")
        best: Outcome | None = None
        for step in self.with_own_shuffles(plan.readings, reply):
            expected, wrong = self.compare(step.ruling.position, reply)
            if step.move != plan.steps[-1].move and not wrong:
                wrong = self.shuffle_faults(step)
            if reply.rulings and not is_foreign:
                # A move that was translated may be refused for either move's reason.
                wrong += compare.of_rulings(
                    [*earlier, step],
                    reply.rulings,
                    exact=len(plan.readings) == 1 and plan.readings[0] is plan.steps[-1],
                )
            if best is None or len(wrong) < len(best.wrong):
                best = Outcome(seen, [*earlier, step], expected, wrong)
            if not wrong:
                break
        assert best
        return replace(best, skipped=self._waived_in_doubt(seen.question)) if best.wrong else best

    def _waived_in_doubt(self, question: Question) -> str:
        """Under other rules that the program may be following, a question can provoke a refusal that it lacks."""
        others = (replace(self, rules=rules, doubts=()) for rules in self.doubts if self.limits.lacks)
        reasons = {lacking(entry) for entry in self.limits.lacks}
        return next((reason for other in others if (reason := other.plan(question).skipped) in reasons), "")

    def shuffle_faults(self, step: AnyStep) -> list[Difference]:
        """What is wrong with an order that the program chose itself."""
        is_shuffle = step.ruling.legal and self.conformance.shuffles(step)
        return [compare.NOT_SHUFFLED] if is_shuffle and self.conformance.shuffle_odds(step) < _TOO_UNLIKELY else []

    def with_own_shuffles(self, steps: Sequence[AnyStep], reply: Reply) -> Iterator[AnyStep]:
        """After a shuffle, an answer is right if some shuffle leads to it."""
        for step in steps:
            is_whole = reply.contents.get(compare.PLAYERS) == len(step.before.players)
            if is_whole and step.ruling.legal and self.conformance.shuffles(step):
                implied = (
                    self.step(step.before, move) for move in self.conformance.implied_moves(step, reply.contents)
                )
                yield from [each for each in implied if each.ruling.legal] or [step]
            else:
                yield step

    def compare(self, position: Any, reply: Reply) -> tuple[Contents, list[Difference]]:
        """What a program should have of a position, and how its reply differs from that."""
        if position.over and "final-position" in self.limits.lacks and OVER in reply.contents:
            return {OVER: True}, differences({OVER: True}, {OVER: reply.contents[OVER]})
        expected = self.reduced(contents_of(self._places, position))
        if reply.trouble:
            return expected, [compare.trouble(reply)]
        got = self.reduced(reply.contents)
        if self.limits.probing:
            telling = {**self.conformance.telling, **self.omitted}
            got = {place: telling[place.name] for place in expected if place.name in telling} | got
        return expected, differences(expected, got)

    def reduced(self, contents: Contents) -> Contents:
        """A position without the parts that this program leaves out."""
        return self.conformance.reduce(self.rules, contents, self._limits.lacks) if self._limits.lacks else contents

    def _of_legal(self, seen: Observation) -> Outcome:
        position = seen.question.position

        def keyed(moves: Sequence[Any]) -> dict[Hashable, Any]:
            return {compare.move_key(self.game, move): move for move in moves if self.limits.has(move.do)}

        right = keyed(self.game.legal_moves(self.rules, position, seen.question.player))
        given = keyed(seen.reply.contents[MOVES])
        extra = [self.step(position, move) for key, move in given.items() if key not in right]
        extra = [step for step in extra if step.ruling.code not in self.limits.lacks]
        missing = [self.step(position, move) for key, move in right.items() if key not in given]
        return Outcome(seen, [*extra, *missing], {MOVES: frozenset(right)}, compare.of_lists(self.game, extra, missing))
