"""The one judge of steps: whether a program may be asked a question, and how its answer differs from the oracle's."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import (
    AnyConformance,
    Habit,
    Limits,
    MoveHabit,
    StorageHabit,
    conformance_of,
    lacking,
)
from ligretto_spec.support.contents import Contents, Difference, contents_of, differences
from ligretto_spec.support.places import Place, places_of
from ligretto_spec.support.questions import AnyStep, Question, Step

from . import compare
from .clients.replies import MOVES, Reply

IMPOSSIBLE = "these rules never lead to such a position"
_AMBIGUOUS = "the program chooses what an earlier move does"
_TOO_UNLIKELY = 1e-9
"""Cards were not shuffled if a shuffle would leave them so much like they were less often than this."""
OVER = Place("over")


@dataclass(frozen=True, slots=True, eq=False)
class Observation:
    """A question with a program's reply. It does not depend on any rules."""

    question: Question
    reply: Reply
    hints: tuple[Data, ...] = ()
    """Those that were sent with several moves. Under other rules the earlier moves can make them untrue."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What the oracle makes of a question, before any program is asked."""

    steps: Sequence[AnyStep] = ()
    """Of `play`: one for each move, as far as they may be asked."""
    readings: Sequence[AnyStep] = ()
    """What the last move may become under the program's habits."""
    skipped: str = ""
    """Why the program may not be asked it."""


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
class Judge:
    """Judges answers as those of a program with these rules, limits and habits."""

    rules: RuleSet
    limits: Limits = field(default_factory=Limits)
    habits: tuple[Habit, ...] = ()
    possible_habits: tuple[Habit, ...] = ()
    """Habits of translating moves that the program may or may not have, so that either answer is right."""
    doubts: tuple[RuleSet, ...] = ()
    """Other rule sets that it may be following. A position must be possible under each."""

    @cached_property
    def game(self) -> Any:
        return registry.game_of(self.rules)

    @cached_property
    def conformance(self) -> AnyConformance:
        return conformance_of(self.game)

    @cached_property
    def _places(self) -> Any:
        return places_of(self.game)

    @cached_property
    def _limits(self) -> Limits:
        """The limits, with an entry of `lacks` for each storage habit."""
        entries = {habit.entry for habit in self.habits if isinstance(habit, StorageHabit)}
        return replace(self.limits, lacks=self.limits.lacks | entries)

    @cached_property
    def _tests_of_positions(self) -> list[Callable[[Any], bool]]:
        return list(dict.fromkeys(map(self.conformance.is_possible, (self.rules, *self.doubts))))

    @cached_property
    def _translations(self) -> list[tuple[MoveHabit[Any, Any, Any], bool]]:
        known = (habit for habit in self.conformance.habits if isinstance(habit, MoveHabit))
        return [(habit, habit in self.habits) for habit in known if habit in self.habits + self.possible_habits]

    @cached_property
    def _absent_moves(self) -> set[str]:
        return set(self.conformance.absent_moves(self.rules))

    @cached_property
    def _outcomes(self) -> dict[Observation, Outcome]:
        return {}

    def is_possible(self, position: Any) -> bool:
        """Whether the rules can lead to a position."""
        return self._tests_of_positions[0](position)

    def step(self, position: Any, move: Any) -> AnyStep:
        """The oracle's ruling on one move."""
        return Step(self.rules, position, move, self.game.judge(self.rules, position, move))

    def readings(self, position: Any, move: Any) -> list[Any]:
        """The moves that the program may make when it is sent this one."""
        moves = [move]
        for habit, is_certain in self._translations:
            translated = [other for each in moves for other in habit.translate(self.rules, position, each) or (each,)]
            moves = translated if is_certain else [*moves, *(each for each in translated if each not in moves)]
        return moves

    def plan(self, question: Question) -> Plan:
        """The steps of a question, and whether the program may be asked it."""
        try:
            return self._plan(question)
        except InvalidInput:
            return Plan(skipped=IMPOSSIBLE)

    def _plan(self, question: Question) -> Plan:
        skipped = self._skip_reason(question)
        if skipped == IMPOSSIBLE:
            return Plan(skipped=skipped)
        steps: list[AnyStep] = []
        readings: list[AnyStep] = []
        position = question.position
        for count, move in enumerate(question.moves, start=1):
            steps.append(step := self.step(position, move))
            readings = [step if each == move else self.step(position, each) for each in self.readings(position, move)]
            for each in (step, *(reading for reading in readings if reading is not step)):
                skipped = skipped or self.step_skip_reason(each, count == len(question.moves))
            if count < len(question.moves) and readings != [step]:
                skipped = skipped or _AMBIGUOUS
            if skipped:
                break
            position = step.ruling.position
        return Plan(steps, readings, skipped or "")

    def _skip_reason(self, question: Question) -> str | None:
        limits, position = self._limits, question.position
        # A program can surely hold a position of its own game, so doubts about its rules do not matter.
        tests = self._tests_of_positions[: 1 if question.is_live else None]
        if position is not None and not all(is_possible(position) for is_possible in tests):
            return IMPOSSIBLE
        if not (question.is_live or limits.asks(question.op)):
            is_unreached = question.op == "play" and "move" in limits.ops
            return "it did not come up in the live games" if is_unreached else f'the program has no op "{question.op}"'
        if question.table_size and question.table_size not in self.game.seats(self.rules):
            return IMPOSSIBLE
        if limits.players and question.table_size and question.table_size not in limits.players:
            return f"the program has no table of {question.table_size}"
        if question.op == "stuck" and position.over:
            return IMPOSSIBLE
        if question.op == "fits":
            refusal = self.game.wire.misfit(self.rules, question.card, question.top)
            return lacking(refusal.code) if refusal and refusal.code in limits.lacks else None
        return self.conformance.question_skip_reason(self.rules, question, limits)

    def step_skip_reason(self, step: AnyStep, is_last: bool) -> str | None:
        """Why the program may not be asked about a step."""
        if not self.limits.has(step.move.do):
            return f'the program has no move "{step.move.do}"'
        for ruling in step.rulings:
            if ruling.code in self.limits.lacks:
                return lacking(ruling.code)
            if ruling.code in self.conformance.chance_codes:
                return IMPOSSIBLE
        if not is_last and step.ruling.legal and self.conformance.shuffles(step):
            return _AMBIGUOUS
        return self.conformance.skip_reason(step, self._limits, is_last)

    def hints(self, steps: Sequence[AnyStep]) -> tuple[Data, ...]:
        """The hints of each move, true just before it is made."""
        return tuple(self.conformance.hints(step.before, step.move) for step in steps)

    def outcome(self, seen: Observation) -> Outcome:
        """What an observation comes to."""
        if seen not in self._outcomes:
            try:
                self._outcomes[seen] = self._outcome(seen)
            except InvalidInput:
                self._outcomes[seen] = Outcome(seen, skipped=IMPOSSIBLE)
        return self._outcomes[seen]

    def _outcome(self, seen: Observation) -> Outcome:
        question, reply, plan = seen.question, seen.reply, self.plan(seen.question)
        if plan.skipped or reply.trouble == "unsupported":
            return Outcome(seen, plan.steps, skipped=plan.skipped or reply.what)
        if seen.hints and seen.hints != self.hints(plan.steps):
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
        is_foreign = any(step.move.do in self._absent_moves for step in plan.steps)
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
            telling = self.conformance.telling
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
