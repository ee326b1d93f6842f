"""The command line: a thin file for each command."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from ligretto_spec.spec.core.errors import InvalidInput, printable

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command, and exit with its status. Bad input, Ctrl-C and a closed pipe leave no traceback."""
    # Stopping as Ctrl-C does lets a command end the programs that it started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if arguments is None:
        gc.freeze()  # what is loaded by now lives as long as the process, so no collection need look at it
        gc.set_threshold(50_000)  # positions are many small lists with no cycles, so frequent collections find nothing
    try:
        from .app import run

        if sys.stdout is None:
            raise InvalidInput("standard output is closed. To discard it, send it to /dev/null.")
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except InvalidInput as error:
        status = _reported(error)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        status = PIPE_CLOSED
    except Exception as error:
        from .plugin_errors import plugin_fault

        status = _reported(plugin_fault(error) or _unwritten(error) or error)
    sys.exit(status)


def _drop_output() -> None:
    """Python flushes again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _unwritten(error: Exception) -> InvalidInput | None:
    """Files are written through `saving`, so a failed write that comes this far is one to standard output."""
    if not (isinstance(error, OSError) and error.errno in _UNWRITABLE and error.filename is None):
        return None
    _drop_output()
    return InvalidInput(f"standard output cannot be written: {error.strerror}. Send it elsewhere.")


def _reported(error: Exception) -> int:
    """Say what went wrong. A fault of this package keeps its traceback, but must not pass for a finding."""
    if isinstance(error, InvalidInput):
        print("error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
    else:
        sys.excepthook(type(error), error, error.__traceback__)
    return BAD_INPUT
