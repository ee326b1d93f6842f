"""A ruling's `steps` are the rules that were applied, in order. The rule book's examples leave them out."""

import pytest

import ligretto_spec as ls

G3 = [["G3@1"]]
LAST_CARD = {"stack": ["G4"]}
BUILDS = {"building": {"kind": "down", "runs": True, "gaps": "any"}, "refill": "by-move"}
BURIED = {"stack": ["R1", "G1", "B1", "Y1", "B8"]}
ONE_IN_HAND = {"stack": ["G1", "B1", "Y1", "R7"], "hand": ["...", "R1", "B3"]}
FLIP, RECYCLE, CALL = ({"do": do, "player": 0} for do in ("flip", "recycle", "call"))
REFILL = {"do": "refill", "player": 0, "slot": 0}


def play(card, onto=None, player=0):
    return {"do": "play", "player": player, "card": card, "onto": onto}


def build(card):
    return {"do": "build", "player": 0, "card": card, "slot": 0}


def case(steps, move, seat, *, other=None, rules=None, **table):
    return pytest.param(steps.split(), move, rules or {}, {"players": [seat, other or {}], **table}, id=steps)


CASES = [
    case("centre.opens-with-one", play("G1"), {"discard": ["G1"]}),
    case("centre.ascending row.refill", play("G4", "G3@1"), {"row": [["G4"]]}, centre=G3),
    case("centre.ascending centre.complete", play("G10", "G9@1"), {"discard": ["G10"]}, centre=[["G9@1"]]),
    case("play.from-stack centre.opens-with-one", play("G1"), {"stack": ["R5", "R6", "G1"]}),
    case(
        "play.from-stack centre.ascending end.call",
        play("G4", "G3@1"),
        LAST_CARD,
        centre=G3,
        rules={"ending": "on-empty"},
    ),
    case("centre.opens-with-one stalemate.remedy", play("G1"), {"discard": ["G1"]}, singles=True),
    case(
        "collision.too-late play.from-stack centre.ascending",
        play("G4", "G3@1"),
        LAST_CARD,
        centre=[["G3@1", "G4@1"], ["G3@0"]],
        rules={"collision": {"reroute": True}},
    ),
    case("centre.ascending misplay.penalty", play("G5", "G3@1"), {"discard": ["G5"]}, centre=G3),
    case("centre.opens-with-one misplay.penalty row.refill", play("G5"), {"row": [["G5"]]}),
    case("centre.opens-with-one misplay.penalty", play("G4"), LAST_CARD, rules={"misplay": "take-back"}),
    case(
        "collision.one-stays centre.ascending row.refill",
        {"do": "race", "plays": [play("G4", "G3@1"), play("G4", "G3@1", player=1)]},
        {"row": [["G4"]]},
        other={"discard": ["G4"]},
        centre=G3,
    ),
    case("hand.flip", FLIP, {"hand": ["G1", "G2", "G3"]}),
    case("hand.flip hand.short", FLIP, {"hand": ["G1", "G2"]}),
    case("hand.flip stalemate.remedy", FLIP, {"hand": ["G1", "G2"]}, singles=True),
    case("hand.recycle", RECYCLE, {"hand": []}),
    case("hand.recycle hand.flip", RECYCLE, {"hand": []}, rules={"recycle": {"and_flip": True}}),
    case("row.refill", REFILL, {"row": [[], []]}),
    case("row.refill end.call", REFILL, LAST_CARD | {"row": [[]]}, rules={"ending": "on-empty"}),
    case("end.call", CALL, {"stack": []}),
    case("end.frozen", CALL, {"stack": []}, over=True),
    case("build.allowed build.gap", build("G4"), {"row": [[]], "discard": ["G4"]}, rules=BUILDS),
    case(
        "build.allowed build.colour build.descending row.refill",
        build("G4"),
        {"row": [["R5"], ["G4"]]},
        rules={"building": "down"},
    ),
    case(
        "build.allowed build.run build.colour build.descending",
        build("G4"),
        {"row": [["R5"], ["G4", "R3"]]},
        rules=BUILDS,
    ),
    case("build.colour build.no-penalty", build("G4"), LAST_CARD | {"row": [["G5"]]}, rules=BUILDS),
    case("stalemate.when stalemate.dead", {"do": "stalemate"}, BURIED, other=BURIED),
    case(
        "stalemate.when stalemate.remedy",
        {"do": "stalemate"},
        ONE_IN_HAND,
        other=BURIED,
        rules={"stalemate": "rotate-hand"},
    ),
]


@pytest.mark.parametrize(("steps", "move", "rules", "sketch"), CASES)
def test_a_ruling_names_the_rules_that_were_applied(steps, move, rules, sketch):
    (ruling,) = ls.ask({"op": "play", "rules": rules, "sketch": sketch, "moves": [move]})["rulings"]
    assert ruling["steps"] == steps
