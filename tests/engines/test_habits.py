"""Each habit, deep bug and combination really does what its name says."""

import pytest

from .combined import combine, usable
from .deep_bugs import DEEP_BUGS
from .habits import FORMS, IDIOT_HABITS, LIGRETTO_HABITS, with_habits
from .idiot import naive as idiot
from .ligretto.bugs import BUGS
from .ligretto.naive import Naive

RULES = {"refill": "by-move", "misplay": "take-back", "building": "down", "deck": {"ranks": 3}}
SEAT = {"stack": ["Y3", "Y2"], "row": [[], ["R1"], [], ["G2"], ["B3"]], "hand": [], "discard": ["B1", "R2"]}
CENTRE = [["B1@1", "B2@1", "B3@1"], ["G1@1"]]
TABLE = {"players": [SEAT, {**SEAT, "hand": ["G3"]}], "centre": CENTRE, "over": False}
FLIP, RECYCLE = {"do": "flip", "player": 0}, {"do": "recycle", "player": 0}
BUILD = {"do": "build", "player": 0, "card": "Y2", "from": "stack"}


def play(card, onto, **hints):
    return {"do": "play", "player": 0, "card": card, "onto": onto, **hints}


def refill(slot):
    return {"do": "refill", "player": 0, "slot": slot}


def after(engine, position, *moves):
    return engine({"op": "play", "position": position, "moves": list(moves)})["position"]


@pytest.mark.parametrize(
    ("habit", "sent", "made"),
    [
        ("one-button", FLIP, RECYCLE),
        ("flip-recycles", FLIP, RECYCLE),
        ("one-button", {**RECYCLE, "player": 1}, {**FLIP, "player": 1}),
        ("recycle-flips", {**RECYCLE, "player": 1}, {**FLIP, "player": 1}),
        ("by-place", {**BUILD, "card": "Y3", "slot": 4}, {**BUILD, "slot": 4}),
        ("one-anywhere", play("R1", "G1@1"), play("R1", None)),
        ("any-pile", play("G2", None), play("G2", "G1@1")),
        ("first-gap", refill(2), refill(0)),
        ("refill-is-build", refill(4), {**BUILD, "slot": 4}),
        ("refill-is-build", {**BUILD, "slot": 2}, refill(2)),
    ],
)
def test_a_habit_makes_another_move(habit, sent, made):
    naive = Naive(RULES)
    assert after(with_habits(naive, [habit]), TABLE, sent) == after(naive, TABLE, made) != after(naive, TABLE, sent)


@pytest.mark.parametrize(
    ("habit", "centre"),
    [
        ("no-owners", [["B1", "B2", "B3"], ["G1", "G2"], ["R1"]]),
        ("no-finished-piles", [["G1@1", "G2@0"], ["R1@0"]]),
        ("reuses-places", [["R1@0"], ["G1@1", "G2@0"]]),
    ],
)
def test_a_habit_stores_less_of_the_centre(habit, centre):
    moves = play("R1", None, pile=2), play("G2", "G1@1", pile=1)
    assert after(with_habits(Naive(RULES), [habit]), TABLE, *moves)["centre"] == centre


def test_an_engine_with_every_habit_declares_none_and_sends_no_rulings():
    app = with_habits(Naive(RULES), [*LIGRETTO_HABITS, *FORMS])
    assert sorted(app({"op": "hello"})) == ["game", "ops", "protocol"]
    assert app({"op": "play", "position": TABLE, "moves": []}) == {"position": {**TABLE, "centre": [["G1"]]}}


def shedding(**keys):
    players = [{"hand": ["S7", "H7", "S9"], "up": ["S3", "S4", "S6"], "down": [None] * 3}]
    players.append({"hand": ["D7", "C7", "D9"], "up": ["D3", "D4", "D6"], "down": [None] * 3})
    return {"players": players, "stock": [], "pile": [], "burnt": ["S10"], "out": [], "over": False, "turn": 0, **keys}


def test_idiot_sorts_equal_cards_and_drops_burnt_ones():
    s = after(with_habits(idiot.Naive(), IDIOT_HABITS), shedding(), {"do": "play", "player": 0, "cards": ["S7", "H7"]})
    assert (s["pile"], s["burnt"]) == (["H7", "S7"], [])


PACKET = {**SEAT, "hand": ["G1", "G2", "G3"], "row": [], "discard": ["R1"]}
PACKET_PLAYS = [FLIP, play("G1", None), play("G2", "G1@0"), play("G3", "G2@0"), play("R1", None)]


def test_the_deep_bugs_of_ligretto_show_on_the_last_move():
    cases = {
        "no-flip-with-an-empty-stack": ({**PACKET, "stack": []}, [FLIP]),
        "discard-locks-below-the-packet": (PACKET, PACKET_PLAYS),
    }
    for name, (seat, moves) in cases.items():
        assert_last_move_differs(DEEP_BUGS["ligretto"][name], Naive, {**TABLE, "players": [seat, SEAT]}, moves)


def test_the_deep_bugs_of_idiot_show_on_the_last_move():
    swaps = [{"do": "swap", "player": 0, "up": up} for up in (["S7", "H7", "S9"], ["S3", "S4", "S6"])]
    assert_last_move_differs(DEEP_BUGS["idiot"]["swaps-twice"], idiot.Naive, shedding(phase="swap"), swaps)
    s, hand = shedding(), idiot.PACK[13:]
    s["players"][0]["hand"] = cards = [card for card in hand if card[1:] != "10"]
    s["players"][1] = {"hand": ["S7"], "up": [], "down": [None] * 3}
    turns = [({"do": "play", "player": 0, "cards": [card]}, {"do": "pick-up", "player": 1}) for card in cards[:25]]
    moves = [move for turn in turns for move in turn]
    assert_last_move_differs(DEEP_BUGS["idiot"]["drawn-after-many-pick-ups"], idiot.Naive, s, moves)


def assert_last_move_differs(bug, naive, position, moves):
    assert after(bug.build(), position, *moves[:-1]) == after(naive(bug.under), position, *moves[:-1])
    assert after(bug.build(), position, *moves) != after(naive(bug.under), position, *moves)


def test_two_bugs_are_combined_only_under_one_rule_set():
    bugs = [BUGS["refill-from-stack-bottom"], BUGS["penalty-goes-on-top-of-stack"]]
    assert usable("ligretto", bugs)
    assert all(isinstance(combine(bugs), bug.engine) for bug in bugs)
    assert not usable("ligretto", [bugs[0], next(bug for bug in BUGS.values() if bug.under == "nerts")])
