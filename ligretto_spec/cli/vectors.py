"""`ligretto-spec vectors`."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ligretto_spec.conformance import vectors as tool
from ligretto_spec.protocol.saving import saving
from ligretto_spec.render.terminal import coloured
from ligretto_spec.spec.core.errors import InvalidInput

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines


def vectors(
    *,
    out: Annotated[str, Parameter(allow_leading_hyphen=True)] = "-",
    flags: RuleFlags = NO_FLAGS,
    seed: int = 0,
    as_json: JsonFlag = False,
) -> int:
    """Export questions with their answers under one rule set, one JSON object a line.

    ```
    ligretto-spec vectors --out vectors.jsonl
    ligretto-spec vectors --rules nerts --set win.points=150 --out nerts.jsonl
    ```

    Args:
        out: The file to write, or `-` for standard output.
        seed: Another seed gives other generated cases.
    """
    rules, count = flags.load(), 0
    if as_json and out == "-":
        raise InvalidInput("vectors are JSON lines already, and --json prints a summary. Add --out FILE, or drop it.")
    with nullcontext(sys.stdout) if out == "-" else saving(Path(out)) as file:
        for vector in tool.vectors(rules, seed):
            file.write(json.dumps(vector) + "\n")
            count += 1
    if as_json:
        print_json({"file": out, "vectors": count})
    elif out != "-":
        print_lines([coloured(f"Wrote {count:,} vectors to {out}.")])
    return 0
