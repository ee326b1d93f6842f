"""What the oracle makes of a question, and whether a program may be asked it."""

from collections.abc import Callable, Mapping, Sequence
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
from ligretto_spec.support.questions import AnyStep, Question, Step

IMPOSSIBLE = "these rules never lead to such a position"
_AMBIGUOUS = "the program chooses what an earlier move does"


@dataclass(frozen=True, slots=True)
class Plan:
    """What the oracle makes of a question, before any program is asked."""

    steps: Sequence[AnyStep] = ()
    """Of `play`: one for each move, as far as they may be asked."""
    readings: Sequence[AnyStep] = ()
    """What the last move may become under the program's habits."""
    skipped: str = ""
    """Why the program may not be asked it."""


@dataclass(frozen=True, eq=False)
class Planner:
    """Plans questions for a program with these rules, limits and habits."""

    rules: RuleSet
    limits: Limits = field(default_factory=Limits)
    habits: tuple[Habit, ...] = ()
    possible_habits: tuple[Habit, ...] = ()
    """Habits of translating moves that the program may or may not have, so that either answer is right."""
    doubts: tuple[RuleSet, ...] = ()
    """Other rule sets that it may be following. A position must be possible under each."""
    omitted: Mapping[str, object] = field(default_factory=dict)
    """The optional values that it sends at times, each with what it means by leaving it out."""

    @cached_property
    def game(self) -> Any:
        return registry.game_of(self.rules)

    @cached_property
    def conformance(self) -> AnyConformance:
        return conformance_of(self.game)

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
            if len(moves) == 1 and not habit.translate(self.rules, position, moves[0]):
                continue
            translated = [other for each in moves for other in habit.translate(self.rules, position, each) or (each,)]
            moves = translated if is_certain else [*moves, *(each for each in translated if each not in moves)]
        return moves

    def plan(self, question: Question, known: Sequence[AnyStep] = ()) -> Plan:
        """The steps of a question, and whether the program may be asked it. `known` steps may save work."""
        try:
            return self._plan(question, known if known and known[0].rules == self.rules else ())
        except InvalidInput:
            return Plan(skipped=IMPOSSIBLE)

    def _plan(self, question: Question, known: Sequence[AnyStep]) -> Plan:
        skipped = self._skip_reason(question)
        if skipped == IMPOSSIBLE:
            return Plan(skipped=skipped)
        steps: list[AnyStep] = []
        readings: list[AnyStep] = []
        position = question.position
        for index, move in enumerate(question.moves):
            is_last = index + 1 == len(question.moves)
            steps.append(step := known[index] if known else self.step(position, move))
            readings = [step if each == move else self.step(position, each) for each in self.readings(position, move)]
            skipped = skipped or self.step_skip_reason(step, is_last)
            for reading in readings:
                if reading is not step:
                    skipped = skipped or self._reading_skip_reason(reading, is_last) or ("" if is_last else _AMBIGUOUS)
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
            return f'the program has no op "{question.op}"'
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
        return self._reading_skip_reason(step, is_last)

    def _reading_skip_reason(self, step: AnyStep, is_last: bool) -> str | None:
        """A habit may make a kind of move that cannot be sent, as when the one button is listed as `flip`."""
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
