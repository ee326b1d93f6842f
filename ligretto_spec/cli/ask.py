"""`ligretto-spec ask`."""

import os
import sys
from pathlib import Path

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.ignored import ignored_keys
from ligretto_spec.protocol.oracle import Oracle, failure
from ligretto_spec.protocol.text import parse, read_file
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable

from .exchange import exchange_lines
from .options import NO_FLAGS, Input, JsonFlag, RuleFlags
from .output import print_json, print_lines
from .plugin_errors import plugin_fault
from .reading import read_standard_input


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
    is_file = _is_file(request)
    written, asked, answer = _answered(oracle, request, is_file)
    if isinstance(asked, dict) and asked.get("rules") is not None and (flags.rules or flags.set):
        print("note: the request has its own rules, so --rules and --set are not used.", file=sys.stderr)
    if isinstance(written, dict) and answer.get("error", {}).get("code") != "bad-rules":
        for note in ignored_keys(registry.game_of(oracle.rules_of(written)), written):
            print("note:", note, file=sys.stderr)
    if as_json:
        print_json(answer)
    if "error" in answer:
        with error_context(printable(request) if is_file and asked is not None else ""):
            raise InvalidInput(answer["error"]["message"])
    if not as_json:
        assert isinstance(asked, dict)
        print_lines(exchange_lines(oracle.rules_of(asked), asked, answer))
    return 0


def _is_file(request: str) -> bool:
    looks_inline = request.lstrip().startswith(("{", "[")) or "=" in request or not request.strip()
    return request != "-" and (os.path.exists(request) or not looks_inline)


def _answered(oracle: Oracle, request: str, is_file: bool) -> tuple[object, object, Data]:
    """The request as it was written and as it was meant, or `None`; and its answer, which may be an error."""
    written: object = None
    asked: object = None
    try:
        written, is_toml = read_file(Path(request)) if is_file else _read_directly(request)
        asked = written
        if is_toml and isinstance(asked, dict):
            asked = with_nulls(registry.game_of(oracle.rules_of(asked)), asked)
        return written, asked, oracle.ask(asked)
    except Exception as error:
        if not (fault := error if isinstance(error, InvalidInput) else plugin_fault(error)):
            raise
        return written, asked, failure(fault, asked.get("id") if isinstance(asked, dict) else None)


def _read_directly(request: str) -> tuple[object, bool]:
    return read_standard_input() if request == "-" else parse(request)
