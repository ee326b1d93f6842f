"""Honest partial engines: each really lacks something, and says so in `hello`.

`PARTIAL[name](rules, **switches)` makes one. Pass `hello={"lacks": []}` or the like for one that does not own up.
"""

from typing import ClassVar

from .naive import Naive
from .naive.cards import face, rank, ruling

PLAIN_MOVES = ["play", "flip", "recycle", "refill", "build", "call"]


class Claims(Naive):
    """Lacks nothing, but gives its name and its rule set."""

    def op_hello(self, request):
        return {"name": "A naive engine", "rules": self.own_rules, **self.hello}


class Configurable(Naive):
    declares: ClassVar = {"configurable": True}


class NoOwners(Naive):
    """Keeps only faces in the centre, so it finds piles by the hint, and scores from `counts`."""

    declares: ClassVar = {"lacks": ["owners"]}

    def pile(self, s, m):
        pile = s["centre"][m["pile"]] if m.get("pile") in range(len(s["centre"])) else None
        named = [each for each in ([pile] if pile else s["centre"]) if face(m["onto"]) in map(face, each)]
        return next((each for each in named if face(each[-1]) == face(m["onto"])), named[0] if named else None)

    def read(self, position):
        s = super().read(position)
        return {**s, "centre": [[f"{face(card)}@0" for card in pile] for pile in s["centre"]]}

    def put(self, pile, card, seat):
        super().put(pile, card, 0)

    def write(self, s):
        return {**s, "centre": [[face(card) for card in pile] for pile in s["centre"]]}

    def counts(self, request):
        return super().counts({"counts": request["counts"]})


class DropsFinishedPiles(Naive):
    """Sets a finished pile aside, where it still scores."""

    declares: ClassVar = {"lacks": ["finished-piles"]}

    def write(self, s):
        return {**s, "centre": [pile for pile in s["centre"] if not self.completes(pile[-1])]}


class OwnHandOrder(Naive):
    """Keeps hand and discard as one ring of cards, and cannot say where the one ends and the other begins."""

    declares: ClassVar = {"lacks": ["hand-order"]}

    def write(self, s):
        players = [{**p, "hand": sorted(p["hand"] + p["discard"], key=rank), "discard": []} for p in s["players"]]
        return {**s, "players": players}


class NoFinalPosition(Naive):
    """Clears the table as the round ends."""

    declares: ClassVar = {"lacks": ["final-position"]}

    def write(self, s):
        cleared = [{"stack": [], "row": [], "hand": [], "discard": []} for _ in s["players"]]
        return {"players": cleared, "centre": [], "over": True} if s["over"] else s


class OneWinner(Naive):
    declares: ClassVar = {"lacks": ["ties"]}

    def leaders(self, totals):
        return super().leaders(totals)[-1:]


class TwelvePiles(Naive):
    declares: ClassVar = {"piles": 12}

    def read(self, position):
        return super().read({**position, "centre": position["centre"][:12]})

    def new_pile(self, s):
        if len(s["centre"]) == 12:
            raise IndexError("no room for a thirteenth pile")
        return super().new_pile(s)


class OneBox(Naive):
    declares: ClassVar = {"players": [2, 4]}

    def read(self, position):
        return super().read({**position, "players": position["players"][:4]})

    def decks(self, players, rng):
        return super().decks(min(players, 4), rng)

    def totals(self, rounds):
        return super().totals(rounds)[:4]


class NoTableMoves(Naive):
    declares: ClassVar = {"moves": PLAIN_MOVES}

    def judge(self, s, m):
        if m["do"] not in PLAIN_MOVES:
            raise KeyError(m["do"])
        return super().judge(s, m)


class SaysUnsupported(Naive):
    """Declares nothing, and turns down races as they come."""

    def op_play(self, request):
        if any(m["do"] == "race" for m in request["moves"]):
            return {"unsupported": "no races"}
        return super().op_play(request)


class NeverFrozen(Naive):
    declares: ClassVar = {"lacks": ["round-over"]}

    def frozen(self, s, m):
        return False

    def race_turn(self, s, m, bounced):
        return ruling("too-late") if bounced else self.do_play(s, m)

    def legal(self, s, seat):
        return super().legal({**s, "over": False}, seat)


class StalemateButton(Naive):
    declares: ClassVar = {"lacks": ["not-stuck"], "ops": ["hello", "fits", "deal", "play", "legal", "score", "winners"]}

    def why_not_stalemate(self, s):
        return None


class TrustsTheCard(Naive):
    """Its screen offers only cards in play, so it plays or builds any card that the player still holds."""

    declares: ClassVar = {"lacks": ["not-available"]}
    trusted = ()

    def in_play(self, p):
        return [*super().in_play(p), *self.trusted]

    def trusting(self, do, s, m):
        self.trusted = (m["card"],)
        try:
            return do(s, m)
        finally:
            self.trusted = ()

    def do_play(self, s, m):
        return self.trusting(super().do_play, s, m)

    def do_build(self, s, m):
        return self.trusting(super().do_build, s, m)


class ScoreKeeper(Naive):
    declares: ClassVar = {"ops": ["score", "winners"]}

    def counts(self, request):
        return super().counts({"counts": request["counts"]})


class FromHints(Naive):
    """Its moves are "from this place to that pile": it reads `from`, `from_slot` and `pile`, never `card` or `onto`.

    So it cannot be asked for a covered card or a missing pile, knows no top but the present one, and has no races.
    """

    declares: ClassVar = {"lacks": ["not-available", "no-such-pile", "too-late"], "moves": [*PLAIN_MOVES, "stalemate"]}

    def source(self, s, m):
        p = s["players"][m["player"]]
        return p["row"][m["from_slot"]] if m["from"] == "row" else p[m["from"]]

    def do_play(self, s, m):
        pile = m.get("pile")
        onto = s["centre"][pile][-1] if pile is not None and pile < len(s["centre"]) else None
        return super().do_play(s, {"player": m["player"], "card": self.source(s, m)[-1], "onto": onto})

    def do_build(self, s, m):
        # No hint says how deep a run begins, so there the card itself is needed.
        card = m["card"] if self.rules["building"].get("runs") else self.source(s, m)[-1]
        return super().do_build(s, {**m, "card": card})


PARTIAL = {
    "claims": Claims,
    "configurable": Configurable,
    "owners": NoOwners,
    "finished-piles": DropsFinishedPiles,
    "hand-order": OwnHandOrder,
    "final-position": NoFinalPosition,
    "ties": OneWinner,
    "piles": TwelvePiles,
    "players": OneBox,
    "moves": NoTableMoves,
    "unsupported": SaysUnsupported,
    "round-over": NeverFrozen,
    "not-stuck": StalemateButton,
    "not-available": TrustsTheCard,
    "score-keeper": ScoreKeeper,
    "hints": FromHints,
}
