"""`ask`, `explain` and `rules`, and what all commands share."""

import json
import sys

import pytest

from ligretto_spec.cli.app import COMMANDS
from ligretto_spec.protocol import registry
from tests.conftest import ROOT
from tests.protocol import samples

EXAMPLES = ROOT / "examples"
FITS = {"op": "fits", "card": "G5", "top": "G4"}
every_game = pytest.mark.parametrize("name", registry.GAMES)


def test_a_request_is_read_inline_from_a_file_or_from_standard_input(command, tmp_path):
    for syntax, text in {"json": json.dumps(FITS), "toml": 'op = "fits"\ncard = "G1"'}.items():
        (path := tmp_path / f"a=b.{syntax}").write_text(text)
        for source in (text, path, "-"):
            assert command("ask", source, "--json", stdin=text.encode()) == (0, '{"fits": true}\n', "")


def test_ask_draws_the_table_before_and_after(command):
    status, out, _ = command("ask", EXAMPLES / "misplay.toml")
    before, after = out.split("after that:")
    assert status == 0
    assert "row G5" in before
    assert "refused (wrong-number)" in before
    assert "stack G5 R7   row B2" in after


@pytest.mark.parametrize(("no_colour", "green"), [("", True), ("1", False)])
def test_cards_are_coloured_in_a_terminal_unless_asked_not_to(command, monkeypatch, no_colour, green):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    assert ("32mG5" in command("ask", FITS).out) == green


@pytest.mark.parametrize(
    ("request_", "code"), [({"id": 3, "op": "fits"}, "bad-request"), ("{", "bad-json"), ("no.json", "bad-request")]
)
def test_an_error_answer_has_status_2(command, request_, code):
    plain, as_json = command("ask", request_), command("ask", request_, "--json")
    assert (plain.status, plain.out, as_json.status, as_json.json["error"]["code"]) == (2, "", 2, code)
    assert plain.err == as_json.err == f"error: {as_json.json['error']['message']}\n"


def test_ask_says_when_the_flags_are_not_used(command):
    ran = command("ask", {"op": "hello", "rules": "ligretto-fr"}, "--rules", "ligretto-mild", "--json")
    assert ran.json["rules"]["name"] == "ligretto-fr"
    assert "not used" in ran.err


@every_game
def test_every_op_of_every_game_is_shown(command, name):
    for request in (each for each in samples.requests(name) if "id" in each):
        ran = command("ask", request)
        assert (ran.status, ran.err) == (0, "")
        assert "\nanswer" in ran.out or "\nruling" in ran.out


def test_explain_gives_a_rule_with_its_sources_and_examples(command):
    entry = command("explain", "Centre.Same_Colour", "--json").json
    assert (entry["id"], entry["type"]) == ("centre.same-colour", "rule")
    assert [source["label"] for source in entry["sources"]] == ["Norwegian guides", "French guide"]
    drawn = command("explain", "centre.same-colour", "--all").out
    assert drawn.count("\nExample ") == len(entry["examples"]) > 0
    assert "wrong-colour)" in drawn


def test_explain_leads_from_a_code_to_its_rules_and_from_a_kind_to_its_option(command):
    assert command("explain", "bad-shuffle", "--json").json["rules"] == ["hand.recycle", "stalemate.remedy"]
    entry = command("explain", "fine", "--set", "misplay=fine", "--set", "misplay.points=7", "--json").json
    assert (entry["id"], list(entry["kinds"])) == ("misplay", ["under-stack", "take-back", "fine"])
    assert "7" in entry["in_force"]["misplay"]


@every_game
def test_explain_lists_a_game_s_rules_and_finds_its_names(command, name):
    game = registry.game_named(name)
    listed = command("explain", "--rules", game.preset, "--json").json["rules"]
    assert [rule["id"] for rule in listed] == list(game.book.rules)
    for word in (listed[-1]["id"], game.book.codes[-1], *list(game.book.options)[-1:]):
        assert command("explain", word, "--rules", game.preset).out.startswith(f"{word}: ")
        assert command("explain", word, "--json").json["id"] == word


@pytest.mark.slow
@every_game
def test_explain_draws_every_example_and_shows_an_error_only_where_one_is_expected(command, name):
    game = registry.game_named(name)
    out = "".join(command("explain", rule, "--all", "--rules", game.preset).out for rule in game.book.rules)
    assert out.count("\nExample ") == len(game.book.examples)
    assert out.count("\n  error  ") == sum("error" in example.expect for example in game.book.examples)


def test_rules_lists_every_preset(command):
    presets = command("rules", "--json").json["presets"]
    assert sorted(each["name"] for each in presets) == sorted(path.stem for path in ROOT.glob("variants/*.toml"))
    assert all(each["description"] for each in presets)
    assert "\n  ligretto-fr " in command("rules").out


@every_game
def test_a_rule_set_in_full_reads_back(command, tmp_path, name):
    preset = registry.presets(registry.game_named(name))[-1]
    (path := tmp_path / "full.json").write_text(command("rules", preset.name, "--json").out)
    assert registry.any_rules(path) == preset
    assert command("rules", "--rules", path, "--json").out == path.read_text()
    assert command("rules", path).out.startswith(preset.name)


def test_rules_marks_changes_and_gives_them_in_words(command):
    out = command("rules", "ligretto-mild", "--set", "win.points=150").out
    assert [line for line in out.splitlines() if line.startswith("*")] == [
        "* misplay: take-back",
        "* win: points ties=share points=150",
    ]
    assert "150 points" in out


def test_a_plugin_s_kind_is_used(command):
    flags = ["--plugin", EXAMPLES / "lead_by_ten.py", "--set", "win=acme.lead-by-ten", "--json"]
    answers = [command("ask", {"op": "winners", "rounds": [[0, lead]]}, *flags).json for lead in (9, 10)]
    assert answers == [{"winners": []}, {"winners": [1]}]


@pytest.mark.parametrize(
    "arguments", [("ask", {"op": "winners", "rounds": [[1, 2]]}), ("replay", EXAMPLES / "records/small.toml")]
)
@pytest.mark.parametrize(
    ("kind", "words"), [("raises", "line 16): ZeroDivisionError"), ("returns-nothing", "Check what the methods")]
)
def test_a_faulty_kind_is_named(command, faulty, arguments, kind, words):
    ran = command(*arguments, "--plugin", faulty, "--set", f"win=acme.{kind}")
    assert ran.status == 2
    assert f'"acme.{kind}"' in ran.err
    assert words in ran.err
    assert "Traceback" not in ran.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["explain", "misplay.penalti"], 'Did you mean "misplay.penalty"?'),
        (["rules", "ligreto-fr"], 'Did you mean "ligretto-fr"?'),
        (["rules", "ligretto", "--rules", "nerts"], "named twice"),
        (["rules", "--set", "misplay"], "is no setting"),
        (["rules", "x", "--plugin", "nowhere.py"], "no such file"),
        (["rules", "x", "--plugin", "json"], "defines no kind"),
        (["schema", "records"], 'Did you mean "record"?'),
        (["serve", "--set", "win.pionts=3"], 'Did you mean "points"?'),
        (["replay", "nowhere.json"], "nowhere.json: cannot be read"),
        (["replay", "-"], "standard input: there is nothing in it"),
        (["rules", "--nonsense"], "--nonsense"),
    ],
)
def test_bad_input_is_a_message_on_standard_error_and_status_2(command, arguments, words):
    ran = command(*arguments, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith("error: ")
    assert words in ran.err


def test_a_user_s_text_cannot_steer_the_terminal(command, tmp_path):
    (path := tmp_path / "rules.json").write_text(json.dumps({"name": "\x1b[2J[red]"}))
    assert command("rules", path).out.startswith("\\x1b[2J[red] ")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_s_help_has_an_example(command, name):
    _usage, rest = command(name, "--help").out.split("\n", 1)
    assert f"ligretto-spec {name}" in rest
