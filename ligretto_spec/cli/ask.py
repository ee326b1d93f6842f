"""`ligretto-spec ask`."""

import sys

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import Oracle, failure
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable
from ligretto_spec.support.own_kinds import GuardedOracle

from .exchange import exchange_lines
from .options import NO_FLAGS, Input, JsonFlag, RuleFlags
from .output import print_json, print_lines
from .plugin_errors import plugin_fault
from .request import is_file, note_ignored_keys, read_request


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
    oracle = GuardedOracle(flags.load(), flags.kinds)
    written, asked, answer = _answered(oracle, request)
    if isinstance(asked, dict) and asked.get("rules") is not None and (flags.rules or flags.set):
        print("note: the request has its own rules, so --rules and --set are not used.", file=sys.stderr)
    if isinstance(written, dict) and answer.get("error", {}).get("code") != "bad-rules":
        note_ignored_keys(registry.game_of(oracle.rules_of(written)), written)
    if as_json:
        print_json(answer)
    if "error" in answer:
        with error_context(printable(request) if is_file(request) and asked is not None else ""):
            raise InvalidInput(answer["error"]["message"])
    if not as_json:
        assert isinstance(asked, dict)
        print_lines(exchange_lines(oracle.rules_of(asked), asked, answer))
    return 0


def _answered(oracle: Oracle, request: str) -> tuple[object, object, Data]:
    """The request as it was written and as it was meant, or `None`; and its answer, which may be an error."""
    written: object = None
    asked: object = None
    try:
        written, is_toml = read_request(request)
        asked = written
        if is_toml and isinstance(asked, dict):
            asked = with_nulls(registry.game_of(oracle.rules_of(asked)), asked)
        return written, asked, oracle.ask(asked)
    except (Exception, SystemExit) as error:
        if not (fault := error if isinstance(error, InvalidInput) else plugin_fault(error)):
            raise
        return written, asked, failure(fault, asked.get("id") if isinstance(asked, dict) else None)
