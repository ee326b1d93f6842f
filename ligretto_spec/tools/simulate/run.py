"""A simulation from start to end."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from io import TextIOWrapper

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.inputs import tracking_inputs
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.writing import save_rules
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.own_kinds import Guard
from ligretto_spec.support.simulation import AnyBot

from .files import CsvFile, Destination, RecordFile, check_destinations, opened
from .plan import MOVE_LIMIT, SimulationPlan, make_plan
from .report import Simulation
from .totals import Totals
from .workers import trials_of


@tracking_inputs()
def simulate(
    rules: RulesSource | RuleSet = "ligretto",
    *,
    players: int | None = None,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int = 0,
    against: RulesSource | RuleSet | None = None,
    bots: Sequence[AnyBot | None] = (),
    reaction: float | Sequence[float] | None = None,
    errors: float | Sequence[float] | None = None,
    limit: int = MOVE_LIMIT,
    jobs: int | None = None,
    executor: Executor | None = None,
    csv: Destination | None = None,
    record: Destination | None = None,
    progress: Callable[[int, int], object] | None = None,
    kinds: Iterable[type[Policy]] = (),
) -> Simulation:
    """Have model players play seeded rounds or matches of any game. Bad input raises `InvalidInput`.

    Args:
        rules: A preset's name, a file, a mapping or a rule set.
        players: Four, or the nearest number that the rules allow.
        rounds: How many single rounds to play: 1,000, unless `matches` is given.
        matches: How many whole matches to play.
        seed: One seed gives one result, whatever `jobs` and `executor` are.
        against: Other rules of the same game, under which the same deals are played too.
        bots: Your own players, from seat 0. `None`, and any further seat, gets the game's `Bot`.
        reaction: Milliseconds for a move, one number or one for each seat. It or `errors` selects the timed table.
        errors: The share of plays that go wrong, one number or one for each seat.
        limit: The number of moves after which a round is cut off.
        jobs: How many processes play; with an `executor`, how many workers it has.
        executor: Runs the work in place of our own processes. It is left open.
        csv: A path or an open text file, which gets one row for each round.
        record: A path or an open text file, which gets the rounds as a record for `replay`.
        progress: Called with how many rounds or matches are done, and of how many.
        kinds: Classes of your own that the rules may name.
    """
    own = tuple(kinds)
    rule_sets = [registry.any_rules(rules, own)]
    if against is not None:
        with error_context("against"):
            rule_sets.append(registry.any_rules(against, own))
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise InvalidInput(f"executor: expected a concurrent.futures.Executor, not {quoted(executor)}.")
    check_destinations(csv, record)
    if record is not None:
        save_rules(rule_sets[0])  # refused, if at all, before play starts
    plan = make_plan(
        rule_sets,
        players=players,
        rounds=rounds,
        matches=matches,
        seed=seed,
        bots=bots,
        reaction=reaction,
        errors=errors,
        limit=limit,
        jobs=jobs,
    )
    for each in rule_sets:
        Guard(registry.game_of(each), each).try_out()
    return _run(replace(plan, recorded=record is not None), executor, csv, record, progress)


def _run(
    plan: SimulationPlan,
    executor: Executor | None,
    csv: Destination | None,
    record: Destination | None,
    progress: Callable[[int, int], object] | None,
) -> Simulation:
    """Play a plan's trials. If it is interrupted, the files get the trials so far. An error leaves them alone."""
    totals, done, interruption = Totals(plan), 0, None
    with ExitStack() as stack:
        rows_file, record_file = (None if each is None else stack.enter_context(opened(each)) for each in (csv, record))
        rows = None if rows_file is None else CsvFile(rows_file, plan)
        recording = None if record_file is None else RecordFile(record_file, plan)
        if recording:
            stack.callback(recording.close)
        try:
            with closing(trials_of(plan, executor)) as trials:
                for trial in trials:
                    totals.add(trial)
                    if rows:
                        rows.add(trial)
                    if recording:
                        recording.add(trial)
                    done += 1
                    if progress:
                        progress(done, plan.trials)
        except KeyboardInterrupt as error:
            if not done:
                raise
            interruption = error
        if isinstance(rows_file, TextIOWrapper):
            rows_file.flush()  # If this fails, the record has not been replaced yet.
    if interruption:
        raise interruption
    return replace(totals.report(), recorded=recording.rounds if recording else None)
