import copy
import dataclasses
import json
import pickle
import tomllib

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core import win
from tests.conftest import ROOT
from tests.protocol import samples

SMALL = ROOT / "examples/records/small.toml"
ROUND = ROOT / "examples/records/round.json"


def round_of(sketch, *moves, rules="ligretto"):
    return {"position": ls.to_json(ls.read_sketch(ls.load_rules(rules), sketch)), "moves": list(moves)}


def record_of(*rounds, **keys):
    return {"format": 1, "rounds": list(rounds), **keys}


def play(player, card, onto):
    return {"do": "play", "player": player, "card": card, "onto": onto}


def race(*plays):
    return {"do": "race", "plays": list(plays)}


CONTESTED = {"centre": [["G1@0"]], "players": [{"stack": ["G2"]}, {"row": ["G2", "B5"]}]}
# Seat 0 has ten cards in the centre and no stack: 10. Seat 1 has one card in its stack: -2.
FINISHED = {"centre": [["G10@0"]], "players": [{"stack": []}, {"stack": ["R5"]}], "caller": 0}


def test_the_small_record_is_legal_and_won(command):
    # Seat 0: one card in the centre and one in the stack. Seat 1: three and none.
    ran = command("replay", SMALL, "--json")
    assert (ran.status, ran.json["legal"], ran.json["scores"], ran.json["winners"]) == (0, True, [[-1, 3]], [1])
    assert [ruling["legal"] for ruling in ran.json["rulings"][0]] == [True] * 6
    assert command("replay", "-", "--json", stdin=SMALL.read_bytes()) == ran
    assert command("replay", SMALL, "--all").out.count("  move ") == 6


def test_the_whole_round_names_each_illegal_move_and_its_caller_loses(command):
    status, out, _ = command("replay", ROUND)
    assert (status, out) == (1, f"{ls.replay(ROUND)}\n")
    assert "move 62   seat 0 plays R6 onto R5@1\n            ILLEGAL collision.too-late" in out
    assert "move 76   seat 1 plays B3 onto B1@1\n            ILLEGAL centre.ascending" in out
    assert out.count("ILLEGAL") == 2
    assert "called by seat 1" in out
    (scores,) = ls.replay(ROUND).scores
    assert scores[1] < max(scores)


@pytest.mark.parametrize(
    ("moves", "rules", "legal"),
    [
        ([race(play(0, "G2", "G1@0"), play(1, "G2", "G1@0"))], "ligretto", True),
        ([race(play(0, "G2", "G1@0"), play(1, "G2", "G1@0"))], "ligretto-fr", True),  # the first card ends the round
        ([race(play(0, "G2", "G1@0"), play(1, "B5", "G1@0"))], "ligretto", False),
        ([race(play(1, "G2", "G1@0"), play(1, "B5", "G1@0"))], "ligretto", False),
        ([play(0, "G2", "G1@0"), play(1, "G2", "G1@0")], "ligretto", False),
    ],
)
def test_only_a_card_that_is_beaten_within_a_race_is_no_fault(moves, rules, legal):
    result = ls.replay(record_of(round_of(CONTESTED, *moves), rules=rules))
    assert result.legal == legal
    assert ("ILLEGAL" not in str(result)) == legal


def test_a_round_after_the_win_is_a_finding_though_its_moves_are_legal(command):
    record = record_of(*[round_of(FINISHED)] * 3, rules={"win": {"points": 20}})
    ran = command("replay", "-", "--json", stdin=json.dumps(record).encode())
    assert (ran.status, ran.json["legal"], ran.json["winners"], ran.json["after_win"]) == (1, True, [0], [2])
    assert "round 3 was played after the match was won" in str(ls.replay(record))


def test_an_unfinished_round_is_scored_but_wins_nothing():
    result = ls.replay(record_of(round_of({**FINISHED, "caller": None}), rules={"win": {"points": 5}}))
    assert (result.legal, result.scores, result.unfinished, result.winners) == (True, ((10, -2),), (0,), ())
    assert "unfinished" in str(result)


def test_rules_are_found_beside_the_record_and_the_flags_come_first(command, tmp_path):
    (tmp_path / "ours.toml").write_text("scoring = { centre = 2 }")
    (path := tmp_path / "match.json").write_text(json.dumps(record_of(round_of(FINISHED), rules="ours.toml")))
    assert command("replay", path, "--json").json["scores"] == [[20, -2]]
    assert command("replay", path, "--json", "--set", "scoring.stack=-5").json["scores"] == [[20, -5]]
    (tmp_path / "ours.toml").unlink()
    assert command("replay", path, "--json", "--rules", "ligretto").json["scores"] == [[10, -2]]
    assert ls.replay(path, {"scoring": {"out": 1}}).scores == ((11, -2),)
    assert "match.json: rules: " in command("replay", path).err


def test_a_stray_key_is_refused_at_every_depth():
    def objects(data):
        if isinstance(data, dict):
            yield data
        for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
            yield from objects(item)

    record = record_of(round_of(CONTESTED, race(play(0, "G2", "G1@0"))), rules={"win": {"points": 5}})
    assert len(list(objects(record))) == 9
    for index in range(9):
        spoilt = copy.deepcopy(record)
        list(objects(spoilt))[index]["stray"] = 1
        with pytest.raises(ls.InvalidInput, match="stray"):
            ls.replay(spoilt)


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ({"rounds": []}, "format: this key is missing"),
        ({"format": 2, "games": []}, "reads format 1, not 2"),
        ({"format": True, "rounds": []}, "format: expected a whole number"),
        ({"format": 1, "round": []}, 'Did you mean "rounds"?'),
        (record_of({"sketch": {}, "moves": []}), "rounds[0]: a record stores the whole deal, never a sketch"),
        (record_of({"seed": 1, "moves": []}), "never a seed"),
        (record_of(round_of({}), round_of({"players": [{}] * 3})), "rounds[1]: this round has 3 players"),
        (record_of(round_of({}, {"do": "flip", "player": 2})), "rounds[0]: moves[0]: there is no seat 2"),
        (record_of(round_of({}, {"do": "play", "player": 0, "card": "G1"})), "onto: this key is missing"),
    ],
)
def test_a_bad_record_is_refused_with_its_place(record, words):
    with pytest.raises(ls.InvalidInput) as refused:
        ls.replay(record)
    assert words in str(refused.value)


@pytest.mark.parametrize("name", registry.GAMES)
def test_a_written_record_of_any_game_replays_as_it_was_played(name):
    game, (_, moves, last) = registry.game_named(name), samples.played(name)
    result = ls.replay(json.loads(json.dumps(samples.record(name))))
    assert (result.legal, len(result.rulings[0])) == (True, len(moves))
    assert result.scores == (tuple(game.scores(registry.default_rules(name), last)) if game.scores else (),)
    assert "Every move is legal" in str(result)


def test_a_game_without_scores_is_won_by_its_last_position():
    out = {"hand": [], "up": [], "down": []}
    sketch = {"players": [out, {"hand": ["S4"]}], "stock": [], "out": [0], "over": True}
    position = ls.ask({"op": "play", "rules": "idiot", "sketch": sketch, "moves": []})["position"]
    result = ls.replay(record_of(*[{"position": position, "moves": []}] * 2, rules="idiot"))
    assert (result.scores, result.winners, result.after_win) == (((), ()), (0,), ())
    assert "seat 0 wins; idiot: seat 1" in str(result)


def test_a_result_is_frozen_pickles_and_keeps_no_position_for_a_move():
    result = ls.replay(SMALL)
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result) == "Replay(legal=True, scores=((-1, 3),), winners=(1,), unfinished=(), after_win=())"
    assert {ruling.position for ruling in (*result.rulings[0], *result.rulings[0][1].plays)} == {None}
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.legal = False


def test_a_long_match_is_not_added_up_again_after_every_round(monkeypatch):
    added = []
    monkeypatch.setattr(win, "sum", lambda scores: added.append(len(scores)) or sum(scores), raising=False)
    small = tomllib.loads(SMALL.read_text())
    position = {**small["rounds"][0]["position"], "over": True}
    assert ls.replay({**small, "rounds": [{"position": position, "moves": []}] * 200}).scores == ((-4, -4),) * 200
    assert 0 < sum(added) <= 200 * 2 * 2


@pytest.mark.parametrize("preset", registry.preset_files())
def test_a_deal_is_not_noted_and_a_later_position_is(preset):
    rules = registry.preset(preset)
    game = registry.game_of(rules)
    for size in game.seats(rules):
        deals = [{"position": ls.to_json(game.deal(rules, size, seed)), "moves": []} for seed in range(5)]
        assert ls.replay(record_of(*deals, rules=preset)).not_dealt == ()
    first, _, last = samples.played(game.name)
    rounds = [{"position": ls.to_json(position), "moves": []} for position in (first, last)]
    assert ls.replay(record_of(*rounds, rules=game.preset)).not_dealt == (1,)


@pytest.mark.parametrize(
    "sketch",
    [
        {"centre": [["G1@0"]]},
        {"players": [{"stack": ["G2"]}]},
        {"players": [{"discard": ["G2"]}]},
        {"players": [{"fines": 1}]},
        {"players": [{"row": [[]]}]},
        {"over": True},
    ],
)
def test_a_round_that_is_not_dealt_is_a_note_and_no_fault(command, sketch):
    record = json.dumps(record_of(round_of({}), round_of(sketch))).encode()
    ran = command("replay", "-", "--json", stdin=record)
    assert (ran.status, ran.json["legal"], ran.json["not_dealt"]) == (0, True, [1])
    assert command("replay", "-", stdin=record).out.count("does not start from a deal") == 1


def test_illegal_moves_that_follow_from_a_refused_one_are_noted():
    # The app lets G3 go on G1. So it has a pile with G3 on top, and R1 has come into play at seat 0.
    sketch = {"centre": [["G1@0"]], "players": [{"discard": ["R1", "G3"]}, {"row": ["G4", "B5"]}]}
    moves = [play(0, "G3", "G1@0"), play(1, "G4", "G3@0"), play(0, "R1", None), play(1, "B5", None)]
    result = ls.replay(record_of(round_of(sketch, *moves), round_of(sketch, moves[2]), rules="ligretto-mild"))
    assert (result.legal, result.to_json()["follow_on"]) == (False, [[1, 2], []])
    assert "move 1 probably caused 2 later illegal moves" in str(result)
    assert "5 illegal moves of 5 (2 probably caused by an earlier one)" in str(result)


def test_unrelated_illegal_moves_are_not_noted():
    assert ls.replay(ROUND).follow_on == ((),)
    calls = [{"do": "call", "player": seat} for seat in (0, 1)]
    assert ls.replay(record_of(round_of({}, *calls))).follow_on == ((),)
