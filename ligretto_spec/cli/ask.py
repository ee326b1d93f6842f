"""`ligretto-spec ask`."""

from ligretto_spec.protocol.oracle import Oracle

from .asking import print_answer
from .options import NO_FLAGS, Input, JsonFlag, RuleFlags


def ask(
    request: Input,
    /,
    *,
    flags: RuleFlags = NO_FLAGS,
    as_json: JsonFlag = False,
) -> int:
    """Answer one request of the protocol, and draw the table.

    ```
    ligretto-spec ask '{"op":"fits","card":"G5","top":"G4"}'
    ligretto-spec ask examples/misplay.toml --set misplay=take-back
    ```

    Args:
        request: JSON or TOML: the request itself, a file, or `-` for standard input.
    """
    oracle = Oracle(flags.load(), flags.kinds)
    return print_answer(oracle, request, as_json=as_json, rules_flagged=bool(flags.rules or flags.set))
