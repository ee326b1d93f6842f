"""A ruling's `steps` in Idiot, Dice and Stress are the rules that were applied, in order. Examples leave them out."""

import pytest

import ligretto_spec as ls


def case(game, steps, move, seat, *, other=None, rules=None, **table):
    do, fields = (move, {}) if isinstance(move, str) else move
    move = {"do": do, **fields} if do == "stalemate" else {"do": do, "player": 0, **fields}
    request = {"rules": {"extends": game, **(rules or {})}, "sketch": {"players": [seat, other or {}], **table}}
    return pytest.param(steps.split(), request | {"op": "play", "moves": [move]}, id=f"{game}: {steps}")


def dice(steps, move, held, **table):
    return case("ligretto-dice", steps, move, {"dice": held}, **table)


DICE = [
    dice("dice.roll-all", ("roll", {"dice": ["R3"]}), ["R1"]),
    dice("dice.ascending", ("play", {"die": "R1"}), ["R1", "R2"], board={"R": 0}),
    dice("dice.ascending dice.end", ("play", {"die": "R1"}), ["R1"], board={"R": 0}),
    dice("dice.ascending dice.misplay", ("play", {"die": "R2"}), ["R2"], board={"R": 0}),
    dice("dice.end", "call", [], rules={"ending": "on-call"}),
]


def idiot(steps, move, seat, pile=("D6",), **table):
    return case("idiot", steps, move, seat, pile=list(pile), **{"stock": []} | table)


def lay(*cards):
    return "play", {"cards": list(cards)}


def hand(*cards):
    return {"hand": list(cards)}


def down(*cards):
    return {"hand": [], "up": [], "down": list(cards)}


BLIND, FOLLOW, SWAP = ("blind", {"slot": 0}), ("follow", {"slot": 0}), ("swap", {"up": ["S3", "S4", "S6"]})
FACE_UP = {"hand": [], "up": ["S4", "S7"]}
SERIES, RACE, SWAPS = {"series": "consecutive"}, {"follow_up": "race"}, {"swap": "before-play"}
SKIP, THROUGH = {"effects": {"skip": ["8"]}}, {"effects": {"see_through": ["3"]}}
IDIOT = [
    idiot("setup.swap", SWAP, hand("S3", "S4", "S6"), (), rules=SWAPS, phase="swap"),
    idiot(
        "setup.swap setup.start",
        ("swap", SWAP[1] | {"player": 1}),
        {},
        (),
        other=hand("S3", "S4", "S6"),
        rules=SWAPS,
        phase="swap",
        turn=1,
    ),
    idiot("play.equal-or-higher turn.order", lay("S7"), hand("S7")),
    idiot("play.equal-or-higher turn.order", lay("S7"), hand("S7"), ()),
    idiot("play.same-rank play.equal-or-higher turn.order", lay("S7", "H7"), hand("S7", "H7")),
    idiot("play.equal-or-higher draw.refill turn.order", lay("S7"), hand("...", "S7"), stock=["CA"]),
    idiot("special.reset turn.order", lay("S2"), hand("S2")),
    idiot("special.reset turn.order", lay("S3"), hand("S3"), ["D2"]),
    idiot("special.lower turn.order", lay("S5"), hand("S5")),
    idiot("special.lower turn.order", lay("S3"), hand("S3"), ["D5"]),
    idiot("special.burn", lay("S10"), hand("S10")),
    idiot("play.equal-or-higher special.four", lay("S6"), hand("S6"), ["C6", "H6", "D6"]),
    idiot("play.equal-or-higher special.skip turn.order", lay("S8"), hand("S8"), rules=SKIP),
    idiot("play.equal-or-higher turn.order", lay("S9"), hand("S9"), ["D8"], rules=SKIP),
    idiot("special.see-through turn.order", lay("S3"), hand("S3"), rules=THROUGH),
    idiot("special.see-through play.equal-or-higher turn.order", lay("S7"), hand("S7"), ["D6", "D3"], rules=THROUGH),
    idiot("stuck.chance play.equal-or-higher turn.order", "chance", hand("S3", "H3", "S4"), stock=["CA"]),
    idiot("stuck.chance special.lower turn.order", "chance", hand("S7", "H7", "S8"), ["D5"], stock=["CA"]),
    idiot("stuck.pick-up turn.order", "pick-up", hand("S3")),
    idiot("stuck.pick-up table.face-up turn.order", "pick-up", FACE_UP, ["DA"]),
    idiot("stuck.pick-up table.blind turn.order", "pick-up", down("S3"), rules={"pick_up": {"blind": True}}),
    idiot("table.face-up play.equal-or-higher turn.order", lay("S7"), FACE_UP),
    idiot("table.blind play.equal-or-higher turn.order", BLIND, down("S3")),
    idiot(
        "table.blind special.lower turn.order", BLIND, down("S10"), ["D5"], rules={"effects": {"burn_on_lower": False}}
    ),
    idiot("table.blind play.equal-or-higher table.follow-up", BLIND, down("S7", "S3")),
    idiot("table.blind play.equal-or-higher table.race turn.order", BLIND, down("S7", "S3"), rules=RACE),
    idiot("table.blind play.equal-or-higher end.out end.idiot", BLIND, down("S7")),
    idiot("table.follow-up turn.order", FOLLOW, down("S7"), phase="follow"),
    idiot("table.follow-up end.out end.idiot", FOLLOW, down("S6"), phase="follow"),
    idiot("table.race table.follow-up turn.order", FOLLOW, down("S7"), rules=RACE, chaser=0),
    idiot("table.follow-up turn.order", "pass", down("S7"), phase="follow"),
    idiot("play.equal-or-higher series.continue", lay("S7"), hand("S7", "S8"), rules=SERIES),
    idiot("series.continue series.end turn.order", lay("S7"), hand("S7"), rules=SERIES, phase="series"),
    idiot("series.end turn.order", "pass", hand("S7"), rules=SERIES, phase="series"),
]


def stress(steps, move, seat, centre=(["D6"], ["DQ"]), **table):
    return case("stress", steps, move, seat, centre=list(centre), **table)


def row(*cards, hand=()):
    return {"hand": list(hand), "row": [[card] if card else [] for card in (*cards, *[None] * (4 - len(cards)))]}


PLAY, MERGE = ("play", {"card": "S7", "onto": "D6"}), ("merge", {"card": "S9", "slot": 1})
FULL, IDLE, ALIKE = ("S7", "S9", "S2", "S3"), ("H9", "H2", "H3", "H4"), (["D6"], ["C6"])
UNDER, NINES = {"pickup": "under"}, ("S9", "H9")
OTHERS = [card for suit in "SHDC" for rank in ["A", *range(2, 11), *"JQK"] if (card := f"{suit}{rank}") not in NINES]
STRESS = [
    stress("stress.adjacent", PLAY, row("S7", "S9")),
    stress("stress.adjacent stress.refill", PLAY, row(*FULL, hand=["CA"])),
    stress(
        "stress.adjacent stress.refill stress.pairs", PLAY, row(*FULL, hand=["CA", "C9"]), rules={"pairs": "at-once"}
    ),
    stress("stress.adjacent stress.too-late", PLAY, row("S7", "S9"), (["D6", "D7", "D8"], ["DQ"])),
    stress("stress.adjacent stress.missed", PLAY, row("S7", "S9"), ALIKE),
    stress("stress.adjacent stress.end", PLAY, row("S7")),
    stress("stress.pairs", MERGE, row("S9", "C9")),
    stress("stress.pairs stress.refill", MERGE, row("S9", "C9", "S2", "S3", hand=["CA"])),
    stress("stress.call stress.missed", "call", row("S7")),
    stress("stress.call stress.turn-up", "call", row(*FULL, hand=["CA"]), ALIKE, rules=UNDER),
    stress(
        "stress.call stress.refill stress.turn-up stress.lone", "call", row("S7"), ALIKE, other=row("H9"), rules=UNDER
    ),
    stress("stress.stuck stress.turn-up stress.lone", "stalemate", row("S9"), other=row(*IDLE, hand=["CA"])),
    stress(
        "stress.stuck stress.gather stress.refill stress.turn-up",
        ("stalemate", {"hands": [OTHERS[:25], OTHERS[25:]]}),
        row("S9"),
        (OTHERS[:25], OTHERS[25:]),
        other=row("H9"),
    ),
]


@pytest.mark.parametrize(("steps", "asked"), DICE + IDIOT + STRESS)
def test_a_ruling_names_the_rules_that_were_applied(steps, asked):
    (ruling,) = ls.ask(asked)["rulings"]
    assert ruling["steps"] == steps
