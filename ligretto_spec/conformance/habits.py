"""Work out a program's habits from its answers. A habit is assumed only if the program follows it every time."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.support.conformance import Habit, MoveHabit, StorageHabit
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import playing

from .judge import Judge, Observation, Outcome
from .pool import Pool

_TABLE_MOVES = ("race", "stalemate")
"""Many apps have neither: a server takes cards in turn, and players settle a stalemate themselves."""


def allowed_habits(judge: Judge, names: Collection[str] | None) -> list[Habit]:
    """The game's habits with these names, or all of them. An entry of `lacks` that declares one allows it too."""
    return [
        habit
        for habit in judge.conformance.habits
        if names is None
        or habit.name in names
        or (isinstance(habit, StorageHabit) and habit.entry in judge.limits.lacks)
    ]


def lenient(pool: Pool, judge: Judge, allowed: Sequence[Habit], assumed: Collection[str] = ()) -> Judge:
    """The judge with what the answers show the program to store and to carry out, and open to any other habit."""
    hello, moves = pool.client.hello, [seen for seen in pool.observations.values() if len(seen.question.moves) == 1]
    stored = [habit for habit in allowed if isinstance(habit, StorageHabit)]
    shown = _storage_habits(judge, stored, moves)
    judge = replace(
        judge,
        limits=replace(judge.limits, moves=hello.limits.moves),
        habits=tuple(habit for habit in stored if habit in shown or habit.name in (*hello.habits, *assumed)),
        possible_habits=tuple(habit for habit in allowed if isinstance(habit, MoveHabit)),
        omitted={
            name: value
            for name, value in judge.conformance.telling_if_ever_sent.items()
            if any(Place(name) in seen.reply.contents for seen in moves)
        },
    )
    if hello.limits.moves is None and (absent := [do for do in _TABLE_MOVES if _is_never_made(pool, judge, do, moves)]):
        return replace(judge, limits=replace(judge.limits, moves=frozenset(judge.game.wire.move_shapes) - set(absent)))
    return judge


def _storage_habits(
    judge: Judge, habits: Sequence[StorageHabit[Any, Any, Any]], observations: Sequence[Observation]
) -> list[Habit]:
    """Those that show every time in at least one situation."""
    always: defaultdict[tuple[Habit, str], bool] = defaultdict(lambda: True)
    for seen in observations if habits else ():
        try:
            step = judge.first_step(seen)
        except InvalidInput:
            continue  # It was asked under another deck or layout.
        # After the end, some programs clear the table.
        if not (seen.reply.trouble or step.ruling.position.over):
            for habit in habits:
                for situation, shows in habit.signs(step, seen.reply.contents):
                    always[habit, situation] &= shows
    return [habit for (habit, _), holds in always.items() if holds]


def _is_never_made(pool: Pool, judge: Judge, do: str, observations: Sequence[Observation]) -> bool:
    was_due = False
    for seen in (seen for seen in observations if seen.question.moves[0].do == do):
        position = seen.question.position
        if not seen.reply.trouble and judge.compare(position, seen.reply)[1]:
            if not pool.changes_on_loading(judge, position):
                return False
        elif not was_due:
            was_due = judge.outcome(seen).failed or (bool(seen.reply.trouble) and not judge.plan(seen.question).skipped)
    return was_due


def settled(pool: Pool, judge: Judge) -> Judge:
    """A lenient judge, with each habit that it is open to either assumed or ruled out."""
    exact = replace(judge, possible_habits=())
    failing = [seen for seen in pool.observations.values() if exact.outcome(seen).failed]
    explained = [seen for seen in failing if judge.outcome(seen).passed]
    if not (explained or _with_another_kind(judge, failing)):
        return exact
    affected = [
        seen
        for seen in pool.observations.values()
        if len(seen.question.moves) == 1 and len(judge.plan(seen.question, seen.steps).readings) > 1
    ]
    # Where two habits would explain the same answers, only the first is needed.
    for habit in reversed(judge.possible_habits):
        without = replace(judge, possible_habits=tuple(each for each in judge.possible_habits if each is not habit))
        always = replace(without, habits=(*without.habits, habit))
        is_needed = any(judge.outcome(seen).passed and without.outcome(seen).failed for seen in explained)
        is_needed = is_needed or _comes_nearer(always, without, failing)
        is_broken = is_needed and any(_breaks(pool, always, without, seen) for seen in affected)
        judge = always if is_needed and not is_broken else without
    return judge


def _with_another_kind(judge: Judge, observations: Sequence[Observation]) -> list[Outcome]:
    """The wrong answers that are nearest to a legal move of another kind than the one that was sent."""
    outcomes = (judge.outcome(seen) for seen in observations if len(seen.question.moves) == 1)
    wrong = (each for each in outcomes if each.failed and each.steps[-1].ruling.legal)
    return [each for each in wrong if each.steps[-1].move.do != each.seen.question.moves[0].do]


def _comes_nearer(always: Judge, without: Judge, failing: Sequence[Observation]) -> bool:
    """Whether a habit leaves less wrong, and never more. A recycle with a bug may never be wholly right."""
    pairs = [(_places(each), _places(without.outcome(each.seen))) for each in _with_another_kind(always, failing)]
    return any(ours < theirs for ours, theirs in pairs) and all(len(ours) <= len(theirs) for ours, theirs in pairs)


def _places(outcome: Outcome) -> set[Place]:
    return {each.place for each in outcome.wrong}


def _breaks(pool: Pool, always: Judge, without: Judge, seen: Observation) -> bool:
    """Whether the program did not follow a habit. It may have, if it also gets the translated move wrong."""
    outcome, plain = pool.outcome(always, seen), without.outcome(seen)
    if not outcome.failed or plain.skipped or not _places(plain) < _places(outcome):
        return False
    direct = pool.ask(always, playing(seen.question.position, outcome.steps[-1].move))
    return direct.passed if direct else not _is_also_wrong_directly(pool, always, outcome)


def _is_also_wrong_directly(pool: Pool, judge: Judge, translated: Outcome) -> bool:
    """A live game or a log cannot be asked the translated move. A like one that needed no habit stands in for it."""

    def look(outcome: Outcome) -> tuple[object, ...]:
        step = outcome.steps[-1]
        is_made = bool(judge.compare(step.before, outcome.seen.reply)[1])
        return step.move.do, step.ruling.steps[0], step.ruling.code, is_made

    outcomes = (judge.outcome(seen) for seen in pool.observations.values() if len(seen.question.moves) == 1)
    direct = (each for each in outcomes if each.failed and each.steps[-1].move == each.seen.question.moves[0])
    return look(translated) in map(look, direct)
