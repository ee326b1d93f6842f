"""`check` as a command: real processes, some of which misbehave, and the files that it reads and writes."""

import json
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
KEEPER = """
import json, os, subprocess, sys, time
for line in sys.stdin:
    request = json.loads(line)
    answer = {"protocol": 1, "ops": ["winners"], "name": NAME}
    if request["op"] == "winners":
        totals = [sum(column) for column in zip(*request["rounds"])]
        answer = {"winners": [seat for seat, total in enumerate(totals) if total == max(totals) >= 99]}
        HABIT
    print(json.dumps({"id": request["id"], **answer}), flush=True)
"""
FIRST_PAST = 'answer = {"winners": [seat for seat, total in enumerate(totals) if total >= 99][:1]}'
NASTY = "\x1b[31m<b>&\x07[/bold]"


@pytest.fixture
def check(command, tmp_path, monkeypatch):
    """Check a small score keeper that has some habit."""
    monkeypatch.chdir(tmp_path)

    def run(habit, *flags, name="keeper", source=KEEPER):
        Path("keeper.py").write_text(source.replace("HABIT", habit).replace("NAME", repr(name)))
        return command("check", "--effort", "0.2", *flags, "--", sys.executable, "-S", "keeper.py")

    return run


def test_log_lines_do_no_harm(check):
    habit = 'print("thinking", line, "{", json.dumps({"id": -1}), sep="\\n"); print("x" * 99999, file=sys.stderr)'
    ran = check(habit, "--rules", "ligretto", "--json")
    assert (ran.status, ran.json["verdict"], ran.json["passed"]) == (0, "conforms", ["match.win"])


def test_a_failure_is_saved_and_runs_again(check):
    ran = check(FIRST_PAST, "--rules", "ligretto", "--json")
    (failure,) = ran.json["failures"]
    assert (ran.status, failure["rule"]) == (1, "match.win")
    assert (failure["expected"], failure["got"]) in [({"winners": seats}, {"winners": [0]}) for seats in ([1], [0, 1])]
    assert len(failure["request"]["rounds"]) <= 4
    again = check(FIRST_PAST, "--case", "failures/match.win.jsonl", "--json")
    assert (again.status, again.json["questions"], again.json["failures"][0]["request"]) == (1, 1, failure["request"])
    assert check("pass", "--case", "failures/match.win.jsonl").status == 0


def test_accepted_departures_do_not_fail_and_mended_ones_are_reported(check):
    assert check(FIRST_PAST, "--rules", "ligretto", "--accept", "accepted.toml", "--accept-all").status == 0
    accepted = check(FIRST_PAST, "--rules", "ligretto", "--accept", "accepted.toml", "--json")
    assert (accepted.status, accepted.json["failures"], len(accepted.json["accepted"])) == (0, [], 1)
    mended = check("pass", "--rules", "ligretto", "--accept", "accepted.toml")
    assert mended.status == 0
    assert "match.win: accepted, but no longer failing" in mended.out


@pytest.mark.parametrize(
    ("flag", "text", "message"),
    [
        ("--accept", '[[departure]]\nrule = "match.wim"', 'departure[0].rule: "match.wim" is not a rule. Did you mean'),
        ("--accept", "format = 2", "reads format 1"),
        ("--case", '{"op": "winners", "rounds": [[1, 2], [3]]}', "request 1: rounds[1] has 1 score"),
        ("--case", '{"op": "winners", "rounds": []}\n[}', "line 2"),
    ],
)
def test_a_bad_file_is_named_with_the_place(check, flag, text, message):
    Path("file.txt").write_text(text)
    ran = check("pass", flag, "file.txt")
    assert ran.status == 2
    assert "file.txt" in ran.err
    assert message in ran.err


def test_a_programs_text_stays_text(check):
    ran = check(f"answer = {{'error': {NASTY!r}}}", "--rules", "ligretto", "--junit", "report.xml", name=NASTY)
    assert ran.status == 1
    assert not {"\x1b", "\x07"} & set(ran.out + Path("report.xml").read_text())
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert (suite.get("failures"), suite.find("testcase").get("name")) == ("1", "match.win")
    assert "<b>&" in suite.get("name")


def test_a_crash_is_restarted_and_shrunk(check):
    ran = check('assert min(totals) >= 0, "no debts"', "--rules", "ligretto", "--json")
    (failure,) = ran.json["failures"]
    assert failure["request"]["rounds"] in ([[0, -1]], [[-1, 0]])
    assert "no debts" in failure["got"]["stderr"]


@pytest.mark.parametrize(
    ("habit", "said"),
    [
        ("time.sleep(99)", "no answer in 0.5 s"),
        ('while True: print("spam")', "lines without an answer"),
        ('while True: sys.stdout.write("x" * 65536)', "MiB without an answer"),
        ("os.close(1); time.sleep(99)", "closed its output"),
    ],
)
def test_a_program_that_never_answers_fails_with_its_last_words(check, habit, said):
    last_words = 'print("last words", file=sys.stderr, flush=True)\n        '
    timeout = "0.5" if "sleep(99)" in habit and "close" not in habit else "4"
    Path("case.jsonl").write_text('{"op": "winners", "rounds": [[1, 2]]}')
    ran = check(last_words + habit, "--case", "case.jsonl", "--timeout", timeout)
    assert ran.status == 1
    assert said in ran.out
    assert "last words" in ran.out


@pytest.mark.parametrize(
    ("value", "said"), [("'x' * 2**21", "limit of 1 MiB"), ("json.loads('[' * 200 + ']' * 200)", "nested")]
)
def test_an_answer_past_a_limit_is_reported_as_that(check, value, said):
    Path("case.jsonl").write_text('{"op": "winners", "rounds": [[1, 2]]}')
    ran = check(f"answer['debug'] = {{'state': {value}}}", "--case", "case.jsonl")
    assert (ran.status, said in " ".join(ran.out.split()), "no answer" in ran.out) == (1, True, False)


def test_only_the_known_keys_of_an_answer_are_kept(check):
    ran = check(FIRST_PAST + "; answer['debug'] = 'x' * 38_000", "--rules", "ligretto", "--json")
    assert [list(failure["got"]) for failure in ran.json["failures"]] == [["winners"]]


def test_a_program_that_always_hangs_is_given_up(check):
    ran = check("time.sleep(99)", "--timeout", "0.5", "--json")
    assert (ran.status, len(ran.json["failures"])) == (1, 1)


@pytest.mark.parametrize(("source", "said"), [("raise SystemExit('no module')", "no module"), ("input()", "status 0")])
def test_no_answer_to_hello_could_not_run(check, source, said):
    ran = check("", "--json", source=source)
    assert (ran.status, ran.json["verdict"]) == (2, "could-not-run")
    assert said in " ".join(ran.json["notes"])
    assert said in ran.err


def test_a_missing_program_could_not_run(command):
    ran = command("check", "--", "no-such-program", "--help")
    assert ran.status == 2
    assert '"no-such-program" cannot be started' in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_child_is_left_behind(check):
    start = 'import subprocess; open("pid", "w").write(str(subprocess.Popen(["sleep", "99"]).pid))\n'
    assert check("pass", "--rules", "ligretto", source=start + KEEPER).status == 0
    status = Path("/proc", Path("pid").read_text(), "status")

    def is_running():
        try:
            return "zombie" not in status.read_text()
        except OSError:
            return False

    assert any(not is_running() or time.sleep(0.05) for _ in range(100))


def test_the_example_engine_has_one_house_rule_and_one_bug(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = command("identify", "--json", "--out", "house.toml", "--", "node", ROOT / "examples/javascript/adapter.js")
    assert ran.json["closest"] == "ligretto-online"
    assert [each["set"] for each in ran.json["departures"]] == [["layout.row=3"]]
    assert [each["rule"] for each in ran.json["unexplained"]] == ["match.win"]
    assert json.dumps(command("rules", "house.toml", "--json").json) == json.dumps(ran.json["rules"])


@pytest.mark.parametrize(
    ("habit", "is_noted"), [(FIRST_PAST, False), ('answer["winners"] *= len(sys.argv) == 1; sys.argv += [0]', True)]
)
def test_a_failure_that_needs_earlier_requests_is_noted_as_such(check, habit, is_noted):
    ran = check(habit, "--rules", "ligretto", "--json")
    assert (ran.status, "started afresh" in " ".join(ran.json["notes"])) == (1, is_noted)
