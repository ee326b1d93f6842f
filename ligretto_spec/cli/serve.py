"""`ligretto-spec serve`."""

import json
import sys
from contextlib import redirect_stdout

from ligretto_spec.protocol.live import LiveOracle
from ligretto_spec.protocol.oracle import Oracle, failure, line_too_long, read_line

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .plugin_errors import plugin_fault
from .reading import bounded_lines, standard_input


def serve(*, flags: RuleFlags = NO_FLAGS, as_json: JsonFlag = True) -> int:
    """Answer requests of the protocol: one JSON object a line, on standard input and output.

    It keeps one game, for the ops `start` and `move`. Every other request stands alone.

    ```
    echo '{"id":1,"op":"fits","card":"G5","top":"G4"}' | ligretto-spec serve
    ligretto-spec serve --rules ligretto-fr < requests.jsonl
    ```
    """
    oracle, answers = LiveOracle(flags.load(), flags.kinds), sys.stdout
    with redirect_stdout(sys.stderr):  # a plugin may print
        for line in bounded_lines(standard_input()):
            answers.write((json.dumps(line_too_long()) if line is None else _answered(oracle, line)) + "\n")
            answers.flush()
    return 0


def _answered(oracle: Oracle, line: bytes) -> str:
    try:
        return json.dumps(oracle.ask_line(line))
    except (Exception, SystemExit) as error:
        request = read_line(line)
        if not (fault := plugin_fault(error)) or not isinstance(request, dict):
            raise
        return json.dumps(failure(fault, request.get("id")))
