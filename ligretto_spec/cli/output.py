"""Everything that commands print goes through here."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text


def print_json(data: object) -> None:
    """One JSON document on standard output."""
    print(json.dumps(data))


def print_lines(lines: "Iterable[Text]") -> None:
    """Lines on standard output, in colour in a terminal unless `NO_COLOR` is set. None is wrapped or cut."""
    if not sys.stdout.isatty():
        for line in lines:
            print(line.plain)
        return
    from rich.console import Console

    console = Console(soft_wrap=True, highlight=False)
    for line in lines:
        console.print(line)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """A function to call with how much is done, and of how much. It moves a bar where standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
