"""One move of a user's engine against the oracle's, judged, blamed and drawn as `check` does it."""

import json
from collections.abc import Sequence

from ligretto_spec.conformance import blame
from ligretto_spec.conformance.check.failure import Failure, failure_lines
from ligretto_spec.conformance.check.witness import differences_of
from ligretto_spec.conformance.clients.replies import Reply, read_reply
from ligretto_spec.conformance.findings import Finding
from ligretto_spec.conformance.joining import context_of
from ligretto_spec.conformance.judge import Judge, Observation, Outcome
from ligretto_spec.conformance.plan import Plan
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.questions import AnyStep, Question, playing, steps_of, write_request

from ._given import loaded


class EveryStep(Judge):
    """A judge that skips nothing, since the user chose the position and the move."""

    def plan(self, question: Question, known: Sequence[AnyStep] = ()) -> Plan:
        steps = steps_of(self.game, self.rules, question.position, question.moves)
        return Plan(steps, steps[-1:])


def assert_same(rules: RulesSource | RuleSet, before: object, move: object, got: object) -> None:
    """Raise `AssertionError`, with a drawing and the rule at fault, unless `got` is the position after the move.

    `got` is a position or its JSON. After a refused move it must be unchanged, but for any penalty. After a shuffle or
    a roll it may hold the engine's own.
    """
    __tracebackhide__ = True
    rules = loaded(rules)
    game = registry.game_of(rules)
    with error_context("before"):
        if not isinstance(before, game.position):
            raise InvalidInput(f"expected a position of {game.title}, not {quoted(before)}.")
        game.check_position(rules, before)
    judge, question = EveryStep(rules), playing(before, move)
    outcome = judge.outcome(Observation(question, reply_of(judge, question, got)))
    if not outcome.passed:
        # A malformed move is the caller's mistake, and `judge` says what is wrong with it.
        game.judge(rules, before, move)
        raise AssertionError(drawn(judge, outcome))


def reply_of(judge: Judge, question: Question, got: object) -> Reply:
    """An engine's position, as if a program had answered with it."""
    if isinstance(got, judge.game.position):
        got = judge.game.wire.write_position(got)
    data = json.loads(json.dumps({"position": got}, default=repr))
    return read_reply(judge.game, judge.rules, question, data)


def drawn(judge: Judge, outcome: Outcome) -> str:
    """A wrong answer as `check` prints it."""
    question, reply = outcome.seen.question, outcome.seen.reply
    if outcome.skipped:
        return f"The engine gave no position: {reply.what}"
    fault = blame.fault_of(judge, outcome)
    is_loss = fault.symptom == blame.WRONG_CARDS
    rule = judge.conformance.conservation if is_loss else blame.culprit(blame.count_passes(()), [fault]).rule
    made = playing(question.position, *(step.move for step in outcome.steps))
    failure = Failure(
        rule=rule,
        cause=Finding(rule, [fault], [context_of(judge, rule, fault)]).cause,
        request=write_request(judge.game, judge.rules, question),
        expected=answer(judge.rules, write_request(judge.game, judge.rules, made)),
        got=reply.to_json(),
        differences=tuple(differences_of(judge, fault)),
    )
    return "\n".join(line.plain for line in failure_lines(judge.rules, failure))
