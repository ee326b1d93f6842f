"""Clocks for functions and for processes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

COMMAND = str(Path(sys.executable).with_name("ligretto-spec"))

# A child's peak memory starts from its parent's, so a small process starts the one that is measured.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print([os.waitstatus_to_exitcode(status), time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss])
"""


class Cost(NamedTuple):
    """What a process used, from its start to its end."""

    wall: float
    cpu: float
    mebibytes: float


def cost(command: Sequence[str], *, stdin: Path = Path(os.devnull), status: int = 0) -> Cost:
    """Run a command as a user would, with bytecode kept and output buffered. Another exit status is an error."""
    unusual = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    env = {name: value for name, value in os.environ.items() if name not in unusual}
    with stdin.open("rb") as file:
        printed = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *command], stdin=file, env=env)
    ended, wall, cpu, peak = json.loads(printed)
    if ended != status:
        raise RuntimeError(f"{command} exited with {ended}, not {status}")
    return Cost(wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def cpu_time(work: Callable[[], object]) -> float:
    """The seconds that a call takes in this process."""
    began = time.process_time()
    work()
    return time.process_time() - began


def best(clocks: Sequence[Callable[[], float]], tries: int) -> list[float]:
    """The least reading of each clock. They take turns, so that a change of load falls on all alike."""
    return [min(readings) for readings in zip(*([clock() for clock in clocks] for _ in range(tries)), strict=True)]
