"""Rule sets written out in full, as plain dicts."""

import copy

DEFAULTS = {
    "game": "ligretto",
    "deck": {"suits": "RGBY", "ranks": 10, "order": "up", "max_players": 12},
    "layout": {"stack": 10, "row": [5, 4, 3]},
    "stack_play": {"kind": "any"},
    "refill": {"kind": "at-once"},
    "ending": {"kind": "on-call"},
    "misplay": {"kind": "under-stack"},
    "collision": {"kind": "bottom-card", "reroute": False},
    "flip": {"count": 3, "when": "any-time", "short": "turn-rest", "shows": "third"},
    "recycle": {"kind": "turn-over", "and_flip": False},
    "building": {"kind": "none"},
    "stalemate": {"kind": "reshuffle", "trigger": "stuck"},
    "scoring": {"centre": 1, "stack": -2, "ten": 0, "out": 0},
    "win": {"kind": "points", "points": 99, "ties": "share"},
    "handicap": {"kind": "none"},
}
KEYS_OF_EVERY_KIND = {
    "collision": {"reroute": False},
    "recycle": {"and_flip": False},
    "stalemate": {"trigger": "stuck"},
    "win": {"ties": "share"},
}
KEYS_OF_ONE_KIND = {
    "fine": {"points": 1},
    "points": {"points": 99},
    "rounds": {"rounds": 5},
    "fixed": {"extra": []},
    "progressive": {"step": 1},
    "down": {
        "step": "one",
        "colour": "opposite",
        "sources": ["stack", "discard", "row"],
        "runs": False,
        "gaps": "refill",
    },
}


def full_rules(base=DEFAULTS, /, **changes):
    """`full_rules(misplay="fine", win={"points": 50})`: keys merge, and another kind starts from its own defaults."""
    rules = dict(base)
    for option, change in changes.items():
        keys = {"kind": change} if isinstance(change, str) else change
        old = rules[option]
        if "kind" in keys and keys["kind"] != old["kind"]:
            old = {"kind": None, **KEYS_OF_ONE_KIND.get(keys["kind"], {}), **KEYS_OF_EVERY_KIND.get(option, {})}
        rules[option] = {**old, **keys}
    return copy.deepcopy(rules)


_PACK = {"suits": "SHDC", "ranks": 13, "max_players": 32}
_NERTS = full_rules(
    deck=_PACK,
    layout={"stack": 13, "row": [4]},
    building={"kind": "down", "runs": True, "gaps": "any"},
    refill="by-move",
    misplay="take-back",
    stalemate="rotate-hand",
    win={"points": 100},
)
PRESETS = {
    "ligretto": full_rules(),
    "ligretto-mild": full_rules(misplay="take-back"),
    "ligretto-fr": full_rules(win={"points": 100}, ending="on-empty", misplay="take-back"),
    "ligretto-2017": full_rules(
        recycle="shuffle", refill="by-move", stalemate="end-round", win="rounds", misplay="take-back"
    ),
    "ligretto-online": full_rules(refill="by-move", ending="on-empty", misplay="take-back"),
    "ligretto-standard-deck": full_rules(deck={"suits": "SHDC", "max_players": 32}),
    "ligretto-expert": full_rules(building={"kind": "down", "colour": "different", "sources": ["stack", "discard"]}),
    "dutch-blitz": full_rules(
        deck={"max_players": 8},
        layout={"row": [5, 3]},
        building="down",
        ending="on-empty",
        misplay="take-back",
        stalemate="rotate-hand",
        win={"points": 75},
    ),
    "nerts": _NERTS,
    "nerts-nna": full_rules(_NERTS, scoring={"out": 10}, win={"points": 150}),
    "rasender-teufel": full_rules(
        deck={**_PACK, "order": "down"},
        layout={"stack": 13, "row": [4]},
        flip={"count": 1},
        refill="by-move",
        ending="on-empty",
        misplay="take-back",
        scoring={"centre": 0, "stack": 0, "out": 1},
        win={"kind": "rounds", "rounds": 1, "ties": "play-on"},
    ),
}


def read_rules(given):
    """Write out a preset's name, or a dict of changes that may name a preset in `extends`."""
    if isinstance(given, str):
        return PRESETS[given]
    changes = {key: value for key, value in given.items() if key not in ("extends", "game", "name")}
    return full_rules(PRESETS[given.get("extends", "ligretto")], **changes)
