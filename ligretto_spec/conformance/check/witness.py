"""The one small question that stands for a finding, and the one small position that a program cannot hold."""

from collections.abc import Iterator, Sequence
from typing import Any

from ligretto_spec.conformance import blame, compare
from ligretto_spec.conformance.blame import Fault
from ligretto_spec.conformance.findings import Finding
from ligretto_spec.conformance.joining import context_of
from ligretto_spec.conformance.judge import Judge, Observation
from ligretto_spec.conformance.live.games import LiveQuestion
from ligretto_spec.conformance.pool import Pool
from ligretto_spec.conformance.sheets import with_real_rounds
from ligretto_spec.conformance.shrink import shrink, size
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.writing import write_ruling
from ligretto_spec.render.terminal import area_words
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.support.drawing import ruling_words
from ligretto_spec.support.places import places_of
from ligretto_spec.support.questions import Question, playing, write_request
from ligretto_spec.support.view import view_of

from .failure import Failure


def smallest(pool: Pool, judge: Judge, finding: Finding, *, shrinking: bool) -> Fault:
    """The plainest fault of a finding, made plainer still. A silence is left, as each step would cost a timeout."""
    best = min(
        finding.faults,
        key=lambda fault: (bool(fault.own_rule), fault.symptom == "wrong-tie", _length(fault.outcome.seen.question)),
    )
    special = {each for each in best.suspects if each.rule == finding.rule}
    context = context_of(judge, finding.rule, best)

    def still_fails(question: Question) -> bool:
        nonlocal best
        outcome = pool.ask(judge, question)
        if not (outcome and outcome.failed):
            return False
        fault = blame.fault_of(judge, outcome)
        fault.own_rule = best.own_rule
        is_same = (fault.symptom, context_of(judge, finding.rule, fault)) == (best.symptom, context)
        if is_same and (not special or not special.isdisjoint(fault.suspects)):
            best = fault
        return best is fault

    if shrinking and best.symptom != "silence" and not best.outcome.seen.question.is_live:
        with_real_rounds([judge.rules], shrink(judge.rules, best.outcome.seen.question, still_fails), still_fails)
    return best


def _length(question: Question) -> tuple[int, ...]:
    """A step of a live game comes after any other question. The earliest still replays once the bug is fixed."""
    return (1, question.table_size, question.number) if isinstance(question, LiveQuestion) else (0, *size(question))


def failure_of(pool: Pool, judge: Judge, finding: Finding, fault: Fault) -> Failure:
    """A finding as a user gets it."""
    question, steps = fault.outcome.seen.question, fault.outcome.steps
    made = playing(question.position, *(step.move for step in steps)) if question.moves else question
    return Failure(
        rule=finding.rule,
        cause=finding.cause,
        request=pool.request(judge, question),
        expected=answer(judge.rules, write_request(judge.game, judge.rules, made)),
        got=fault.outcome.seen.reply.to_json(),
        differences=tuple(differences_of(judge, fault)),
        _made=view_of(judge.game).describe(made.moves[-1]) if made.moves else "",
    )


def differences_of(judge: Judge, fault: Fault) -> Iterator[tuple[str, str, str]]:
    """What went wrong in a few words where that can be said, and then each place."""
    outcome, step = fault.outcome, fault.trace.step
    question, places = outcome.seen.question, places_of(judge.game)
    open_move = f": {_open_move(judge, question.position)}" if fault.symptom == "accepts-not-stuck" else ""
    if question.op == "stuck" and outcome.wrong[0].got is True:
        yield "stuck", f"not stuck: {_open_move(judge, question.position)}", "stuck"
        return
    if question.moves and step and fault.is_decision:
        verdict = ruling_words(write_ruling(step.ruling)) + open_move
        yield "move", verdict, "the move was not made" if step.ruling.legal else "the move was made"
    if lost := blame.lost_cards(judge, outcome):
        yield "cards", "each card once", f"a card is lost or doubled: {lost}"
    yield from (compare.in_words(places, each) for each in outcome.wrong)


def _open_move(judge: Judge, position: Any) -> str:
    """The move that is still open on a table that is not stuck."""
    if judge.conformance.way_on:
        moves = judge.conformance.way_on(judge.rules, position)
    else:
        seats = range(len(position.players))
        moves = [move for seat in seats for move in judge.game.legal_moves(judge.rules, position, seat)][:1]
    if not moves:
        return "a move is still open"
    earlier = f", after {counted(len(moves) - 1, 'other move')} of its own" if len(moves) > 1 else ""
    return view_of(judge.game).describe(moves[-1]) + earlier


def unloadable_note(pool: Pool, judge: Judge, positions: Sequence[Any], *, shrinking: bool) -> str:
    """How many positions a program cannot hold, and how the smallest of them comes back."""
    question = min(map(playing, positions), key=size)
    if shrinking:
        question = shrink(judge.rules, question, lambda other: _cannot_hold(pool, judge, other))
    places, scene = places_of(judge.game), view_of(judge.game).scene(judge.rules, question.position)
    wrong = pool.changes_on_loading(judge, question.position)
    seats = {each.place.seat for each in wrong[:2]}
    table = "; ".join(f"{area.label}: {area_words(area)}" for area in scene.areas if area.seat in seats)
    changes = "; ".join(
        f"{place}: sent {sent}, got {got}"
        for place, sent, got in (compare.in_words(places, each) for each in wrong[:2])
    )
    return (
        f"The program cannot hold {counted(len(positions), 'position')} that it was sent: each comes back changed from "
        f"a play with no moves, so it counts against no rule. The smallest has {table}. It changes at {changes}."
    )


def _cannot_hold(pool: Pool, judge: Judge, question: Question) -> bool:
    return not judge.plan(question).skipped and bool(pool.changes_on_loading(judge, question.position))


def passes_afresh(pool: Pool, judge: Judge, fault: Fault) -> bool:
    """Whether a program that is started again gives the right answer."""
    seen = fault.outcome.seen
    if seen.reply.trouble == "silence" or seen.question.is_live or not pool.client.restart():
        return False
    reply = pool.client.ask(judge.rules, seen.question, pool.request(judge, seen.question))
    return judge.outcome(Observation(seen.question, reply)).passed
