"""Standard output and error that may be closed, full, or in an encoding that lacks some characters."""

import errno
import io
import os
import sys
from typing import TextIO

from ligretto_spec.protocol.saving import is_closed_pipe


class OutputFailed(BaseException):
    """Standard output cannot be written. It is not an `Exception`, so that no bot or library is blamed for it."""

    def __init__(self, error: OSError) -> None:
        super().__init__(
            "standard output is closed. To discard it, send it to /dev/null."
            if error.errno == errno.EBADF
            else f"standard output cannot be written: {error.strerror}. Send it elsewhere."
        )
        self.reader_has_gone = is_closed_pipe(error)


def guard_streams() -> None:
    """From now on a failed write to standard output raises `OutputFailed`, and one to standard error is dropped."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _Guarded(sys.stdout or _stand_in(1, os.O_RDONLY), is_needed=True)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _Guarded(sys.stderr or _stand_in(2, os.O_WRONLY), is_needed=False)


class _Guarded:
    """A stream that discards all that follows its first failed write."""

    def __init__(self, stream: TextIO, *, is_needed: bool) -> None:
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(errors="backslashreplace")
        self._stream, self._is_needed = stream, is_needed

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._failed(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._failed(error)

    def _failed(self, error: OSError) -> None:
        _point_at_nothing(self._stream.fileno(), os.O_WRONLY)  # Python flushes again as it exits.
        if self._is_needed:
            raise OutputFailed(error) from None


def _stand_in(descriptor: int, mode: int) -> TextIO:
    """Take the place of a closed stream, or the next file to be opened would get its descriptor."""
    _point_at_nothing(descriptor, mode)
    return open(descriptor, "w", encoding="utf-8", closefd=False)


def _point_at_nothing(descriptor: int, mode: int) -> None:
    os.dup2(os.open(os.devnull, mode), descriptor)
    os.set_inheritable(descriptor, True)
