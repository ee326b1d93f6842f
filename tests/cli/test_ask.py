"""`ligretto-spec ask`."""

import json
import sys

import pytest

import ligretto_spec as ls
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


def test_each_line_of_the_board_shows_its_colour(command):
    sketch = {"board": {"R": 0, "G": 1, "B": 0, "Y": 0}}
    out = command("ask", {"op": "stuck", "sketch": sketch, "rules": "ligretto-dice"}).out
    assert "red --   green G1   blue --   yellow --" in out


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ({"sketch": {"center": []}}, 'sketch: the key "center" is ignored. Did you mean "centre"?'),
        ({"sketch": {"players": [{}, {"stak": []}]}},
         'sketch.players[1]: the key "stak" is ignored. Did you mean "stack"?'),
        ({"rule": "nerts"}, 'the key "rule" is ignored. Did you mean "rules"?'),
        ({"moves": [{"do": "stalemate", "hand": []}]}, 'moves[0]: the key "hand" is ignored. Did you mean "hands"?'),
        ({"rules": "idiot", "sketch": {"Pile": []}}, 'sketch: the key "Pile" is ignored. Did you mean "pile"?'),
        ({"rules": "ligretto-dice", "sketch": {"centre": [], "players": [], "board": {}, "over": False}},
         'sketch: the key "centre" is ignored. For Ligretto Dice, did you mean one of: caller?'),
    ],
)  # fmt: skip
def test_ask_answers_a_request_with_a_misspelt_key_and_says_so(command, keys, note):
    request = {"op": "play", "sketch": {}, "moves": [], **keys}
    ran = command("ask", request, "--json")
    assert (ran.status, ran.json, ran.err) == (0, ls.ask(request), f"note: {note}\n")


@pytest.mark.parametrize(
    ("toml", "stray", "meant"),
    [
        ('op = "fits"\ncard = "G4"\nonto = "G3"', "onto", "top"),
        ('op = "play"\nsketch = {}\nmoves = [{ do = "play", player = 0, card = "G4", on = "G3@1" }]', "on", "onto"),
    ],
)
def test_a_stray_key_beside_a_null_that_toml_leaves_out_is_noted(command, toml, stray, meant):
    note = command("ask", toml).err
    assert f'the key "{stray}" is ignored' in note
    assert note.endswith(f"{meant}?\n")


def test_ask_points_to_the_misspelling_behind_an_error(command):
    ran = command("ask", {"op": "stuck", "skech": {}})
    assert (ran.status, 'Did you mean "sketch"?' in ran.err) == (2, True)


def test_ask_says_nothing_of_hints_and_other_keys(command):
    play = {"do": "play", "player": 0, "card": "G1", "onto": None, "from": "row", "from_slot": 0, "pile": 0}
    ran = command("ask", {"op": "play", "sketch": {}, "moves": [play], "comment": "", "checked_under": {}})
    assert (ran.status, ran.err) == (0, "")
