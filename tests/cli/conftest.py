import sys

import pytest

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
