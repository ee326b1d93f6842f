"""`compare` and `presets`."""

import pickle

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from tests.conftest import ROOT
from tests.protocol import samples

AT_99 = {"op": "winners", "rounds": [[99, 0]]}
MISPLAY = ROOT / "examples/misplay.toml"


def test_presets_are_the_files_with_each_game_s_default_first():
    assert sorted(ls.presets()) == sorted(path.stem for path in (ROOT / "variants").glob("*.toml"))
    assert (ls.presets()[0], ls.presets(game="Idiot")[0], ls.presets("stress")) == ("ligretto", "idiot", ("stress",))
    with pytest.raises(ls.InvalidInput, match=r'game: "idoit" is not a game\. Did you mean "idiot"'):
        ls.presets("idoit")


def test_99_points_win_under_some_presets_only():
    result = ls.compare(AT_99 | {"id": 1})
    won, open_ = result.groups
    assert (won.answer, open_.answer) == ({"winners": [0]}, {"winners": []})
    assert {"ligretto", "dutch-blitz"} <= set(won.presets)  # 99 and 75 points
    assert {"ligretto-fr", "nerts", "ligretto-2017"} <= set(open_.presets)  # 100 points, and five rounds
    assert (result.deciding, result.skipped) == (("win",), ())
    assert pickle.loads(pickle.dumps(result)) == result


def test_presets_with_another_deck_are_skipped():
    result = ls.compare({"op": "fits", "card": "G5", "top": "G4"}, ["ligretto", "nerts", "ligretto-fr"])
    assert ls.to_json(result) == {
        "groups": [{"presets": ["ligretto", "ligretto-fr"], "answer": {"fits": True}}],
        "deciding": [],
        "skipped": ["nerts"],
    }
    assert "skipped   nerts: card: the deck has no G5" in str(result)


def test_options_that_decide_only_together_are_both_named_and_no_other():
    # The stack's last card is a 1. The round ends only if it may be played, and if no call is needed.
    request = {"op": "play", "sketch": {"players": [{"stack": ["G1"]}]}}
    request["moves"] = [{"do": "play", "player": 0, "card": "G1", "onto": None}]
    rules = [{"stack_play": "never"}, {"ending": "on-empty", "win": "rounds", "collision": "both-back"}]
    result = ls.compare(request, rules)
    assert [group.presets for group in result.groups] == [("rules[0]",), ("rules[1]",)]
    assert result.deciding == ("ending", "stack_play")


@pytest.mark.parametrize("name", registry.GAMES)
def test_each_preset_of_the_game_is_in_the_group_of_its_answer_or_is_skipped(name):
    for request in (each for each in samples.requests(name) if "id" in each):
        result = ls.compare(request)
        given = {preset: group.answer for group in result.groups for preset in group.presets}
        assert sorted([*given, *result.skipped]) == sorted(ls.presets(name))
        assert str(result).endswith(".")
        for preset in ls.presets(name):
            answer = ls.ask(request | {"rules": preset})
            assert "error" in answer if preset in result.skipped else answer == {"id": 1, **given[preset]}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([],), "a request is a JSON object"),
        (({"op": "winers"},), 'Did you mean "winners"?'),
        (({"op": "winners"},), "rounds: this key is missing"),
        (({"op": "start", "players": 2},), "Use serve"),
        ((AT_99, "ligretto"), "rules: expected a list"),
        ((AT_99, []), "rules: expected a list"),
        ((AT_99, ["ligretto", "stress"]), "rules[1]: these are rules of Stress"),
        ((AT_99, ["nertz"]), 'rules[0]: "nertz" is not a preset'),
    ],
)
def test_bad_input_names_the_place(arguments, words):
    with pytest.raises(ls.InvalidInput) as refused:
        ls.compare(*arguments)
    assert words in str(refused.value)


def test_the_command_prints_what_python_gives(command):
    assert command("compare", AT_99)[:2] == (0, f"{ls.compare(AT_99)}\n")
    assert command("compare", AT_99, "--json").json == ls.to_json(ls.compare(AT_99))
    assert command("compare", MISPLAY, "--json").json["deciding"] == ["misplay"]
    assert command("compare", 'op = "fits"\ncard = "G1"', "--json").json["groups"][0]["answer"] == {"fits": True}
    assert command("compare", "[]").status == 2


def test_the_flags_choose_the_game_and_add_rules_that_no_preset_has(command):
    assert (
        command("compare", AT_99, "--set", "win.points=500", "--json").json["groups"][1]["presets"][-1] == "your rules"
    )
    groups = command("compare", {"op": "deal", "players": 2}, "--rules", "stress", "--json").json["groups"]
    assert [group["presets"] for group in groups] == [["stress"]]
