"""Cards, rulings, and small things that are done with piles."""

from functools import cache

COURT = {1: "A", 11: "J", 12: "Q", 13: "K"}
RANKS = {str(rank): rank for rank in range(1, 14)} | {letter: rank for rank, letter in COURT.items()}
MISPLAYS = ("needs-one", "pile-complete", "wrong-colour", "wrong-number")
RULE_OF = {
    "round-over": "end.frozen",
    "not-available": "play.sources",
    "not-from-stack": "play.from-stack",
    "no-such-pile": "centre.shared",
    "needs-one": "centre.opens-with-one",
    "too-late": "collision.too-late",
    "pile-complete": "centre.complete",
    "wrong-colour": "centre.same-colour",
    "wrong-number": "centre.ascending",
    "two-hands": "collision.one-hand",
    "hand-empty": "hand.flip",
    "must-play": "hand.flip",
    "hand-not-empty": "hand.recycle",
    "discard-empty": "hand.recycle",
    "bad-shuffle": "hand.recycle",
    "no-gap": "row.refill",
    "stack-empty": "row.refill",
    "no-building": "build.allowed",
    "wrong-source": "build.sources",
    "no-such-slot": "build.allowed",
    "same-slot": "build.sources",
    "refill-only": "build.gap",
    "build-colour": "build.colour",
    "build-number": "build.descending",
    "stack-not-empty": "end.call",
    "not-stuck": "stalemate.when",
}


def ruling(code=None, rule=None):
    return {"legal": False, "code": code, "rule": rule or RULE_OF[code]} if code else {"legal": True}


def face(card):
    return card.partition("@")[0]


def owner(card):
    return int(card.partition("@")[2])


@cache
def rank(card):
    return RANKS[face(card)[1:]]


def card_name(suit, rank):
    return suit + (COURT.get(rank, str(rank)) if suit in "SHDC" else str(rank))


def top(pile):
    return pile[-1] if pile else None


def rotated(pile):
    return pile[-1:] + pile[:-1]


def same_cards(some, others):
    return sorted(some) == sorted(others)


def piles_of(player):
    return [player["stack"], *player["row"], player["hand"], player["discard"]]


def pile_with(player, card):
    return next(pile for pile in piles_of(player) if card in pile)


def place_of(player, card):
    return next((place for place in ("stack", "discard", "hand") if card in player[place]), "row")


def copy_player(player):
    piles = {place: list(player[place]) for place in ("stack", "hand", "discard")}
    return {**player, **piles, "row": [list(pile) for pile in player["row"]]}


def copy_position(position):
    players = [copy_player(player) for player in position["players"]]
    return {**position, "players": players, "centre": [list(pile) for pile in position["centre"]]}
