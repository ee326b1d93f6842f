"""`check --log` and `identify --log`, on logs that the naive engines write."""

import io
import json
import re
import runpy
from functools import cache
from pathlib import Path

import pytest

import ligretto_spec as ls
from ligretto_spec.conformance.check.settings import Settings
from ligretto_spec.conformance.clients.hello import read_hello
from ligretto_spec.conformance.logs.fit import Fitting
from ligretto_spec.conformance.logs.source import opened
from tests.engines.dice import naive as dice
from tests.engines.habits import with_habits
from tests.engines.idiot import naive as idiot
from tests.engines.ligretto.bugs import BUGS
from tests.engines.ligretto.naive import Naive
from tests.engines.logs import any_play, replayed, without_positions, written
from tests.engines.stress import naive as stress

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
ENGINES = {"ligretto": Naive, "idiot": idiot.Naive, "ligretto-dice": dice.Naive, "stress": stress.Naive}


@cache
def honest(preset="ligretto"):
    attempt = any_play if preset == "ligretto" else None
    return list(written(ENGINES[preset](), players=3 if attempt else 2, attempt=attempt, seed=1))


def text(lines):
    return "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)


def found(report):
    return [(each.rule, each.line) for each in report.failures]


@pytest.mark.parametrize("preset", ENGINES)
@pytest.mark.parametrize("form", [list, without_positions])
def test_an_honest_log_conforms(preset, form):
    report = ls.check_log(form(honest(preset)), preset)
    report.assert_conforms()
    assert (report.questions, report.habits, report.notes) == (len(honest(preset)) - 1, (), ())


@pytest.mark.parametrize("preset", ENGINES)
def test_an_honest_log_is_identified(preset):
    identity = ls.identify_log(honest(preset)[:120])
    assert (identity.departures, identity.unexplained) == ((), ())
    assert preset in identity.presets
    assert "nerts" not in identity.presets


def test_a_house_rule_is_named_and_leaves_no_preset():
    lines = written(Naive({"flip": {"count": 2}, "layout": {"stack": 7}}), moves=60)
    identity = ls.identify_log(lines)
    assert {each for rule in identity.departures for each in rule.set} == {"flip.count=2", "layout.stack=7"}
    assert (identity.presets, identity.unexplained) == ((), ())
    assert "This rule set explains the whole log." in str(identity)


def test_the_example_server_conforms_and_its_target_is_not_made_up():
    runpy.run_path(str(ROOT / "examples/server.py"))["play"](log := io.StringIO())
    lines = [json.loads(line) for line in log.getvalue().splitlines()]
    report = ls.check_log(lines)
    assert (report.verdict, report.rules_from) == ("conforms", "claimed")
    assert {"match.win", "score.round", "collision.one-stays"} <= set(report.passed)
    report = ls.check_log(lines[1:])
    assert (report.verdict, "win" in report.undetermined) == ("conforms", True)
    assert "win" not in [each.option for each in report.departures]


def is_late(line, before):
    return any(line.get("move", {}).get("onto") in pile[:-1] for pile in before["centre"]) and not line["legal"]


def test_a_late_card_is_no_fault_unless_it_moved():
    lines = honest()
    index = next(n for n in range(2, len(lines)) if is_late(lines[n], lines[n - 1]["position"]))
    move = lines[index]["move"]
    assert ls.check_log([*lines[:index], {"move": move}, *lines[index + 1 :]], "ligretto")
    engine = BUGS["late-card-is-punished"].build()
    moved = engine({"op": "play", "position": lines[index - 1]["position"], "moves": [move]})["position"]
    report = ls.check_log([*lines[:index], {"move": move, "position": moved}], "ligretto")
    assert found(report) == [("collision.too-late", index + 1)]


@pytest.mark.parametrize("habit", ["no-owners", "no-finished-piles"])
def test_an_app_may_store_less_and_its_scores_still_count(habit):
    rules = {"deck": {"ranks": 5}, "layout": {"stack": 6}}
    lines = list(written(Naive(rules), players=4, attempt=any_play))
    if habit == "no-owners":
        log = [json.loads(re.sub(r"@\d", "", json.dumps(line))) for line in lines]
    else:
        log = list(replayed(with_habits(Naive(rules), [habit]), lines))
    report = ls.check_log(log, rules)
    assert (report.verdict, report.habits, "score.round" in report.passed) == ("conforms", (habit,), True)
    assert not ls.check_log(log, rules, strict=True)
    log[-2] = {"scores": [score + 1 for score in log[-2]["scores"]]}
    assert found(ls.check_log(log, rules)) == [("score.round", len(log) - 1)]


@pytest.mark.parametrize("form", [list, without_positions])
def test_one_button_is_a_habit(form):
    lines = json.loads(json.dumps(honest()).replace('"recycle"', '"flip"'))
    report = ls.check_log(form(lines), "ligretto")
    assert (report.verdict, report.habits) == ("conforms", ("one-button",))


def test_idiot_may_keep_no_burnt_cards():
    report = ls.check_log(replayed(with_habits(idiot.Naive(), ["no-burnt"]), honest("idiot")), "idiot")
    assert (report.verdict, report.habits) == ("conforms", ("no-burnt",))


def first_wrong_line(lines, right):
    """By the naive engine without the bug."""
    position = None
    for number, line in enumerate(lines, start=1):
        if "move" in line:
            answer = right({"op": "play", "position": position, "moves": [line["move"]]})
            if (answer["position"], answer["rulings"][0]["legal"]) != (line["position"], line["legal"]):
                return number
        elif "scores" in line and right({"op": "score", "position": position})["scores"] != line["scores"]:
            return number
        position = line.get("position", position)
    return None


@pytest.mark.parametrize(
    "name",
    [
        "flip-from-hand-bottom",
        "recycle-does-not-turn-over",
        "flip-replaces-discard",
        "penalty-goes-on-top-of-stack",
        "late-card-is-punished",
        "play-removes-everyones-copy",
        "call-with-one-card-left",
        "row-counts-against",
    ],
)
def test_a_bug_is_one_finding_at_its_own_line(name):
    lines = list(written(BUGS[name].build(), players=4, attempt=any_play, seed=2, moves=250))
    ((rule, line),) = found(ls.check_log(lines, "ligretto"))
    assert (rule in BUGS[name].rules, line) == (True, first_wrong_line(lines, Naive()))


def test_a_wrong_deal_is_found_but_a_late_start_is_a_note():
    assert found(ls.check_log(written(BUGS["row-is-dealt-from-the-stack"].build(), moves=5), "ligretto")) == [
        ("setup.stack", 2)
    ]
    report = ls.check_log([{"position": honest()[40]["position"]}, *honest()[41:]], "ligretto")
    assert (report.verdict, report.notes) == ("conforms", ("1 round (at line 1) did not start from a deal.",))
    assert report.not_checked["setup.stack"] == "not in the log"


def test_with_moves_alone_the_cause_may_lie_earlier():
    lines = without_positions(written(BUGS["refill-from-stack-bottom"].build(), players=4, moves=100))
    report = ls.check_log(lines, "ligretto")
    assert len(report.failures) == 1
    assert "may lie earlier" in report.notes[0]
    assert "from the next round" in report.notes[1]


def test_a_wrong_winner_is_found_and_a_winner_ends_the_match():
    match = [{"scores": [60, 0]}, {"winners": []}, {"scores": [40, 5]}, {"winners": [0]}]
    assert "match.win" in ls.check_log(match * 2, "ligretto").passed
    assert found(ls.check_log([*match, {"scores": [1, 0]}, {"winners": [0]}], "ligretto")) == [("match.win", 6)]


def test_a_rare_bug_is_not_lost_among_the_lines_of_a_common_one():
    lines = list(written(BUGS["flip-from-hand-bottom"].build(), rounds=2, moves=150))
    lines.append({"position": (deal := honest()[1]["position"])})
    lines.append({"move": {"do": "call", "player": 0}, "position": {**deal, "over": True, "caller": 0}})
    assert found(ls.check_log(lines, "ligretto"))[1:] == [("end.call", len(lines))]


def test_a_longer_log_keeps_no_more_lines():
    def kept(times):
        with opened(honest()[1:30] * times) as log:
            fitting = Fitting(log, read_hello({"ops": []}, "ligretto"), Settings())
            return len(fitting.walk(ls.load_rules()).pool.observations)

    assert kept(12) == kept(24)


def test_a_record_is_judged_as_replay_would_but_for_late_cards(tmp_path):
    lines = honest()
    pairs = zip(lines[2:], lines[1:], strict=False)
    moves = [line for line, before in pairs if "move" in line and (line["legal"] or is_late(line, before["position"]))]
    moves = moves[: next(n for n, (a, b) in enumerate(zip(moves, lines[2:], strict=False)) if a is not b)]
    record = {"format": 1, "rounds": [{"position": lines[1]["position"], "moves": [each["move"] for each in moves]}]}
    assert not ls.replay(record).legal
    assert ls.check_log(record, "ligretto")
    record["rounds"][0]["moves"].insert(1, {"do": "call", "player": 0})
    (path := tmp_path / "record.json").write_text(json.dumps(record, indent=1))
    report = ls.check_log(path)
    assert found(report) == [("end.call", 3)]
    assert "round 1, move 2" in report.notes[0]


def test_other_lines_are_counted_and_a_last_line_may_be_cut_short(command):
    lines = ["starting up", *honest()[:9], {"chat": "hi"}, "", "[1]"]
    ran = command("check", "--log", "-", "--json", stdin=(text(lines) + json.dumps(honest()[9])[:50]).encode("utf-16"))
    assert (ran.status, ran.json["questions"]) == (0, 8)
    assert ran.json["notes"] == [
        "The last line, 14, is cut short and was not checked.",
        "Skipped 3 lines with no move, position, scores or winners, starting at line 1.",
    ]


CALL = {"move": {"do": "call", "player": 0}}


@pytest.mark.parametrize(
    ("line", "is_named"),
    [
        (f"12:00:01 INFO {json.dumps(CALL)}", True),
        (f"\x1b[32m{json.dumps(CALL)}\x1b[0m", True),
        ('  "move": {', True),
        (repr(CALL), True),
        ("{ move: { do: 'call', player: 0 } }", True),
        (json.dumps(json.dumps(CALL)), True),
        ({"Move": CALL["move"]}, True),
        ({"event": {"scores": [1, 2]}}, True),
        (CALL["move"], True),
        ({"chat": "your move: hurry up"}, False),
        ("remove: [cache]", False),
    ],
)
def test_a_skipped_line_that_looks_like_part_of_the_game_is_named(line, is_named, tmp_path):
    (path := tmp_path / "log.jsonl").write_text(text([*honest()[:2], "starting up", line, line]))
    notes = ls.check_log(path, "ligretto").notes
    assert any(note.startswith("Line 4 looks like part of the game") for note in notes) == is_named


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"move": {"do": "flop", "player": 0}}, "line 3: move: do"),
        ({"move": {"do": "flip", "player": 9}}, "line 3: move"),
        ({"move": {"do": "flip", "player": 0}, "legal": "yes"}, "line 3: legal"),
        ({"move": {"do": "flip", "player": 0}, "position": {"players": 3}}, "line 3: position"),
        ({"position": []}, "line 3: position"),
        ({"scores": "many"}, "line 3: scores"),
        ({"rules": "nerts"}, "line 3: a log has one set of rules"),
        ('{"move": {"do": "fl', "line 3: not JSON"),
    ],
)
@pytest.mark.parametrize("tool", ["check", "identify"])
def test_a_malformed_line_is_named(command, tool, line, words):
    ran = command(tool, "--log", "-", stdin=text([*honest()[:2], line, *honest()[2:4]]).encode())
    assert (ran.status, f"standard input: {words}" in ran.err) == (2, True), ran.err


def test_a_shuffle_needs_its_order_or_the_position():
    lines = list(written(Naive("ligretto-2017"), moves=60))
    number = next(n for n, line in enumerate(lines, start=1) if line.get("move", {}).get("do") == "recycle")
    assert ls.check_log(lines, "ligretto-2017")
    with pytest.raises(ls.InvalidInput, match=f"line {number}: a move that shuffles"):
        ls.check_log(without_positions(lines), "ligretto-2017")


def test_an_empty_log_could_not_run(command, tmp_path):
    assert ls.check_log([]).verdict == ls.check_log([{"game": "idiot"}], "idiot").verdict == "could-not-run"
    assert command("check", "--log", "-").status == command("identify", "--log", "-").status == 2
    assert "cannot be read" in command("check", "--log", tmp_path / "none").err
    assert "one or the other" in command("check", "--log", "-", "--", "app").err


def test_the_command_reports_saves_and_accepts(command, tmp_path):
    lines = list(written(BUGS["flip-from-hand-bottom"].build(), moves=20))
    (log := tmp_path / "log.jsonl").write_text(text(lines))
    check = ["check", "--log", log, "--rules", "ligretto", "--failures", tmp_path]
    ran = command(*check)
    assert (ran.status, f"line      {first_wrong_line(lines, Naive())}\n" in ran.out) == (1, True)
    assert json.loads((tmp_path / "hand.flip.jsonl").read_text())["moves"][0]["do"] == "flip"
    assert command(*check, "--accept", tmp_path / "accepted.toml", "--accept-all").status == 0
    assert ls.check_log(log, "ligretto", accept=tmp_path / "accepted.toml")
    assert "would write over" in command(*check, "--junit", log).err


def test_a_record_is_not_said_to_have_made_its_illegal_move():
    match = ls.Match.start("ligretto", 2).after(ls.Call(player=0))
    report = str(ls.check_log(match.to_record()))
    assert "the record has this illegal move" in report
    assert "was made" not in report


def test_identify_can_start_from_the_rules_that_a_record_names():
    path = ROOT / "examples/records/small.toml"
    assert ls.identify_log(path).rules.deck == ls.replay(path).rules.deck
