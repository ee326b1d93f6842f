"""`ligretto-spec replay`."""

from typing import Annotated

from cyclopts import Parameter

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.records import read_record, record_of
from ligretto_spec.tools.replay import refereed, replay_lines

from .options import NO_FLAGS, Input, JsonFlag, RuleFlags
from .output import print_json, print_lines
from .reading import STANDARD_INPUT, read_standard_input


def replay(
    record: Input,
    /,
    *,
    every_move: Annotated[bool, Parameter(name="--all", negative="")] = False,
    flags: RuleFlags = NO_FLAGS,
    as_json: JsonFlag = False,
) -> int:
    """Referee a recorded match. The exit status is 1 for an illegal move, or a round after the match was won.

    ```
    ligretto-spec replay examples/records/round.json
    ligretto-spec replay match.toml --set misplay=take-back --json
    ```

    Args:
        record: A JSON or TOML file, or `-` for standard input.
        every_move: List every move, not only races, refusals and the last.
    """
    read = record_of(*read_standard_input(), STANDARD_INPUT) if record == "-" else read_record(record)
    result = refereed(read, flags.load(read.rules(registry.reader(flags.kinds)) if flags.rules is None else None))
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(replay_lines(result, every_move))
    return int(not result.legal or bool(result.after_win))
