"""However a run ends, and whatever became of its streams, it cleans up and its status means what the manual says."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from .conftest import COMMAND, launch, posix, words

HANGING = "import os, time; input(); open('started', 'w').write(str(os.getpid())); time.sleep(600)"
"""It reports only once it has been greeted, so that a signal cannot arrive while it is still being started."""


@posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
@pytest.mark.slow
def test_a_signal_ends_the_program_under_test_too(folder, name):
    os.mkfifo("started")
    arguments = [*COMMAND, "check", "--timeout", "300", "--", sys.executable, "-c", HANGING]
    options = {"stderr": subprocess.PIPE, "preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)}
    with subprocess.Popen(arguments, **options) as process:
        program = int(Path("started").read_text())
        process.send_signal(getattr(signal, name))
        assert (process.communicate(timeout=100)[1], process.returncode) == (b"", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(program, signal.SIGKILL)


@posix
@pytest.mark.slow
def test_under_nohup_a_hangup_is_still_ignored(folder):
    Path("bots.py").write_text("import os, signal; os.kill(os.getpid(), signal.SIGHUP); from ligretto_spec import Bot")
    assert launch("simulate --rounds 1 --limit 5 --bot bots.py:Bot", ["nohup", *COMMAND]).returncode == 0


GREEDY = """
from dataclasses import dataclass
from typing import Literal
import ligretto_spec as ls

@dataclass(frozen=True, kw_only=True)
class Greedy(ls.Misplay):
    kind: Literal["acme.greedy"] = "acme.greedy"
    def penalise(self, *given):
        return bytearray(2**62)
"""


@pytest.mark.parametrize("line", ["explore --max-positions 50", "vectors --out vectors"])
def test_running_out_of_memory_is_no_finding(command, folder, line):
    Path("greedy.py").write_text(GREEDY)
    ran = command(*words(f"{line} --plugin greedy.py --set misplay=acme.greedy"))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("error: out of memory")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_search_that_fills_the_memory_says_so(folder):
    Path("greedy.py").write_text(GREEDY.replace("return bytearray(2**62)", "while True: given = given, {}"))
    limited = ["sh", "-c", 'ulimit -v 300000; exec "$@"', "sh", *COMMAND]
    assert "INCOMPLETE" in launch("explore --max-positions 5", limited).stdout
    ran = launch("explore --plugin greedy.py --set misplay=acme.greedy", limited)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr.startswith("error: out of memory")


def redirected(redirection):
    if "/dev/full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("needs a device that is always full")
    return ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND]


@posix
@pytest.mark.parametrize(
    ("line", "redirection"), [("rules", ">/dev/full"), ("vectors", ">/dev/full"), ("rules", ">&-")]
)
def test_standard_output_that_cannot_be_written_is_one_line_of_error(folder, line, redirection):
    ran = launch(line, redirected(redirection))
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert ran.stderr.startswith("error: standard output")


@posix
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize(
    ("line", "status", "lines"),
    [("rules nothing", 2, 0), ("simulate --rounds 1 --limit 5 --bot chatty.py:Bot --json", 0, 1)],
)
@pytest.mark.slow
def test_standard_error_that_cannot_be_written_changes_nothing(folder, redirection, line, status, lines):
    Path("chatty.py").write_text("print('hello'); from ligretto_spec import Bot")
    ran = launch(line, redirected(redirection))
    assert (ran.returncode, len(ran.stdout.splitlines())) == (status, lines)


@pytest.mark.parametrize("line", ["vectors", "--help", pytest.param("vectors --out /dev/stdout", marks=posix)])
@pytest.mark.slow
def test_a_closed_pipe_ends_the_run_quietly(folder, line):
    reader, writer = os.pipe()
    os.close(reader)
    ran = launch(line, stdout=writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, "")


@posix
@pytest.mark.slow
def test_a_terminal_that_is_not_utf_8_shows_escapes(folder):
    Path("ours.toml").write_text('name = "Küche ♥"', encoding="utf-8")
    screen, terminal = os.openpty()
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, "rules", "ours.toml"], stdout=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as file, suppress(OSError):  # how Linux says that it is closed
            while chunk := file.read(4096):
                shown += chunk
    assert (process.returncode, rb"K\xfcche \u2665" in shown) == (0, True)
