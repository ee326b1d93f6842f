"""The command `explore`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.text import parse_json, read_file
from ligretto_spec.spec.core.errors import error_context, printable
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.tools import explore as tool

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines, progress


def explore(
    *,
    flags: RuleFlags = NO_FLAGS,
    start: Annotated[str | None, Parameter(name="--from")] = None,
    players: int | None = None,
    seed: int | None = None,
    deals: int = 1,
    max_positions: int = tool.MAX_POSITIONS,
    as_json: JsonFlag = False,
) -> int:
    """Visit every position that can be reached, and check the invariants and theorems at each.

    Exit status 0: all hold. 1: one fails, and a shortest way to it is shown. 2: the limit came first, or bad input.

    ```
    ligretto-spec explore --rules examples/explore/tiny.toml --seed 1
    ligretto-spec explore --from examples/explore/under-stack.json
    ligretto-spec explore --rules nerts --players 3 --max-positions 10000
    ```

    Parameters
    ----------
    start
        Start from this position or sketch, not from a deal: a JSON or TOML file, or inline JSON.
    players
        How many to deal for. The fewest, if left out.
    seed
        The seed of the first deal. 0, if left out.
    deals
        How many deals to start from, with seeds counting up.
    max_positions
        Stop after this many positions.
    """
    rules, position = (flags.load(), None) if start is None else _read_start(flags, start)
    with progress("positions") as advance:
        result = tool.explore(
            rules,
            start=position,
            players=players,
            seed=seed,
            deals=deals,
            max_positions=max_positions,
            progress=lambda done: advance(done, None),
        )
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(tool.exploration_lines(result))
    return 1 if result.violations else 0 if result.complete else 2


def _read_start(flags: RuleFlags, source: str) -> tuple[RuleSet, object]:
    """The data may be a request, whose `rules` hold unless `--rules` names others."""
    inline = source.lstrip().startswith("{")
    data = None if inline else read_file(Path(source))[0]
    with error_context("--from" if inline else printable(source)):
        data = parse_json(source) if inline else data
        oracle = Oracle(registry.default_rules(), flags.kinds)
        own = oracle.rules_of(data) if isinstance(data, Mapping) and flags.rules is None else None
    rules = flags.load(own)
    with error_context("--from" if inline else printable(source)):
        return rules, tool.read_start(registry.game_of(rules), rules, data)
