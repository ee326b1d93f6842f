"""Where a command's output goes: never over its input, and never into a traceback."""

import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "arguments",
    [
        "simulate --rounds 1 --rules {} --record {}",
        "simulate --rounds 1 --against {} --csv {}",
        "vectors --rules {} --out {}",
        "check --rules {} --junit {} -- program",
        "check --rules {} --accept {} --accept-all -- program",
        "check --junit {} -- node {}",
        "identify --rules {} --out {} -- program",
    ],
)
def test_an_input_is_not_written_over(command, tmp_path, arguments):
    (path := tmp_path / "mine").write_text(text := '{"extends": "nerts"}')
    ran = command(*(word.format(path) for word in arguments.split()))
    assert (ran.status, "would write over" in ran.err, path.read_text()) == (2, True, text)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("arguments", "redirection"), [("rules", ">/dev/full"), ("vectors", ">/dev/full"), ("rules", ">&-")]
)
def test_standard_output_that_cannot_be_written_is_one_line_of_error(arguments, redirection):
    script = f'"$0" -m ligretto_spec {arguments} {redirection}'
    ran = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert ran.stderr.startswith("error: standard output")
