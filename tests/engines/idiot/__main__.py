"""Serve the naive engine on standard input and output: `python -m tests.engines.idiot [BUG]`."""

import json
import sys

from .bugs import BUGS
from .naive import Naive

if __name__ == "__main__":
    engine = BUGS[sys.argv[1]].build() if sys.argv[1:] else Naive()
    for line in sys.stdin:
        print(json.dumps(engine(json.loads(line))), flush=True)
