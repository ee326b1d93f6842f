"""The files that commands write: whole or not at all, and never over an input."""

import json
import os
import re
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import ligretto_spec as ls
from ligretto_spec.conformance import vectors

from .conftest import launch, posix, words

CHECK = "check --effort 0.1 --rules ligretto"
ROUND = "simulate --rounds 1 --limit 5"
OLD = '# Ours, written by hand.\n[[departure]]\nrule = "deck.cards"\nwhy = "We lost a card."\n'
SLOW = pytest.mark.slow
WRITERS = [
    "vectors --rules ligretto-dice --out {}",
    f"{ROUND} --csv {{}}",
    f"{ROUND} --record {{}}",
    f"{CHECK} --junit {{}} KEEPER",
    f"{CHECK} --accept {{}} --accept-all KEEPER",
    "identify --out {} KEEPER",
]


@pytest.fixture
def run(command, folder, monkeypatch):
    monkeypatch.setattr(vectors, "FEWEST", 0)
    return lambda line: command(*words(line))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@contextmanager
def disk_with_room_for(size):
    import resource

    limits, caching = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # Python would keep the files that it cut short.
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = caching


@posix
@pytest.mark.parametrize("line", [pytest.param(each, marks=SLOW if "KEEPER" in each else ()) for each in WRITERS])
def test_a_failed_write_names_its_file_and_leaves_the_old_one(run, folder, line):
    Path("ours").write_text(OLD)
    before = contents(folder)
    with disk_with_room_for(20):
        ran = run(line.format("ours"))
    assert (ran.status, contents(folder)) == (2, before)
    assert "error: ours: cannot be written" in ran.err
    assert "is in ours" not in ran.out


@posix
@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.slow
def test_a_link_is_followed_and_the_file_keeps_its_mode(run, folder, line):
    (real := folder / "real").write_text(OLD)
    real.chmod(0o640)
    Path("link").symlink_to("real")
    assert run(line.format("link")).status in (0, 1)
    assert (Path("link").is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert real.read_text() not in (OLD, "")
    assert set(contents(folder)) == {"keeper.py", "match.toml", "link", "real"}


def test_a_read_only_file_is_not_replaced(run):
    (path := Path("ours")).write_text(OLD)
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write any file")
    assert (run(f"{ROUND} --csv ours").status, path.read_text()) == (2, OLD)


@pytest.mark.parametrize("old", [OLD, None])
def test_interrupted_vectors_leave_no_part_of_a_file(run, folder, monkeypatch, old):
    def interrupted(rules, seed):
        yield from [{"name": "x" * 1000}] * 74
        raise KeyboardInterrupt

    if old:
        Path("ours").write_text(old)
    before = contents(folder)
    monkeypatch.setattr(vectors, "vectors", interrupted)
    assert (run("vectors --out ours").status, contents(folder)) == (130, before)


@pytest.mark.parametrize(("bad", "good"), [("record", "csv"), ("csv", "record")])
def test_one_unwritable_file_does_not_cost_the_other(run, folder, bad, good):
    Path("ours").write_text(OLD)
    before = contents(folder)
    ran = run(f"{ROUND} --{bad} keeper.py/x --{good} ours")
    assert (ran.status, contents(folder)) == (2, before)
    assert f"{Path('keeper.py/x')}: cannot be written" in ran.err
    with pytest.raises(ls.InvalidInput, match="cannot be written"):
        ls.simulate(rounds=1, **{bad: "keeper.py/x", good: "ours"})
    assert contents(folder) == before


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("rounds", [1, 400])
@pytest.mark.parametrize(("bad", "good"), [("record", "csv"), ("csv", "record")])
def test_of_two_open_files_the_one_that_is_full_is_named(run, bad, good, rounds):
    Path("ours").write_text(OLD)
    ran = run(f"simulate --rounds {rounds} --limit 1 --{bad} /dev/full --{good} ours")
    assert (ran.status, Path("ours").read_text()) == (2, OLD)
    assert ran.err.startswith("error: /dev/full: cannot be written")


@posix
def test_a_full_temporary_folder_is_not_blamed_on_the_log(run):
    with disk_with_room_for(20):
        ran = run("check --log match.toml")
    assert (ran.status, "match.toml: cannot be copied to a temporary file" in ran.err) == (2, True)


def test_a_failed_simulation_leaves_the_files_and_an_interrupted_one_saves_whole_rounds(folder):
    def stop_with(error):
        def progress(done, total):
            if done == 2:
                raise error

        with pytest.raises(error):
            ls.simulate(limit=5, csv="ours", record="ours.json", progress=progress)

    Path("ours").write_text(OLD)
    before = contents(folder)
    stop_with(OSError)
    assert contents(folder) == before
    stop_with(KeyboardInterrupt)
    assert (len(Path("ours").read_text().splitlines()), len(ls.replay("ours.json").rulings)) == (1 + 2, 2)


@posix
def test_standard_output_and_a_named_pipe_are_written_directly(folder):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    Path("all").write_text("earlier\n")
    with open("all", "a") as appended:
        assert launch(f"{ROUND} --csv /dev/stdout --record pipe --json", stdout=appended).returncode == 0
    earlier, header, _row, report = Path("all").read_text().splitlines()
    assert (earlier, header[:9], json.loads(report)["rounds"]) == ("earlier", "side,name", 1)
    with open(reader) as pipe:
        assert len(json.load(pipe)["rounds"]) == 1


@pytest.mark.parametrize(
    "line",
    [
        *(re.sub(r" --rules \S+", "", line) for line in WRITERS),
        "check --junit {} --log match.toml",
        "identify --out {} --log match.toml",
    ],
)
@pytest.mark.parametrize("name", ["ours", "base", "hard"])
def test_no_output_is_a_rule_set_or_one_that_it_extends(run, folder, line, name):
    Path("ours").write_text('extends = "./base"')
    Path("base").write_text("{}")  # It would pass for a file of accepted departures too.
    os.link("base", "hard")
    before = contents(folder)
    ran = run(line.format(name).replace(" ", " --rules ours ", 1))
    assert (ran.status, f"would write over {name}, an input" in ran.err, contents(folder)) == (2, True, before)


@pytest.mark.parametrize(
    "line",
    [
        f"{ROUND} --against ours --csv base",
        f"{ROUND} --against ours --csv new/../base",
        f"{ROUND} --bot own_bots:B --csv own_bots.py",
        f"{ROUND} --bot own_bots.py:B --record own_parts.py",
        f"{ROUND} --bot own_bots.py:B --csv weights",
        "simulate --rounds 1 --limit 99 --bot own_bots.py:B --csv openings",
        "check --junit keeper.py KEEPER",
        "check --junit keeper.py -- program --script=keeper.py",
        "check --accept accepted --junit accepted KEEPER",
        "check --case case --junit case KEEPER",
        "check --log match.toml --junit match.toml",
        "check --log record --junit base",
        "identify --log match.toml --out match.toml",
    ],
)
def test_no_output_is_another_input(run, folder, line):
    rules = 'deck = { ranks = 2 }\nlayout = { stack = 2, row = [1] }\nextends = "./base"'
    record = [each for each in Path("match.toml").read_text().splitlines() if not each.startswith("rules")]
    files = {
        "ours": 'extends = "./base"',
        "small": rules,
        "base": "{}",
        "accepted": OLD,
        "weights": "1",
        "openings": "2",
        "case": '{"op": "winners", "rounds": [[99, 100]]}',
        "record": "\n".join(['rules = "./small"', *record]),
        "own_parts.py": "WEIGHTS = open('weights').close()",
        "own_bots.py": "import own_parts, ligretto_spec as ls\n"
        "class B(ls.Bot):\n    def choose(self, *given): open('openings', 'rb').close()",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    before = contents(folder)
    ran = run(line)
    assert (ran.status, "would write over" in ran.err, contents(folder)) == (2, True, before), ran.err


@pytest.mark.slow
def test_no_output_is_the_file_on_standard_input(folder):
    before = contents(folder)
    with open("match.toml") as log:
        ran = launch("check --log - --junit match.toml", stdin=log)
    assert (ran.returncode, "would write over" in ran.stderr, contents(folder)) == (2, True, before)


def test_in_python_a_call_spares_its_own_inputs_and_not_those_of_earlier_calls(folder):
    Path("ours").write_text('extends = "./base"')
    Path("base").write_text("{}")
    with pytest.raises(ls.InvalidInput, match="csv: this would write over base"):
        ls.simulate("ours", rounds=1, csv="base")
    assert Path("base").read_text() == "{}"
    ls.simulate(rounds=1, limit=5, csv="base")
    assert Path("base").read_text().startswith("side,name")


def test_two_outputs_are_not_one_file(run):
    ran = run("check --junit new --accept ./new --accept-all KEEPER")
    assert (ran.status, "name the same file" in ran.err, os.path.exists("new")) == (2, True, False)


@pytest.mark.slow
def test_a_saved_failure_is_never_replaced_by_another_case(run, folder):
    assert run(f"{CHECK} KEEPER").status == 1
    first = contents(folder / "failures")
    assert list(first) == ["match.win.jsonl"]
    for _ in range(2):
        ran = run(f"{CHECK} --set win.points=98 KEEPER")
        assert f"--case {Path('failures/match.win-2.jsonl')}" in ran.out
        assert len(contents(folder / "failures")) == 2
        assert contents(folder / "failures").items() >= first.items()
    assert f"--case {Path('failures/match.win.jsonl')}" in run(f"{CHECK} KEEPER").out


@pytest.mark.slow
def test_a_failure_that_is_not_saved_has_no_command_to_run_it_again(run):
    ran = run(f"{CHECK} --failures keeper.py KEEPER")
    assert (ran.status, "the failures are not saved" in ran.err, "--case" in ran.out) == (1, True, False)


@pytest.mark.parametrize(
    ("line", "files"),
    [(f"{CHECK} --junit ours KEEPER", ["ours", "failures/match.win.jsonl"]), ("identify --out ours KEEPER", ["ours"])],
)
@pytest.mark.slow
def test_files_are_saved_though_printing_fails(folder, line, files):
    reader, writer = os.pipe()
    os.close(reader)
    ran = launch(line, stdout=writer, env=os.environ | {"PYTHONUNBUFFERED": "1"})
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, "")
    assert all(Path(file).read_text() for file in files)
