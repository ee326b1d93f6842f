"""A program in another process, which may exit, hang or flood."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.text import DEEPEST
from ligretto_spec.spec.core.errors import quoted

from .program import HELLO, NoAnswer, Program

TIMEOUT = 4.0
_START_UP = 2.5
"""How many times as long the answer to `hello` may take."""
_LONGEST_ANSWER = 2**20
_MOST_SKIPPED_BYTES = 32 * 2**20
_MOST_SKIPPED_LINES = 100_000
_LOG_BYTES = 2000
_GRACE = 0.5


class ProcessProgram(Program):
    """Starts the command when it is first asked, and again after each crash."""

    is_costly = True

    def __init__(self, command: Sequence[str], timeout: float = TIMEOUT) -> None:
        self._command, self._timeout = command, timeout
        self._child: _Child | None = None
        self._asked = 0

    def greet(self) -> Data:
        self.close()
        self._child = _Child(self._command)
        return self._exchange(self._child, HELLO, self._timeout * _START_UP)

    def ask(self, request: Data, following: Data | None = None) -> Data:
        if self._child is None:
            self.greet()
        assert self._child
        return self._exchange(self._child, request, self._timeout, following)

    def _exchange(self, child: "_Child", request: Data, timeout: float, following: Data | None = None) -> Data:
        for unsent in filter(None, (None if child.awaited is request else request, following)):
            self._asked += 1
            child.requests.put({"id": self._asked, **unsent})
        child.awaited = following
        try:
            result = child.answers.get(timeout=timeout)
        except Empty:
            hint = f"; its last line was {quoted(child.skipped, 120)}" if child.skipped else ""
            what = f"no answer in {timeout:g} s. Answer with the request's id, end the line, and flush it{hint}"
            raise self._lost(child, NoAnswer("silence", what)) from None
        if isinstance(result, dict):
            return result
        if isinstance(result, NoAnswer):
            raise result
        raise self._lost(child, NoAnswer("crash", result or child.ending()))

    def _lost(self, child: "_Child", trouble: NoAnswer) -> NoAnswer:
        self._child = None
        child.kill()
        trouble.log = child.log.decode(errors="replace")
        return trouble

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            try:
                child.requests.put(None)
                child.ending()
            finally:
                child.kill()


class _Child:
    """One run of the command. Threads do all that can block, so that the caller can always give up."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            words = [_windows_program(command[0]), *command[1:]] if sys.platform == "win32" else command
            self._process = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise NoAnswer(
                "crash", f"{quoted(command[0], 200)} cannot be started: {reason}{_hint(command[0])}"
            ) from None
        self.requests: SimpleQueue[Data | None] = SimpleQueue()
        """Each is written only when the one before it has been answered."""
        self.answers: SimpleQueue[Data | NoAnswer | str] = SimpleQueue()
        """Each answer; or why there is none, which is empty if the output has ended."""
        self.awaited: Data | None = None
        """The request that was sent ahead."""
        self.log, self.skipped = b"", ""
        self._listener = Thread(target=self._keep_log, daemon=True)
        self._listener.start()
        Thread(target=self._talk, daemon=True).start()

    def _keep_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            while chunk := os.read(stream.fileno(), 2**16):
                self.log = (self.log + chunk)[-_LOG_BYTES:]

    def _talk(self) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError), self._process.stdout, self._process.stdin as stdin:
            while request := self.requests.get():
                with suppress(OSError):
                    stdin.write(json.dumps(request).encode() + b"\n")
                    stdin.flush()
                self.answers.put(self._read_answer(request))

    def _read_answer(self, request: Data) -> Data | NoAnswer | str:
        assert self._process.stdout
        self.skipped, read = "", 0
        for _ in range(_MOST_SKIPPED_LINES):
            if not (line := self._process.stdout.readline(_LONGEST_ANSWER)):
                return ""
            text = line.decode(errors="replace").lstrip("\ufeff \t")
            if len(line) == _LONGEST_ANSWER and not line.endswith(b"\n"):
                ending, read = self._rest_of_line(read)
                if text.startswith("{") and ending and _has_id(text + ending, request):
                    return NoAnswer("malformed", f"the answer is longer than the limit of {_LONGEST_ANSWER >> 20} MiB.")
            elif text.startswith("{") and (answer := _answer_in(text, request)):
                return answer
            self.skipped, read = line[:200].decode(errors="replace").strip(), read + len(line)
            if read > _MOST_SKIPPED_BYTES:
                return f"it printed more than {_MOST_SKIPPED_BYTES >> 20} MiB without an answer"
        return f"it printed more than {_MOST_SKIPPED_LINES:,} lines without an answer"

    def _rest_of_line(self, read: int) -> tuple[str, int]:
        """Skip to the end of a long line. Return its last bytes if it has an end, and the bytes skipped in all."""
        assert self._process.stdout
        tail = b""
        while read <= _MOST_SKIPPED_BYTES and (more := self._process.stdout.readline(_LONGEST_ANSWER)):
            tail, read = (tail + more)[-200:], read + len(more)
            if more.endswith(b"\n"):
                return tail.decode(errors="replace"), read
        return "", read

    def ending(self) -> str:
        """Wait a moment for the process to end, and say how it did."""
        try:
            status = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        return f"it was ended by signal {-status}" if status < 0 else f"it exited with status {status}"

    def kill(self) -> None:
        """End the process and all that it started."""
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.requests.put(None)
        self._listener.join(_GRACE)


def _windows_program(name: str) -> str:
    """The file that a name such as npm stands for. Windows itself tries only .exe, and the shell tries PATHEXT."""
    endings = [*os.environ.get("PATHEXT", "").split(os.pathsep), ""]
    # Before Python 3.12, `which` tries no endings on a name with a folder.
    names = [name + ending for ending in endings] if os.path.dirname(name) else [name]
    return os.path.normpath(next(filter(None, map(shutil.which, names)), name))


def _answer_in(text: str, request: Data) -> Data | NoAnswer | None:
    try:
        data: Data = json.loads(text, parse_constant=str, parse_float=_finite)
    except RecursionError:
        too_deep = NoAnswer("malformed", f"the answer is nested deeper than the limit of {DEEPEST}.")
        return too_deep if _has_id(text, request) else None
    except ValueError:
        return None
    # A program that logs its requests prints the awaited id too.
    return data if data.get("id") == request["id"] and data != request else None


def _has_id(text: str, request: Data) -> bool:
    return re.search(rf'"id"\s*:\s*{request["id"]}\b', text) is not None


def _finite(text: str) -> float | str:
    """A number that JSON cannot write again stays text, so that a report can hold it."""
    return number if abs(number := float(text)) < float("inf") else text


def _hint(program: str) -> str:
    """The likely reason why a program could not be started, as the end of a message."""
    if os.path.isfile(program):
        return '. Write it as in a shell, such as "node adapter.js" or "./adapter". For a log, use --log'
    return ". Write the command without quotes round it" if " " in program else ""
