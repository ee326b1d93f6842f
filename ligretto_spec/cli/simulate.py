"""`ligretto-spec simulate`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.text import LARGEST_FILE
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, printable, quoted, unknown
from ligretto_spec.support.simulation import AnyBot
from ligretto_spec.tools.own_code import import_own
from ligretto_spec.tools.simulate import run
from ligretto_spec.tools.simulate.lines import simulation_lines
from ligretto_spec.tools.simulate.plan import MOVE_LIMIT

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines, progress


def simulate(
    *,
    players: int | None = None,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int = 0,
    against: str | None = None,
    reaction: str | None = None,
    errors: str | None = None,
    bot: Annotated[tuple[str, ...], Parameter(negative="", json_list=False, show_default=False)] = (),
    limit: int = MOVE_LIMIT,
    jobs: int = 1,
    csv: Path | None = None,
    record: Path | None = None,
    flags: RuleFlags = NO_FLAGS,
    as_json: JsonFlag = False,
) -> int:
    """Play seeded rounds or matches with bots, and report how often things happen and who wins.

    ```
    ligretto-spec simulate --players 2 --rounds 1000 --seed 1 --jobs 2
    ligretto-spec simulate --matches 200 --set win.points=100 --against ligretto
    ligretto-spec simulate --reaction 400,600,600,600 --errors 0.1,0,0,0 --csv rounds.csv
    ligretto-spec simulate --rules nerts --bot my_bots.py:Careful --rounds 1 --record round.json
    ```

    Args:
        players: How many play. Four, or as many as the rules allow if that is fewer.
        rounds: How many single rounds to play. 1000, unless `--matches` is given.
        matches: How many whole matches to play.
        seed: One seed gives one result, for any `--jobs`.
        against: A preset or file under which the same deals are played too. `--set` does not change it.
        reaction: For the timed table: milliseconds for a move. One number, or one for each seat with commas between.
        errors: For the timed table: the share of plays that go wrong, from 0 to 1. Written like `--reaction`.
        bot: A player of your own as `FILE.py:CLASS` or `MODULE:CLASS`, or `default`. Repeat it, from seat 0 on.
        limit: The number of moves after which a round is cut off.
        jobs: How many processes play.
        csv: Save one row for each round in this file.
        record: Save the deals and moves in this JSON file, for `replay`.
    """
    rules = flags.load()
    with error_context("--against"):
        other = None if against is None else registry.any_rules(against, flags.kinds)
    # What a bot prints must not end up in the report.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        # The bar starts late: it has a thread, and workers must not be forked beside one.
        bar = cache(lambda: stack.enter_context(progress("rounds" if matches is None else "matches")))
        found = run.simulate(
            rules,
            players=players,
            rounds=rounds,
            matches=matches,
            seed=seed,
            against=other,
            bots=[*map(_bot, bot)],
            reaction=_numbers("--reaction", reaction),
            errors=_numbers("--errors", errors),
            limit=limit,
            jobs=jobs,
            csv=csv,
            record=record,
            progress=lambda done, total: bar()(done, total),
        )
    if found.recorded is not None and found.recorded < found.rounds:
        held = f"the first {counted(found.recorded, 'round')} of {found.rounds}"
        print(f"warning: the record holds {held}, as replay reads at most {LARGEST_FILE >> 20} MiB.", file=sys.stderr)
    if as_json:
        print_json(found.to_json())
    else:
        print_lines(simulation_lines(found, "█" if "█".encode(sys.stdout.encoding, "ignore") else "#"))
    return 0


def _numbers(flag: str, text: str | None) -> Sequence[float] | None:
    try:
        return None if text is None else [float(word) for word in text.split(",")]
    except ValueError:
        raise InvalidInput(f"{flag}: expected numbers with commas between them, not {quoted(text)}.") from None


def _bot(name: str) -> AnyBot | None:
    if name == "default":
        return None
    home, _, class_name = name.rpartition(":")
    with error_context(f"--bot {printable(name)}"):
        if not home:
            raise InvalidInput("name the file or module and the class, as in my_bots.py:Careful, or write default.")
        members = vars(import_own(home)).items()
        classes = ((key, each) for key, each in members if isinstance(each, type) and each is not AnyBot)
        bots = {key: each for key, each in classes if issubclass(each, AnyBot)}
        if class_name not in bots:
            raise unknown(class_name, "a class there that extends a game's Bot", bots, "bots")
        try:
            return bots[class_name]()
        except (Exception, SystemExit) as error:  # a bot is the user's own code, and may raise anything
            raise InvalidInput(f"cannot be made without arguments: {quoted(repr(error), 300)}") from None
