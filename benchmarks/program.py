"""The oracle as a program under test: `program.py PRESET OP,OP,... [BYTES OF A DEBUG KEY] [LACKS]`."""

import json
import sys

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.live import LiveOracle


def main(preset: str, ops: str, padding: str = "0", *lacks: str) -> None:
    oracle = LiveOracle(registry.preset(preset), ())
    debug = {"debug": "x" * int(padding)} if int(padding) else {}
    for line in sys.stdin.buffer:
        answer = oracle.ask_line(line)
        if "ops" in answer:
            answer = {"id": answer["id"], "game": answer["game"], "ops": ops.split(","), "lacks": lacks}
        print(json.dumps(answer | debug), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
