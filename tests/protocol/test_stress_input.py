"""Cards and slots are read in any spelling, and bad input gets an error that names its place."""

import pytest

import ligretto_spec as ls
from ligretto_spec import stress

RULES = stress.Rules()
SKETCH = {"centre": [["S8"], ["DQ"]], "players": [{"row": [["H7"], ["DK"], ["CK"], ["H9"]]}]}


def test_a_slot_may_be_a_bare_card_or_null():
    position = stress.read_sketch(RULES, {"players": [{"hand": [], "row": ["as", None, ["h1", "1d"], []]}]})
    assert position.players[0].row == (("SA",), (), ("HA", "DA"), ())


def test_a_sketch_that_names_nothing_allows_no_move():
    assert stress.is_stuck(RULES, stress.read_sketch(RULES, {}))


def test_each_win_has_this_games_default():
    assert ls.to_json(stress.load_rules({"win": "points"}))["win"] == {"kind": "points", "ties": "share", "points": 2}


def test_a_deal_under_at_once_shows_no_rank_twice():
    rules = stress.Rules(pairs=stress.AtOnce())
    rows = [player.row for seed in range(30) for player in stress.deal(rules, seed=seed).players]
    assert {len({slot[0].rank for slot in row}) for row in rows} == {4}
    assert any(len(slot) > 1 for row in rows for slot in row)


def damaged(damage):
    data = stress.to_json(stress.read_sketch(RULES, SKETCH))
    damage(data)
    return data


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda s: s["players"].pop(), "players: these rules are for 2 players, not 1"),
        (lambda s: s["centre"].pop(), "centre: there are two piles"),
        (lambda s: s["centre"][0].clear(), "each has a card"),
        (lambda s: s["centre"][0].append("S8@0"), r'centre\[0\]\[1\]: "S8@0" names an owner'),
        (lambda s: s["centre"][0].append("G4"), r"the pack has no G4, which is at centre\[0\]\[1\]"),
        (lambda s: s["centre"][0].append("DK"), r"DK is both at centre\[0\]\[1\] and at players\[0\].row\[1\]\[0\]"),
        (lambda s: s["players"][0]["hand"].clear(), r"is missing, and \d+ more"),
        (lambda s: s["players"][0]["row"].pop(), r"players\[0\]: the row has 3 slots"),
        (lambda s: s["players"][0]["row"][1].clear(), r"row\[1\]: gaps fill at once"),
        (lambda s: s["players"][0]["row"][0].append("DK"), r"row\[0\]: DK cannot share a slot with H7"),
        (lambda s: s.update(over=True), "over: .* set it to false"),
    ],
)
def test_an_invalid_position_is_refused(damage, words):
    with pytest.raises(stress.InvalidInput, match=words):
        stress.read_position(RULES, damaged(damage))


def playing(**move):
    return {"op": "play", "sketch": SKETCH, "moves": [{"player": 0, **move}]}


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"op": "fits", "card": "SA", "top": None}, "top: no card opens a pile"),
        (playing(do="play", card="H7", onto=None), "onto: expected a string"),
        (playing(do="play", card="H7", onto="G8"), "onto: the pack has no G8"),
        (playing(do="call", hand=["R1"]), "hand[0]: the pack has no R1"),
        (playing(do="call", player=2), "there is no seat 2"),
        ({"op": "score", "counts": [{"cards": 26}, {"cards": 25}]}, "the players have 51 cards"),
        ({"op": "score", "counts": [{"cards": 1}] * 3}, "2 players, not 3"),
    ],
)
def test_a_malformed_request_is_an_error(request_, words):
    error = ls.ask(request_, RULES)["error"]
    assert error["code"] == "bad-request"
    assert words in error["message"]


def test_a_slot_is_a_whole_number():
    with pytest.raises(stress.InvalidInput, match="slot: expected a whole number"):
        stress.judge(RULES, stress.read_sketch(RULES, SKETCH), stress.Merge(player=0, card="DK", slot=2.0))
