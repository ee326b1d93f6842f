"""Files as they were first released open whole, and give the answers stored with them. Add files; never edit one."""

import json
import sys

import pytest

import ligretto_spec as ls
from ligretto_spec.conformance.check.accepted import read_accepted
from ligretto_spec.conformance.check.cases import read_cases
from ligretto_spec.protocol import registry

from .commands import STORED

VECTORS = [
    json.loads(line) for path in sorted(STORED.glob("vectors/*")) for line in path.read_text("utf-8").splitlines()
]


def files(folder):
    paths = sorted(path for path in (STORED / folder).iterdir() if ".answer" not in path.suffixes)
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def as_stored(now, stored):
    """Today's answer, less what may differ from the stored one: new keys and steps, messages, the order of moves."""
    if isinstance(now, list) and isinstance(stored, list) and len(now) == len(stored):
        return [*map(as_stored, now, stored)]
    if not (isinstance(now, dict) and isinstance(stored, dict)):
        return now
    kept = {key: as_stored(now[key], stored[key]) for key in stored if key in now}
    if "message" in kept:
        kept["message"] = stored["message"]
    if "steps" in kept:
        kept["steps"] = [step for step in now["steps"] if step in stored["steps"]]
    if "moves" in kept and sorted(map(json.dumps, now["moves"])) == sorted(map(json.dumps, stored["moves"])):
        kept["moves"] = stored["moves"]
    return kept


def test_the_comparison_allows_only_what_may_change():
    stored = {"rulings": [{"legal": False, "message": "old", "steps": ["a"]}]}
    assert as_stored({"rulings": [{"legal": False, "message": "new", "steps": ["b", "a"], "x": 1}]}, stored) == stored
    for changed in ({"legal": True}, {"steps": []}):
        assert as_stored({"rulings": [stored["rulings"][0] | changed]}, stored) != stored
    for other in ({}, {"rulings": []}, {"rulings": stored["rulings"] * 2}):
        assert as_stored(other, stored) != stored


@files("rules")
def test_a_rule_set_opens_whole(path):
    """NAME.json is the rule set in full, so it is the answer to itself and to NAME.toml."""
    full = read(path.with_suffix(".json"))
    assert as_stored(ls.to_json(registry.any_rules(path)), full) == full


@files("records")
def test_a_record_is_refereed_as_it_was(path):
    answer = read(path.with_suffix(".answer.json"))
    assert as_stored(ls.replay(path).to_json(), answer) == answer


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_a_vector_keeps_its_answer(vector):
    assert as_stored(ls.ask(vector["request"]), vector["answer"]) == vector["answer"]


@files("vectors")
def test_check_reads_every_vector(path):
    rules, requests = read_cases(path, ())
    assert (rules.name, len(requests)) == (path.stem, len(path.read_text(encoding="utf-8").splitlines()))


def test_every_game_has_stored_files():
    assert {vector["game"] for vector in VECTORS} == set(registry.GAMES)
    assert {read(path)["game"] for path in STORED.glob("rules/*.json")} == set(registry.GAMES)
    assert {read(path)["rules"]["game"] for path in STORED.glob("records/*.answer.json")} == set(registry.GAMES)


@files("accepted")
def test_a_file_of_accepted_departures_opens_whole(path):
    why = "Our app names the first seat past the target."
    with_causes = [
        ("match.win", "match.win/wrong-tie+wrong-winners", why),
        ("play.sources", "play.sources/accepts-buried/stack", ""),
        ("centre.same-colour", "", "We play without colours."),
    ]
    assert read_accepted(path) == {"accepted": [("match.win", "", why)], "causes": with_causes}[path.stem]


def test_a_stored_cause_still_accepts_its_finding(command, tmp_path):
    flags = ["--rules", "ligretto", "--accept", STORED / "accepted/causes.toml", "--failures", tmp_path, "--json"]
    ran = command("check", *flags, "--", sys.executable, STORED.parent / "first_past.py")
    assert (ran.status, [each["rule"] for each in ran.json["accepted"]]) == (0, ["match.win"])


def test_a_saved_failure_fails_again_unless_it_is_accepted(command):
    case = ["check", "--case", STORED / "match.win.jsonl", "--json"]
    program = ["--", sys.executable, STORED.parent / "first_past.py"]
    (failure,) = command(*case, *program).json["failures"]
    assert (failure["rule"], failure["expected"], failure["got"]["winners"]) == ("match.win", {"winners": [1]}, [0])
    ran = command(*case, "--accept", STORED / "accepted/accepted.toml", *program)
    assert (ran.status, [each["rule"] for each in ran.json["accepted"]]) == (0, ["match.win"])


@files("failures")
def test_a_saved_game_shuffle_or_leak_fails_again_with_its_cause(command, path):
    causes = {
        "live": "centre.opens-with-one/refuses",
        "shuffle": "setup.stack/not-shuffled",
        "leak": "setup.hand/leaks/hands",
    }
    ran = command("check", "--case", path, "--json", "--", sys.executable, STORED.parent / "one_deal.py")
    assert [each["cause"] for each in ran.json["failures"]] == [causes[path.stem]]


def test_a_record_keeps_its_names_and_times():
    match = ls.Match.from_record(STORED / "records/named.json")
    assert (match.names, match.meta["place"]) == (("Ada", "Bo"), "the kitchen")
    assert match.to_record()["rounds"][0]["moves"][0]["at"] == 120


@files("logs")
def test_a_log_opens_whole(path):
    """Each stored log is honest. Every line with a move, a position, scores or winners is one answer."""
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    claims = [line for line in lines if line.keys() & {"move", "position", "scores", "winners"}]
    report = ls.check_log(path)
    assert (report.verdict, report.rules_from, report.questions) == ("conforms", "claimed", len(claims))
