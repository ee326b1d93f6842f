import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT

COMMAND = [sys.executable, "-P", "-m", "ligretto_spec"]
"""As the installed command does, it keeps the current folder off the module path."""
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or devices")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a program that has a bug and a record."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    (tmp_path / "keeper.py").write_bytes((ROOT / "tests/compatibility/first_past.py").read_bytes())
    (tmp_path / "match.toml").write_bytes((ROOT / "examples/records/small.toml").read_bytes())
    return tmp_path


def words(line):
    """The arguments of a command line, in which KEEPER stands for that program."""
    return [each for word in line.split() for each in (KEEPER if word == "KEEPER" else [word])]


KEEPER = ["--", sys.executable, "-S", "keeper.py"]


def launch(line, start=COMMAND, **options):
    """Run the command in a process of its own."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.run([*start, *words(line)], **pipes | options, check=False, timeout=300)


PLUGIN = """
from dataclasses import dataclass
from typing import Literal

import ligretto_spec as ls

print("importing")


@dataclass(frozen=True, kw_only=True)
class Raises(ls.Win):
    kind: Literal["acme.raises"] = "acme.raises"

    def winners(self, rounds):
        print("thinking")
        return 1 // 0


@dataclass(frozen=True, kw_only=True)
class ReturnsNothing(ls.Win):
    kind: Literal["acme.returns-nothing"] = "acme.returns-nothing"

    def winners(self, rounds):
        pass
"""


@pytest.fixture
def faulty(tmp_path):
    """A plugin with kinds of `win` that go wrong."""
    (path := tmp_path / "faulty_kinds.py").write_text(PLUGIN)
    yield path
    sys.modules.pop(path.stem, None)


LABELLED = '''
from dataclasses import dataclass

import ligretto_spec as ls


@dataclass(frozen=True, kw_only=True)
class Labelled(ls.Win):
    """Nobody ever wins."""

    kind: str = "acme.labelled"
    label: str = ""
    tags: tuple[str, ...] = ("old",)

    def winners(self, rounds):
        return ()
'''


@pytest.fixture
def plugin(tmp_path):
    """The flag that loads a kind of `win` with keys that take text."""
    (path := tmp_path / "labelled_kind.py").write_text(LABELLED)
    yield "--plugin", path
    sys.modules.pop(path.stem, None)
