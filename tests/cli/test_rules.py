"""`ligretto-spec rules`, and the options that `--set` changes."""

import pytest

import ligretto_spec as ls
from ligretto_spec import idiot
from ligretto_spec.protocol import registry
from tests.conftest import ROOT

every_game = pytest.mark.parametrize("name", registry.GAMES)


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


def test_another_games_option_names_that_game():
    with pytest.raises(ls.InvalidInput, match='game = "stress"'):
        ls.diff("stress", {"pairs": "never"})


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
