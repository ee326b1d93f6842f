"""`ligretto-spec explain`."""

import pytest

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.requests import ERROR_CODES
from tests.conftest import ROOT

every_game = pytest.mark.parametrize("name", registry.GAMES)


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


def test_explain_finds_a_plugins_kind_and_lists_it_under_its_option(command, plugin):
    for name in ("acme.labelled", "win"):
        entry = command("explain", name, *plugin, "--json").json
        assert (entry["id"], list(entry["kinds"])) == ("win", ["points", "rounds", "open", "acme.labelled"])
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


def test_no_preset_hides_behind_a_name_in_a_rule_book(command):
    assert all("is a preset" in command("explain", name).err for name in registry.preset_files())
