"""`ligretto-spec simulate`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys

import pytest

import ligretto_spec as ls
from ligretto_spec.cli.app import run

OWN = """
import os, sys, time
from dataclasses import dataclass
from typing import Literal
import ligretto_spec as ls

@dataclass(frozen=True, kw_only=True)
class SeatOne(ls.Win):
    kind: Literal["acme.seat-one"] = "acme.seat-one"
    def winners(self, rounds):
        return (1,)

class Chatty(ls.Bot):
    def choose(self, sight, moves, chance):
        print("thinking")
        return super().choose(sight, moves, chance)

class Hanging(ls.Bot):
    def choose(self, sight, moves, chance):
        os.write(2, b"playing\\n")
        while True:
            time.sleep(0.01)

class Dying(ls.Bot):
    def choose(self, sight, moves, chance):
        os._exit(1)
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    started = []

    def start(words):
        command = [sys.executable, "-m", "ligretto_spec", "simulate", *words.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        if not process.stdout.closed:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def test_json_is_the_functions_result_with_plain_numbers_at_the_top(capsys):
    assert run(["simulate", "--players", "3", "--rounds", "3", "--seed", "-7", "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert document == ls.simulate(players=3, rounds=3, seed=-7).to_json()
    assert (document["rounds"], document["cut_off"]) == (3, 0)
    for key in ("stalemate", "dead", "caller_loses", "mean_moves"):
        assert document["intervals"][key][0] <= document[key] <= document["intervals"][key][1]


def test_the_report_shows_rounds_that_are_cut_off_and_saves_both_files(capsys, tmp_path):
    files = ["--csv", str(tmp_path / "a.csv"), "--record", str(tmp_path / "a.json")]
    assert run(["simulate", "--rounds", "3", "--limit", "5", "--against", "ligretto-fr", *files]) == 0
    assert "rounds cut off 3 of 3 3 of 3" in " ".join(capsys.readouterr().out.split())
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 2 * 3
    assert run(["replay", str(tmp_path / "a.json")]) == 0


@pytest.mark.slow
def test_own_kinds_and_bots_reach_the_workers_and_what_they_print_stays_out_of_the_json(start):
    process = start(
        "--plugin own.py --set win=acme.seat-one --bot default --bot own.py:Chatty --matches 2 --jobs 2 --json"
    )
    out, err = process.communicate(timeout=60)
    assert json.loads(out)["match_wins"] == [0, 1, 0, 0]
    assert "thinking" in err


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        pytest.param(os.kill, signal.SIGTERM, 130, marks=pytest.mark.slow),
        pytest.param(os.killpg, signal.SIGHUP, 130, marks=pytest.mark.slow),
        pytest.param(os.kill, signal.SIGKILL, -signal.SIGKILL, marks=pytest.mark.slow),
    ],
)
def test_stopping_it_leaves_no_traceback_and_no_worker(start, send, number, status):
    process = start("--bot own.py:Hanging --jobs 2")
    assert [process.stderr.readline(), process.stderr.readline()] == ["playing\n"] * 2
    send(process.pid, number)
    # The workers hold these pipes too, so they close only when all have gone.
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == status


@pytest.mark.slow
def test_a_worker_that_dies_is_an_error_and_no_hang(start):
    process = start("--bot own.py:Dying --jobs 2")
    assert process.communicate(timeout=60)[1] == "error: jobs: a worker process died. Run with one job to see why.\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--rounds 0", "rounds: expected a whole number from 1"),
        ("--reaction fast", "--reaction: expected numbers with commas"),
        ("--bot Careful", "as in my_bots.py:Careful"),
        ("--bot missing.py:Careful", "there is no such file"),
        ("--bot ligretto_spec:Bott", "The bots are: Bot"),
        ("--against nothing", "--against: "),
        ("--record kept.csv", "name the same file"),
        ("--record record.toml", "writes JSON"),
    ],
)
def test_a_bad_flag_is_named_and_overwrites_nothing(words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "kept.csv").write_text("kept")
    with pytest.raises(ls.InvalidInput, match=message):
        run(["simulate", "--csv", "kept.csv", *words.split()])
    assert (tmp_path / "kept.csv").read_text() == "kept"
