"""The command line: a thin file for each command."""

import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from ligretto_spec.spec.core.errors import InvalidInput, printable

from .streams import OutputFailed, guard_streams

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command, and exit with its status. Only a fault of this package leaves a traceback."""
    guard_streams()
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    if arguments is None:
        gc.freeze()  # what is loaded by now lives as long as the process, so no collection need look at it
        gc.set_threshold(50_000)  # positions are many small lists with no cycles, so frequent collections find nothing
    status, message = _outcome(sys.argv[1:] if arguments is None else arguments)
    if message:
        print("error:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    with suppress(OutputFailed):
        sys.stdout.flush()
    sys.exit(status)


def _stop(number: int, frame: object) -> NoReturn:
    """Stop as Ctrl-C does, so that a command cleans up."""
    if signal.Signals(number).name == "SIGHUP":
        signal.signal(number, signal.SIG_IGN)  # The shell sends it, and then the terminal does.
    raise KeyboardInterrupt


def _outcome(arguments: Sequence[str]) -> tuple[int, str]:
    """The exit status and the error message, if any. Returning frees the memory that a traceback holds."""
    try:
        from .app import run

        status = run(arguments)
        sys.stdout.flush()
    except InvalidInput as error:
        return BAD_INPUT, str(error)
    except MemoryError:
        return BAD_INPUT, "out of memory. Give it a smaller job, or more memory."
    except KeyboardInterrupt:
        return INTERRUPTED, ""
    except BrokenPipeError:
        return PIPE_CLOSED, ""
    except OutputFailed as error:
        return (PIPE_CLOSED, "") if error.reader_has_gone else (BAD_INPUT, str(error))
    except BaseException as error:  # SystemExit too: a plugin's status must not pass for ours
        from .plugin_errors import plugin_fault

        if not (fault := plugin_fault(error)):
            sys.excepthook(type(error), error, error.__traceback__)
        return BAD_INPUT, str(fault or "")
    return status, ""
