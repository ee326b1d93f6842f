"""Serve the naive engine on standard input and output: `python -m tests.engines.ligretto --help`."""

import argparse
import json
import sys

from .bugs import BUGS
from .naive import PRESETS, Naive
from .partial import PARTIAL


def rule_set(text):
    return text if text in PRESETS else json.loads(text)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.engines.ligretto")
    parser.add_argument("--rules", type=rule_set, help="a preset or JSON; by default, one under which the bug shows")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--bug", choices=BUGS, metavar="NAME")
    which.add_argument("--partial", choices=PARTIAL)
    parser.add_argument("--no-rulings", action="store_true")
    parser.add_argument("--hello", type=json.loads, help="keys to add to the answer to hello, as JSON")
    args = parser.parse_args()
    make, rules = PARTIAL.get(args.partial, Naive), "ligretto"
    if args.bug:
        make, rules = BUGS[args.bug].engine, BUGS[args.bug].under
    engine = make(args.rules or rules, rulings=not args.no_rulings, hello=args.hello)
    for line in sys.stdin:
        print(json.dumps(engine(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
