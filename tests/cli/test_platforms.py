"""What Windows does in its own way. These tests run everywhere."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from .conftest import COMMAND, launch

pytestmark = pytest.mark.slow


def write_script(path, words):
    """A script that runs these words and its own arguments, such as npm installs."""
    path.parent.mkdir(exist_ok=True)
    line = " ".join(f'"{word}"' for word in words)
    path.write_text(f'#!/bin/sh\nexec {line} "$@"\n')
    path.chmod(0o755)
    path.with_suffix(".cmd").write_text(f"@{line} %*\n")


@pytest.fixture
def scripts(folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
    write_script(folder / "bin/keep", [sys.executable, "-S", "keeper.py"])
    write_script(folder / "bin/ligretto-spec", COMMAND)


@pytest.mark.parametrize("program", ["keep", "bin/keep"])
def test_a_script_is_found_as_the_shell_finds_it(command, scripts, program):
    ran = command("check", "--effort", "0.1", "--rules", "ligretto", "--timeout", "60", "--json", "--", program)
    assert [failure["rule"] for failure in ran.json["failures"]] == ["match.win"]


def test_the_printed_commands_run_in_the_shell(command, scripts):
    Path("keeper.py").rename("our keeper.py")
    flags = ["--effort", "0.1", "--rules", "ligretto", "--timeout", "60", "--failures", "R&D"]
    report = command("check", *flags, "--", sys.executable, "our keeper.py").out
    lines = dict(line.split(maxsplit=1) for line in report.splitlines() if "R&D" in line)
    rerun, debug = (subprocess.run(line, shell=True, capture_output=True, check=False) for line in lines.values())
    assert (rerun.returncode, b"FAIL  match.win" in rerun.stdout) == (1, True)
    assert json.loads(debug.stdout)["winners"] == [0]


def test_more_jobs_than_windows_allows(folder):
    ran = launch("simulate --rounds 64 --limit 1 --jobs 64 --json")
    assert (ran.returncode, json.loads(ran.stdout)["rounds"]) == (0, 64)
