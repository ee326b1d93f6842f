"""Property tests draw the same examples on every run. `--hypothesis-profile thorough` draws 20 times as many."""

import gc
import io
import json
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from ligretto_spec.cli import main

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")
# Hypothesis also draws constants from whichever of our modules are loaded, so examples would depend on test order.
providers._get_local_constants = lambda: providers._local_constants
# As in the command line: positions are many small values with no cycles, so frequent collections only cost time.
gc.set_threshold(50_000)

ROOT = Path(__file__).parent.parent


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(capsys, monkeypatch):
    """Run `ligretto-spec` in this process. An argument that is a dict is passed as JSON."""
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(sys, "path", list(sys.path))  # --plugin adds to it
    handlers = {each: signal.getsignal(each) for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")}

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main([json.dumps(each) if isinstance(each, dict) else str(each) for each in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)
