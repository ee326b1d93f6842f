"""Bots and plugins: the file that was named is the one that runs, and it cannot choose our exit status."""

import json
import sys
from pathlib import Path

import pytest

import ligretto_spec as ls

from .conftest import launch, words

SPAWNING = "import multiprocessing as m; m.set_start_method('spawn'); from ligretto_spec.cli import main; main()"
BOT = """
import os, random, helpers, ligretto_spec as ls
import parts.deep
from parts import deep

class B(ls.Bot):
    def __init__(self):
        self.helper = helpers.Helper()
    def choose(self, sight, moves, rng):
        import late
        names = {NAME!r}, self.helper.name, parts.deep.name, deep.name, late.name
        os.write(2, f"{{moves[0].player}} {{' '.join(sorted(set(names)))}}\\n".encode())
        return random.choice(moves)
"""


def write_bot(file):
    path, name = Path(file), Path(file).parent.name
    (path.parent / "parts").mkdir(parents=True, exist_ok=True)
    path.write_text(BOT.format(NAME=name))
    (path.parent / "helpers.py").write_text(f"class Helper: name = {name!r}")
    (path.parent / "late.py").write_text(f"name = {name!r}")
    (path.parent / "parts/deep.py").write_text("import helpers; name = helpers.Helper.name")


@pytest.mark.parametrize(
    ("files", "jobs"),
    [
        ("old/bots.py new/bots.py", 1),
        pytest.param("old/random.py new/rich.py third/my.bot-2.PY fourth/__main__.py", 1, marks=pytest.mark.slow),
        pytest.param("old/bots.py new/bots.py third/random.py fourth/v1.2.py", 2, marks=pytest.mark.slow),
    ],
)
def test_each_seat_is_played_by_its_own_file_with_its_own_neighbours(folder, files, jobs):
    for file in files.split():
        write_bot(file)
    bots = " ".join(f"--bot {file}:B" for file in files.split())
    ran = launch(f"simulate --rounds 2 --limit 60 --jobs {jobs} {bots}", [sys.executable, "-P", "-c", SPAWNING])
    assert ran.returncode == 0, ran.stderr
    assert set(ran.stderr.splitlines()) == {f"{seat} {Path(file).parent}" for seat, file in enumerate(files.split())}


KIND = """
import sys
from dataclasses import dataclass
from typing import Literal
import ligretto_spec as ls

@dataclass(frozen=True, kw_only=True)
class Own(ls.Win):
    kind: Literal["acme.{name}"] = "acme.{name}"
    def winners(self, rounds):
        {body}
"""


def test_two_plugins_with_one_file_name_are_both_loaded(command, folder):
    for seat, name in enumerate(("old", "new")):
        Path(name).mkdir()
        Path(name, "kinds.py").write_text(KIND.format(name=name, body=f"return ({seat},)"))
    ask = ["ask", {"op": "winners", "rounds": [[0, 0]]}, *words("--plugin old/kinds.py --plugin new/kinds.py --json")]
    assert [command(*ask, "--set", f"win=acme.{name}").json["winners"] for name in ("old", "new")] == [[0], [1]]


@pytest.mark.parametrize("neighbour", ["notes.py", "csv.py"])
def test_a_plugin_that_a_bot_imports_is_loaded_once(command, folder, neighbour):
    Path(neighbour).write_text("raise SystemExit")
    Path("shared_kinds.py").write_text(KIND.format(name="x", body="return ()") + "print('loaded')")
    Path("importer.py").write_text("import shared_kinds\nfrom ligretto_spec import Bot as B")
    ran = command(*words("simulate --rounds 1 --limit 5 --plugin shared_kinds.py --bot importer:B"))
    assert (ran.status, ran.err) == (0, "loaded\n")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("sys.exit(0)", "cannot be imported: SystemExit"),
        ("class B(ls.Bot):\n    def __init__(self): sys.exit(0)", "SystemExit(0)"),
        ("class B(ls.Bot):\n    def choose(self, *given): sys.exit(1)", "the bot B at seat 0 raised SystemExit"),
    ],
)
def test_a_bot_that_exits_is_an_error(command, folder, code, message):
    Path("quitter.py").write_text(f"import sys, ligretto_spec as ls\n{code}")
    ran = command(*words("simulate --rounds 1 --bot quitter.py:B"))
    assert (ran.status, ran.out, message in ran.err) == (2, "", True)


def test_a_bot_that_exits_is_an_error_in_python_too():
    class Quitter(ls.Bot):
        def choose(self, *given):
            sys.exit(0)

    with pytest.raises(ls.InvalidInput, match="raised SystemExit"):
        ls.simulate(rounds=1, bots=[Quitter()])


WINNERS = '{"op":"winners","rounds":[[1,2]]}'
QUITTING = "--plugin quitter.py --set win=acme.quits"


@pytest.mark.parametrize(
    "line",
    [
        f"ask {WINNERS} {QUITTING}",
        f"compare {WINNERS} {QUITTING}",
        f"replay match.toml {QUITTING}",
        f"vectors {QUITTING} --out vectors",
        pytest.param(f"check --rules ligretto {QUITTING} KEEPER", marks=pytest.mark.slow),
        f"simulate --matches 2 --players 2 {QUITTING}",
        pytest.param(f"simulate --matches 2 --players 2 --jobs 2 {QUITTING}", marks=pytest.mark.slow),
    ],
)
def test_a_kind_that_exits_is_an_error(command, folder, line):
    Path("quitter.py").write_text(KIND.format(name="quits", body="sys.exit(0)"))
    ran = command(*words(line))
    assert (ran.status, ran.out, "SystemExit" in ran.err, '"acme.quits"' in ran.err) == (2, "", True, True)


def test_serve_outlives_a_kind_that_exits(command, folder):
    Path("quitter.py").write_text(KIND.format(name="quits", body="sys.exit(0)"))
    ran = command(*words(f"serve {QUITTING}"), stdin=f"{WINNERS}\n".encode() * 2)
    assert [json.loads(line)["error"]["code"] for line in ran.out.splitlines()] == ["bad-rules"] * 2
