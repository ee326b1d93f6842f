"""Slips that a new user makes in sketches, requests, `--set` and `explain`, and the words that mend each."""

import sys

import pytest

import ligretto_spec as ls
from ligretto_spec import dice, idiot, stress
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.requests import ERROR_CODES
from tests.conftest import ROOT

PLUGIN = '''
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
    (path := tmp_path / "labelled_kind.py").write_text(PLUGIN)
    yield "--plugin", path
    sys.modules.pop(path.stem, None)


def error(rules, **keys):
    return ls.ask({"op": "play", "moves": [], **keys}, rules)["error"]["message"]


def test_a_board_is_read_in_any_letter_case():
    position = dice.read_sketch(dice.Rules(), {"board": {"r": 3, "G": 1}})
    assert (position.board["R"], position.board["G"]) == (3, 1)
    data = ls.to_json(position)
    data["board"] = {colour.lower(): last for colour, last in data["board"].items()}
    assert dice.read_position(dice.Rules(), data) == position


@pytest.mark.parametrize(
    ("key", "words"), [("red", 'board: "red" is not a colour.'), ("", "not a colour"), ("r", '"r" is given twice')]
)
def test_a_board_with_an_unknown_or_repeated_colour_is_refused(key, words):
    position = ls.to_json(dice.deal(dice.Rules(), 2))
    position["board"][key] = 3
    assert words in error("ligretto-dice", position=position)
    assert words in error("ligretto-dice", sketch={"board": {"R": 0, key: 3}})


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


@pytest.mark.parametrize("game", [ls, idiot, dice, stress])
def test_read_sketch_refuses_an_unknown_key(game):
    with pytest.raises(ls.InvalidInput, match='Did you mean "players"'):
        game.read_sketch(game.Rules(), {"player": []})


def test_another_games_option_names_that_game():
    with pytest.raises(ls.InvalidInput, match='game = "stress"'):
        ls.diff("stress", {"pairs": "never"})


def test_ask_points_to_the_misspelling_behind_an_error(command):
    ran = command("ask", {"op": "stuck", "skech": {}})
    assert (ran.status, 'Did you mean "sketch"?' in ran.err) == (2, True)


def test_ask_says_nothing_of_hints_and_other_keys(command):
    play = {"do": "play", "player": 0, "card": "G1", "onto": None, "from": "row", "from_slot": 0, "pile": 0}
    ran = command("ask", {"op": "play", "sketch": {}, "moves": [play], "comment": "", "checked_under": {}})
    assert (ran.status, ran.err) == (0, "")


def test_explain_finds_a_plugins_kind_and_lists_it_under_its_option(command, plugin):
    for name in ("acme.labelled", "win"):
        entry = command("explain", name, *plugin, "--json").json
        assert (entry["id"], list(entry["kinds"])) == ("win", ["points", "rounds", "acme.labelled"])
    assert "acme.labelled: Nobody ever wins." in command("explain", "win", *plugin).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["dice.end", "--rules", "nerts"], "belongs to Ligretto Dice, not to Ligretto. Use --rules ligretto-dice."),
        (["Nerts"], "is a preset. To see its rules: ligretto-spec rules nerts"),
        (["acme.labelled"], "add --plugin"),
    ],
)
def test_explain_says_where_else_to_look(command, arguments, words):
    ran = command("explain", *arguments)
    assert (ran.status, words in ran.err) == (2, True), ran.err


@pytest.mark.parametrize("code", ["bad-json", "too-large", "bad-request", "bad-rules", "bad-position"])
def test_explain_knows_the_protocols_error_codes(command, code):
    assert command("explain", code).out.startswith(f"{code}: an error code of the protocol\n")
    assert command("explain", code, "--json").json["text"] == ERROR_CODES[code]
    assert f"| `{code}` |" in (ROOT / "docs/protocol.md").read_text(encoding="utf-8")


LISTS = [
    ("ligretto", "stack", "G1"),
    ("idiot", "hand", "S4"),
    ("stress", "hand", "S4"),
    ("ligretto-dice", "dice", "R1"),
]


@pytest.mark.parametrize(("rules", "pile", "card"), LISTS)
def test_an_error_in_a_sketch_names_the_fault(rules, pile, card):
    def said(*cards):
        return error(rules, sketch={"players": [{pile: list(cards)}]})

    assert "sketch." not in said(*[card] * 7)
    assert said("...", f"{card}@1").endswith(
        f'{pile}[1]: "{card}@1" names an owner with "@", and none belongs here. Write "{card}".'
    )
    assert f'{pile}[1]: "..." belongs only in a sketch, where it goes first' in said(card, "...")
    assert 'card: "' + card + '@1" names an owner' in error(rules, op="fits", card=f"{card}@1", top=card)


def test_a_slot_is_named_whole_or_not_at_all():
    assert 'row[0]: in a slot, "..." stands alone' in error("nerts", sketch={"players": [{"row": [["...", "S4"]]}]})


def test_only_a_position_that_is_short_is_told_to_be_a_sketch():
    short = {"players": [{"dice": ["R1"]}] * 2, "board": dict.fromkeys("RGBY", 0), "over": False}
    assert error("ligretto-dice", position=short).endswith("give a sketch.")
    assert error("ligretto-dice", sketch=short).endswith('start it with "...".')


@pytest.mark.parametrize("keys", [{}, {"turn": 1}, {"players": [{"hand": ["...", "S3"]}]}])
def test_a_sketch_of_a_series_gets_a_hand_that_continues_it(keys):
    rules = idiot.Rules(series=idiot.Consecutive())
    position = idiot.read_sketch(rules, {"phase": "series", "pile": ["H8"], **keys})
    assert {card.rank for card in position.players[keys.get("turn", 0)].hand} & {8, 9}


def test_a_series_that_cannot_be_blames_the_option_or_the_hand():
    sketch = {"phase": "series", "pile": ["H8"], "players": [{"hand": ["S3", "H3", "D4"]}]}
    assert "these rules have no series" in error("idiot", sketch=sketch)
    assert "no card in the hand of seat 0 continues a series on H8" in error(
        {"game": "idiot", "series": "consecutive"}, sketch=sketch
    )


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("win.rounds=3", '"rounds" is a key of the kind rounds, not of points. Choose that kind too: --set win=rounds'),
        ("building.runs=true", f"Choose that kind too: --set building={ls.BuildDown().kind},"),
    ],
)
def test_a_key_of_another_kind_names_that_kind(command, setting, words):
    ran = command("rules", "--set", setting)
    assert words in ran.err
    kind = ran.err.split("--set ")[-1].partition(",")[0]
    assert command("rules", "--set", setting, "--set", kind).status == 0


def test_a_setting_with_no_value_is_the_empty_list(command):
    assert command("rules", "idiot", "--set", "effects.lower=", "--json").json["effects"]["lower"] == []


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("label=2024", "2024"), ("label=1e3", "1e3"), ("label=true", "true"), ("label=a,b", "a,b"), ('label="7"', "7"),
        ("label=", ""), ("tags=1,2", ["1", "2"]), ('tags=["a,b"]', ["a,b"]), ("tags=", []),
    ],
)  # fmt: skip
def test_a_key_that_takes_text_gets_it_as_typed(command, plugin, setting, value):
    ran = command("rules", *plugin, "--set", "win=acme.labelled", "--set", f"win.{setting}", "--json")
    assert ran.json["win"][setting.partition("=")[0]] == value


def test_a_value_of_the_wrong_type_is_not_called_unknown():
    with pytest.raises(ls.InvalidInput, match="lower: expected the str '7', not the int 7"):
        idiot.Effects(lower=(7,))


def test_no_preset_hides_behind_a_name_in_a_rule_book(command):
    assert all("is a preset" in command("explain", name).err for name in registry.preset_files())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", "nerts"], "A rule set is named with --rules."),
        (["rules", "--plugin", "nope.py"], "there is no such file"),
        (["replay", ROOT / "examples/kitchen.toml"], "expected a record"),
        (["replay", ROOT / "examples/records/round.json", "--rules", "stress"], "the record is of Ligretto"),
    ],
)
def test_an_argument_of_the_wrong_sort_is_named_as_such(command, arguments, words):
    ran = command(*arguments)
    assert (ran.status, words in ran.err) == (2, True)
