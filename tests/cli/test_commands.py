"""What all commands share: plugins, errors and help."""

import json

import pytest

from ligretto_spec.cli.app import COMMANDS
from tests.conftest import ROOT

EXAMPLES = ROOT / "examples"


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
        (["rules", "--set", "misplay"], "is not a setting"),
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


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", "nerts"], "A rule set is named with --rules."),
        (["rules", "--plugin", "nope.py"], "there is no such file"),
        (["replay", ROOT / "examples/kitchen.toml"], "expected a record"),
        (["replay", ROOT / "examples/records/round.json", "--rules", "stress"], "the record is of Ligretto"),
        (["check"], "ligretto-spec check --log game.jsonl"),
        (["check", ROOT / "examples/records/round.json"], "For a log, use --log."),
        (["identify", "--", ROOT / "examples/javascript/engine.js"], 'such as "node adapter.js"'),
        (["check", "node", "adapter.js", "--port"], "put -- before the program.\n  See: ligretto-spec check --help"),
        (["replay"], "See: ligretto-spec replay --help"),
        (["chek"], "See: ligretto-spec --help"),
    ],
)
def test_an_argument_of_the_wrong_sort_is_named_as_such(command, arguments, words):
    ran = command(*arguments)
    assert (ran.status, words in ran.err) == (2, True)
