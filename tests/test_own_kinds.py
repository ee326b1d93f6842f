"""A user's own kinds: saved or refused, limited to some tables, and named when they break an invariant."""

import json

import jsonschema
import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from tests import own_kinds as own

PLUGIN = ("--plugin", own.__file__)
SOUND = {"scoring": own.Squares(weight=2), "flip": own.FromBelow(), "handicap": own.LoserGetsLess()}


def test_scoring_flipping_and_the_handicap_take_kinds_that_read_back():
    written = json.loads(json.dumps(ls.to_json(ls.Rules(**SOUND))))
    rules = ls.load_rules(written, kinds=map(type, SOUND.values()))
    assert rules == ls.Rules(**SOUND)
    dealt = ls.deal(rules, 2, rounds=[[5, 3]])
    assert ls.scores(rules, dealt) == (-2 * 10 * 10, -2 * 8 * 8)
    assert ls.apply(rules, dealt, ls.Flip(player=0)).players[0].discard == dealt.players[0].hand[:1]


def test_the_built_in_scoring_and_flipping_are_written_without_a_kind():
    written = ls.to_json(ls.Rules())
    assert written["scoring"] == {"centre": 1, "stack": -2, "ten": 0, "out": 0}
    assert written["flip"] == {"count": 3, "when": "any-time", "short": "turn-rest", "shows": "third"}


def test_the_schema_takes_the_built_in_form_beside_a_plugins_kinds(command):
    schema = json.loads(command("schema", "rules", *PLUGIN).out)
    for rules in (ls.Rules(), ls.Rules(**SOUND)):
        jsonschema.validate(ls.to_json(rules), schema)


def test_a_record_replays_with_the_scores_of_its_kind(tmp_path):
    path = tmp_path / "record.json"
    found = ls.simulate(ls.Rules(scoring=own.Squares()), rounds=1, record=path)
    replayed = ls.replay(path, kinds=[own.Squares]).to_json()
    assert tuple(replayed["scores"][0]) == found.mean_scores


@pytest.mark.parametrize(("option", "policy"), [("scoring", own.Unnamed()), ("misplay", own.UnnamedFine())])
def test_a_subclass_without_a_kind_is_refused_on_saving(option, policy, tmp_path):
    rules, path = ls.Rules(**{option: policy}), tmp_path / "record.json"
    path.write_text("kept")
    for save in (lambda: ls.to_json(rules), lambda: ls.simulate(rules, rounds=1, record=path)):
        with pytest.raises(ls.InvalidInput, match=f"^{option}: {type(policy).__name__} cannot be saved.*kind: Literal"):
            save()
    assert path.read_text() == "kept"


def test_a_subclass_without_a_kind_works_live_and_no_report_passes_it_off_as_built_in():
    rules = ls.Rules(scoring=own.Unnamed())
    counts = [{"centre": 4, "stack": 1}, {"centre": 0, "stack": 9}]
    assert ls.ask({"op": "score", "counts": counts}, rules) == {"scores": [12, 0]}
    written = ls.simulate(rules, rounds=1).to_json()["rules"]
    assert written["scoring"]["kind"] == "tests.own_kinds.Unnamed"
    with pytest.raises(ls.InvalidInput, match="not a built-in kind of scoring"):
        ls.load_rules(written)


def test_a_kind_can_serve_only_some_tables():
    rules = ls.Rules(win=own.Teams())
    for refused in (lambda: ls.deal(rules, 7), lambda: ls.winners(rules, [[0] * 7])):
        with pytest.raises(ls.InvalidInput, match="these rules are for 6 or 8 players, not 7"):
            refused()
    found = ls.simulate(rules, matches=1)
    assert (found.players, sum(found.match_wins) % 2, found.matches_cut_off) == (6, 0, 0)


def test_rules_that_serve_no_table_name_the_option():
    with pytest.raises(ls.InvalidInput, match=r"^win: no table of 2 to 5 players"):
        ls.deal(ls.Rules(win=own.Teams(), deck=ls.Deck(max_players=5)), 4)


@pytest.mark.parametrize(
    ("option", "policy", "invariant"),
    [
        ("misplay", own.Confiscate(), "conservation"),
        ("refill", own.CopyIntoGap(), "conservation"),
        ("recycle", own.Doubling(), "conservation"),
        ("flip", own.Peek(), "conservation"),
        ("scoring", own.Halves(), "whole-numbers"),
        ("handicap", own.HalfACard(), "whole-numbers"),
        ("win", own.CountsFromOne(), "winners-are-seats"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_simulate_names_the_kind_that_breaks_an_invariant_and_no_other(option, policy, invariant):
    rules = ls.Rules(**SOUND | {option: policy})
    with pytest.raises(
        ls.InvalidInput, match=f'^your kind "{policy.kind}" of {option} breaks the invariant {invariant}'
    ):
        ls.simulate(rules, players=2, matches=6, errors=0.2)


def test_a_kind_is_never_described_in_the_sentences_of_a_built_in_one(command):
    shown = " ".join(command("rules", "ligretto", *PLUGIN, "--set", f"scoring={own.Squares().kind}").out.split())
    assert "scoring.stack = -2." in shown
    assert "Each card left in the stack" not in shown
    book = registry.game_named("ligretto").book
    assert book.words("misplay", ls.Fine(), ["kind"]) not in book.words("misplay", own.UnnamedFine())


def test_compare_names_the_class_of_a_subclass_without_a_kind():
    request = {"op": "score", "counts": [{"centre": 4, "stack": 1}, {"centre": 0, "stack": 9}]}
    assert "tests.own_kinds.Unnamed " in str(ls.compare(request, ["ligretto", ls.Rules(scoring=own.Unnamed())]))


@pytest.mark.parametrize("name", ["ask", "compare", "replay"])
def test_a_kind_that_loses_a_card_is_named_and_the_input_is_not_blamed(name, command, tmp_path):
    position = ls.to_json(ls.read_sketch(ls.Rules(), {"players": [{"row": [["G5"]]}]}))
    played = {"position": position, "moves": [{"do": "play", "player": 0, "card": "G5", "onto": None}]}
    path, kind = tmp_path / "input.json", own.Confiscate().kind
    path.write_text(json.dumps({"format": 1, "rounds": [played]} if name == "replay" else {"op": "play", **played}))
    said = " ".join(command(name, str(path), *PLUGIN, "--set", f"misplay={kind}").err.split())
    assert f'your kind "{kind}" of misplay breaks the invariant conservation' in said


@pytest.mark.parametrize(
    ("rules", "asked", "invariant"),
    [
        (ls.Rules(scoring=own.Halves()), {"op": "score", "counts": [{"centre": 3, "stack": 1}] * 2}, "whole-numbers"),
        (ls.Rules(win=own.CountsFromOne()), {"op": "winners", "rounds": [[0, 999]]}, "winners-are-seats"),
    ],
)
def test_compare_names_the_kind_that_gives_impossible_scores_or_winners(rules, asked, invariant):
    with pytest.raises(ls.InvalidInput, match=f"^your kind .* breaks the invariant {invariant}"):
        ls.compare(asked, ["ligretto", rules])
