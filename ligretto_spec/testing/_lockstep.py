"""A state machine that makes the same moves in a user's engine and in the oracle."""

import json
import traceback
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from ligretto_spec.conformance import blame, generate
from ligretto_spec.conformance.clients.replies import Reply
from ligretto_spec.conformance.judge import Judge, Observation, Outcome
from ligretto_spec.conformance.shrink import shrink
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.values import choose
from ligretto_spec.spec.core.errors import counted, error_context
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Limits, conformance_of
from ligretto_spec.support.questions import Question, playing

from ._given import loaded
from ._same import drawn, reply_of
from ._tables import any_moves, legal_moves, positions

Engine = TypeVar("Engine")

_CORNERS = 30
"""How many of `check`'s questions come before each game."""
_LONGEST_CORNER = 3


class _Pair:
    """A user's engine, and the position that it should have."""

    def __init__(self, judge: Judge, load: Callable[[Any], Any], step: Callable[[Any, Any], object]) -> None:
        self.judge, self._load, self._step = judge, load, step
        self.position: Any = None
        self._engine: object = None
        self._moves_made = 0

    def start(self, position: object) -> None:
        """Go on from this position. The engine loads it before its next move."""
        self.position, self._moves_made = position, 0

    def make(self, move: object) -> Outcome:
        """Make a move on both sides, unless no engine can be expected to know it."""
        judge, question = self.judge, playing(self.position, move)
        if skipped := judge.plan(question).skipped:
            return Outcome(Observation(question, Reply()), skipped=skipped)
        outcome = judge.outcome(Observation(question, self._reply(question)))
        if outcome.passed:
            step = judge.step(self.position, move)
            self.position, self._moves_made = step.ruling.position, self._moves_made + 1
            if outcome.steps[-1].ruling.position != self.position:
                # The engine shuffled for itself. Hypothesis must be able to replay the rest, so ours is loaded.
                self.start(self.position)
        return outcome

    def expect(self, move: object) -> None:
        """Make a move, and fail if the engine gets it wrong."""
        __tracebackhide__ = True
        if (outcome := self.make(move)).failed:
            raise AssertionError(self.explain(outcome))

    def _reply(self, question: Question) -> Reply:
        wire = self.judge.game.wire
        position, move = json.loads(json.dumps([wire.write_position(self.position), wire.write_move(*question.moves)]))
        try:
            if not self._moves_made:
                self._engine = self._load(position)
            got = self._step(self._engine, move)
        except Exception as error:
            log = "".join(traceback.format_tb(error.__traceback__)[1:][-2:])
            return Reply(trouble="crash", what=f"the engine raised {type(error).__name__}: {error}", log=log)
        return reply_of(self.judge, question, got)

    def explain(self, outcome: Outcome) -> str:
        """The smallest form of a wrong move, drawn."""
        judge, earlier, symptom = self.judge, self._moves_made, blame.fault_of(self.judge, outcome).symptom

        def fails_afresh(question: Question) -> bool:
            nonlocal outcome
            self.start(question.position)
            other = self.make(*question.moves)
            if other.failed and blame.fault_of(judge, other).symptom == symptom:
                outcome = other
            return outcome is other

        # A card that is wrong by itself says more than the race in which it came up.
        (move,), position = outcome.seen.question.moves, outcome.seen.question.position
        for play in getattr(move, "plays", ()):
            self.start(position)
            if (alone := self.make(play)).failed:
                return self.explain(alone)
        if not fails_afresh(outcome.seen.question):
            cause = f"the {counted(earlier, 'move')} before it, or on chance" if earlier else "chance"
            note = f"The engine gets this right when the position is loaded afresh, so the fault turns on {cause}."
            return f"{drawn(judge, outcome)}\n{note}"
        shrink(judge.rules, outcome.seen.question, fails_afresh)
        return drawn(judge, outcome)


def _corners(rules: RuleSet, sizes: list[int], rng: Random) -> Iterator[Question]:
    """Moves that `check` would ask for, which reach corners that random play seldom does."""
    scenarios = conformance_of(registry.game_of(rules)).scenarios
    for scenario in rng.choices(scenarios, [each.share for each in scenarios], k=_CORNERS):
        question = next(generate.stream(scenario, rules, sizes, rng.random()))
        if question and question.moves and question.table_size in sizes:
            yield question


def lockstep(
    rules: RulesSource | RuleSet,
    load: Callable[[dict[str, Json]], Engine],
    step: Callable[[Engine, dict[str, Json]], object],
    *,
    players: int | None = None,
    moves: Iterable[str] | None = None,
) -> type[RuleBasedStateMachine]:
    """A stateful test of your engine against the oracle: `TestEngine = lockstep(rules, load, step).TestCase`.

    Args:
        rules: The rules that the engine should follow: a rule set, a preset's name, a path or a mapping.
        load: Makes an engine from the JSON of a position.
        step: Makes a move, given as JSON, in that engine, and returns the position after it. Moves may be illegal.
        players: The only size of table to try.
        moves: The only kinds of move to send, such as `["play", "flip"]`. By default, all that these rules have.
    """
    rule_set = loaded(rules)
    game = registry.game_of(rule_set)
    with error_context("moves"):
        kinds = list(game.wire.move_shapes)
        chosen = kinds if moves is None else [choose(do, kinds, "a move", "moves") for do in moves]
    limits = Limits(moves=frozenset(chosen).difference(conformance_of(game).absent_moves(rule_set)))

    sizes = list(game.seats(rule_set)) if players is None else [players]

    class Lockstep(RuleBasedStateMachine):
        @initialize(position=positions(rule_set, players=players, possible=True), rng=st.randoms(use_true_random=True))
        def start(self, position: object, rng: Random) -> None:
            self.pair = _Pair(Judge(rule_set, limits), load, step)
            for question in _corners(rule_set, sizes, rng):
                self.pair.start(question.position)
                for move in question.moves[:_LONGEST_CORNER]:
                    self.pair.expect(move)
            self.pair.start(position)

        @rule(data=st.data(), moves=st.sampled_from([legal_moves, any_moves]))
        def move(self, data: st.DataObject, moves: Callable[[RuleSet, object], st.SearchStrategy[object]]) -> None:
            self.pair.expect(data.draw(moves(rule_set, self.pair.position)))

    # The one wrong move is shrunk and drawn above, in a fraction of the time that shrinking a whole game would take.
    Lockstep.TestCase.settings = settings(
        deadline=None,
        phases=(Phase.reuse, Phase.generate),
        report_multiple_bugs=False,
        stateful_step_count=25,
        suppress_health_check=[HealthCheck.too_slow],
        verbosity=Verbosity.quiet,
    )
    return Lockstep
