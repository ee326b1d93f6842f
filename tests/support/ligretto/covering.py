"""A few rule sets in which every two settings meet, and small starts to explore them from."""

from itertools import combinations
from random import Random

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.policies.deck import whole_pile

FACTORS = {
    "refill": ["at-once", "by-move"],
    "ending": ["on-call", "on-empty"],
    "stack_play": ["any", "no-ones", "never"],
    "misplay": ["under-stack", "take-back", "fine"],
    "recycle.kind": ["turn-over", "shuffle"],
    "recycle.and_flip": [False, True],
    "collision.kind": ["bottom-card", "first-to-reach", "both-back"],
    "collision.reroute": [False, True],
    "stalemate.kind": ["reshuffle", "end-round", "rotate-hand", "rotate-stack", "flip-singles"],
    "stalemate.trigger": ["stuck", "agreement"],
    "win": ["points", "rounds", "open"],
    "handicap": ["none", {"kind": "fixed", "extra": [1, -1]}, "progressive"],
    "flip.count": [1, 2, 3],
    "flip.when": ["any-time", "stuck"],
    "flip.short": ["turn-rest", "top-up"],
    "flip.shows": ["third", "first"],
    "deck.suits": ["RGBY", "SHDC"],
    "deck.order": ["up", "down"],
    "building": [
        "none",
        {"kind": "down"},
        {"kind": "down", "runs": True, "gaps": "any"},
        {"kind": "down", "step": "any", "colour": "different", "sources": ["stack", "discard"]},
    ],
}


def covering():
    """Greedily: of 60 seeded candidates that each hold a missing pair, take the one that holds most."""
    chance, sizes = Random(0), [len(values) for values in FACTORS.values()]
    settings = [(factor, value) for factor, size in enumerate(sizes) for value in range(size)]
    missing = {(a, b) for a, b in combinations(settings, 2) if a[0] != b[0]}
    while missing:
        fixed = dict(min(missing))
        rows = [[fixed.get(factor, chance.randrange(size)) for factor, size in enumerate(sizes)] for _ in range(60)]
        row = max(rows, key=lambda row: len(missing.intersection(combinations(enumerate(row), 2))))
        missing -= set(combinations(enumerate(row), 2))
        options = {}
        for (name, values), index in zip(FACTORS.items(), row, strict=True):
            option, _, key = name.partition(".")
            options[option] = {**options.get(option, {}), key: values[index]} if key else values[index]
        yield options


COVERING = list(covering())


def sized(options, *, ranks, stack, slots):
    deck = {**options["deck"], "ranks": ranks}
    return ls.load_rules({**options, "deck": deck, "layout": {"stack": stack, "row": [slots]}})


def late_in_the_round(rules, *seats):
    """Two seats, as "stack | slot | slot | hand" in the cards of RGBY counting up. All else is in the centre."""
    suits = {"RGBY": "RGBY", "SHDC": "HSDC"}[rules.deck.suits]
    runs = {name: whole_pile(rules.deck, suit) for name, suit in zip("RGBY", suits, strict=True)}
    players, held = [], []
    for seat in seats:
        stack, *row, hand = ([runs[name[0]][int(name[1]) - 1] for name in pile.split()] for pile in seat.split("|"))
        players.append({"stack": stack, "row": row, "hand": hand, "discard": []})
        held.append({*stack, *hand, *(card for pile in row for card in pile)})
    centre = []
    for run in runs.values():
        owners = [[f"{card}@{seat}" for seat in (0, 1) if card not in held[seat]] for card in run]
        centre += filter(None, ([cards[pile] for cards in owners if len(cards) > pile] for pile in (0, 1)))
    return ls.read_position(rules, {"players": players, "centre": centre, "over": False})


def a_race(options):
    """Both seats can play G3 on either of two piles, and an R2 can be built on it."""
    rules = sized(options, ranks=3, stack=1, slots=2)
    return rules, late_in_the_round(rules, "R3 | R2 | G3 |", "R2 | G3 | R3 |")


def a_hidden_card(options):
    """Only two 1s fit. One is under a stack, and a flip of three covers the other."""
    options = {**options, "flip": {**options["flip"], "count": 3}}
    rules = sized(options, ranks=4, stack=1, slots=1)
    return rules, late_in_the_round(rules, "G4 | R2 | G3 R1 R4", "G1 R3 | G2 |")


def a_buried_card(options):
    """The one card that fits is under a stack: a dead position, but for `rotate-stack`."""
    rules = sized(options, ranks=5, stack=1, slots=1)
    return rules, late_in_the_round(rules, "R5 | R2 |", "R1 R4 | R3 |")
