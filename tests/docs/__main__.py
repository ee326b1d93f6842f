"""Print what a page's commands really print. The exit status is 1 if the page says otherwise."""

import argparse
import sys
from pathlib import Path

from .runner import run_page


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.docs", description=__doc__)
    parser.add_argument("page", type=Path, help="a Markdown file")
    page = parser.parse_args().page
    if not page.is_file():
        parser.error(f"{page} is not a file")
    status = 0
    for outcome in run_page(page.read_text(encoding="utf-8")):
        if outcome.transcript:
            verdict = "DIFFERS from the page" if outcome.problem else "as on the page"
            print(f"# {page}:{outcome.line}: {verdict}\n{outcome.transcript}", flush=True)
        elif outcome.problem:
            print(f"# {page}:{outcome.line}: FAILS\n{outcome.problem}", flush=True)
        if outcome.problem:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
