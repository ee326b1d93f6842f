"""The one place that writes files. A file is replaced whole, or stays as it was."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ligretto_spec.spec.core.errors import InvalidInput, printable

from .inputs import refuse_input

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


@contextmanager
def saving(path: Path, *, may_be_input: bool = False) -> Iterator[TextIO]:
    """A UTF-8 file to write, which takes the place of `path` if the block ends well. Failure is an `InvalidInput`.

    A device, a pipe and a descriptor such as `/dev/stdout` cannot be replaced, so they are written directly.
    """
    with _naming(path), suppress(FileExistsError):
        path.parent.mkdir(parents=True, exist_ok=True)
    if not may_be_input:
        refuse_input(path)
    with _naming(path):
        stream = _stream(path)
    if stream is not None:
        with _writing(stream, "w", path) as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with _writing(draft, "x", path) as file:
            with suppress(OSError):  # a new file, or a file system without modes
                shutil.copymode(target, draft)
            yield file
            file.flush()
            with _naming(path):
                os.fsync(file.fileno())
        if not may_be_input:
            refuse_input(path)  # a bot may have read it since
        with _naming(path):
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _stream(path: Path) -> Path | int | None:
    """What to open if the path must be written directly, and `None` if it is a regular file or a new one."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if (descriptor := _descriptor(path)) is not None:
        return os.dup(descriptor)  # Opening it again would cut short a file that the shell appends to.
    if not stat.S_ISREG(mode):
        return path
    if not os.access(path, os.W_OK):  # A rename would replace it all the same.
        raise PermissionError(errno.EACCES, "it is read-only")
    return None


def _descriptor(path: Path) -> int | None:
    """The open descriptor that an existing path stands for, as `/dev/stdout` does for 1."""
    if os.path.realpath(path.parent) == os.path.realpath("/dev/fd") and path.name.isdecimal():
        return int(path.name)
    return _descriptor(path.parent / path.readlink()) if path.is_symlink() else None


@contextmanager
def _writing(file: Path | int, mode: str, path: Path) -> Iterator[TextIO]:
    with _naming(path):
        raw = _NamedFile(file, mode, path)
    text = io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", "backslashreplace", newline="")
    try:
        yield text
        text.flush()
    finally:
        raw.close()  # Closing the text would flush it, and a second error would hide the first.


class _NamedFile(io.FileIO):
    """Names itself when a write fails, since several files may be open at once."""

    def __init__(self, file: Path | int, mode: str, path: Path) -> None:
        super().__init__(file, mode)
        self._path = path

    def write(self, data: "ReadableBuffer", /) -> int:
        with _naming(self._path):
            try:
                return super().write(data)
            except OSError as error:
                raise BrokenPipeError if is_closed_pipe(error) else error from None


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InvalidInput(f"{printable(str(path))}: cannot be written: {reason}. Name another file.") from None
