"""The files that a run has read, so that it writes over none of them."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable

_READ: ContextVar[set[str | int] | None] = ContextVar("files read", default=None)


@contextmanager
def tracking_inputs() -> Iterator[None]:
    """Make the block one run, or part of the run that is under way."""
    outer = _READ.get()
    token = _READ.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _READ.reset(token)


def note_input(file: str | os.PathLike[str] | int) -> None:
    """Count a path or a descriptor among this run's inputs. It need not exist."""
    if (read := _READ.get()) is not None:
        with suppress(OSError, ValueError):  # then nobody can read it
            read.add(file if isinstance(file, int) else os.path.realpath(file))


def check_outputs(outputs: dict[str, str | os.PathLike[str] | None]) -> None:
    """Refuse outputs that are inputs, or one another. The keys are the flags or arguments that name them."""
    names: dict[str, str] = {}
    for name, path in outputs.items():
        if path is None:
            continue
        with error_context(name):
            if "\0" in os.fspath(path):
                raise InvalidInput("a path cannot hold a null character.")
            refuse_input(path)
        if (other := names.setdefault(os.path.normcase(os.path.realpath(path)), name)) != name:
            raise InvalidInput(f"{other} and {name} name the same file. Give each its own.")


def refuse_input(path: str | os.PathLike[str]) -> None:
    """Raise `InvalidInput` if this is, under any name, a regular file that the run has read or imported."""
    if (identity := _identity(path)) is None:
        return
    sources = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    if identity in map(_identity, [*(_READ.get() or ()), *filter(None, sources)]):
        raise InvalidInput(f"this would write over {printable(os.fspath(path))}, an input. Name another file.")


def _identity(file: str | os.PathLike[str] | int) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        if stat.S_ISREG((status := os.stat(file)).st_mode):
            return status.st_dev, status.st_ino
    return None
