"""Writing a file for a user."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ligretto_spec.spec.core.errors import InvalidInput, printable


@contextmanager
def saving(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file to write, with its folder made. Failure is an `InvalidInput`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput(f"{printable(str(path))}: cannot be written: {error.strerror}. Check the path.") from None
