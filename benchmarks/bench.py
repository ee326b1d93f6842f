"""Measure each speed target, and print the table of docs/speed.md. The exit status is 1 if one is missed."""

import os
import platform
import re
import sys
from argparse import ArgumentParser
from pathlib import Path

from rows import ROWS

PAGE = Path(__file__).parent.parent / "docs" / "speed.md"
BEGIN, END = "<!-- make bench: begin -->", "<!-- make bench: end -->"


def machine() -> str:
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"Measured with {python} on {platform.system()}: {model[1] if model else platform.machine()}, {cores} cores."


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", choices=ROWS, help="measure one kind of work")
    choice.add_argument("--write", action="store_true", help="put the table into docs/speed.md")
    flags = parser.parse_args()
    lines, missed = [machine(), "", "| Work | Target | Result | |", "|---|---|---|---|"], False
    print(*lines, sep="\n", flush=True)
    for name in [flags.only] if flags.only else ROWS:
        for row in ROWS[name]():
            lines.append(f"| {row.work} | {row.target} | {row.result} | {'met' if row.met else '**missed**'} |")
            missed |= not row.met
            print(lines[-1], flush=True)
    if flags.write:
        page = PAGE.read_text(encoding="utf-8")
        before, after = page[: page.index(BEGIN)], page[page.index(END) :]
        PAGE.write_text("\n".join([before + BEGIN, "", *lines, "", after]), encoding="utf-8")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
