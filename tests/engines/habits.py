"""Naive engines with habits: they make another legal move than the one they were sent, or they store less."""

import copy

from .ligretto.naive.cards import face, top

LIGRETTO_HABITS = (
    "one-button",
    "by-place",
    "one-anywhere",
    "any-pile",
    "first-gap",
    "refill-is-build",
    "no-owners",
    "no-finished-piles",
)
IDIOT_HABITS = ("no-burnt", "any-order")
FORMS = {"flip-recycles": "one-button", "recycle-flips": "one-button", "reuses-places": "no-finished-piles"}
"""Other forms of a habit, each with the name that a report gives it."""


def with_habits(engine, habits):
    """Return a copy of a naive engine of Ligretto or Idiot that has these habits, or forms of them.

    Like most apps, it sends no rulings, lists no legal moves, and declares only its game and its ops.
    """
    game = engine.hello["game"]
    layer, known = {"ligretto": (LigrettoApp, LIGRETTO_HABITS), "idiot": (IdiotApp, IDIOT_HABITS)}[game]
    if unknown := [habit for habit in habits if FORMS.get(habit, habit) not in known]:
        raise ValueError(f"{game} has no habit {unknown[0]}")
    app = copy.copy(engine)
    app.__class__ = type(type(engine).__name__, (layer, type(engine)), {"habits": frozenset(habits)})
    app.rulings = False
    app.hello = {"protocol": 1, "game": game, "ops": [op for op in engine.hello["ops"] if op != "legal"]}
    return app


def reported(habits):
    """Return the names that a report should list for these habits and forms."""
    return sorted({FORMS.get(habit, habit) for habit in habits})


class LigrettoApp:
    """Goes in front of an engine's class. `places` has the first card of the pile in each place, or None."""

    habits: frozenset

    def has_habit(self, *habits):
        return not self.habits.isdisjoint(habits)

    # Making another move

    def judge(self, s, m):
        result = super().judge(s, self.rewritten(s, m))
        self.store_centre(s)
        return result

    def rewritten(self, s, m):
        if m["do"] == "race":
            return {**m, "plays": [self.aimed(s, play) for play in m["plays"]]}
        if m["do"] == "play":
            return self.aimed(s, m)
        if m["do"] in ("flip", "recycle"):
            return self.pressed(s["players"][m["player"]], m)
        if m["do"] in ("build", "refill"):
            return self.dropped_on_row(s["players"][m["player"]], m)
        return m

    def pressed(self, p, m):
        if m["do"] == "flip" and not p["hand"] and self.has_habit("one-button", "flip-recycles"):
            return {**m, "do": "recycle", "hand": list(p["discard"])}
        if m["do"] == "recycle" and p["hand"] and self.has_habit("one-button", "recycle-flips"):
            return {**m, "do": "flip"}
        return m

    def picked(self, p, m):
        if not self.has_habit("by-place") or "from" not in m:
            return m["card"]
        if m["from"] != "row":
            return top(p[m["from"]]) or m["card"]
        if m.get("do") == "build" and self.rules["building"].get("runs"):
            return m["card"]
        return top(p["row"][m["from_slot"]]) or m["card"]

    def aimed(self, s, m):
        card, onto = self.picked(s["players"][m["player"]], m), self.seen(s, m)
        if self.has_habit("one-anywhere") and self.opens(card):
            onto = None
        if self.has_habit("any-pile") and not self.fits(card, onto):
            takers = self.takers(s, card)
            if takers and not any(onto in pile for pile in takers):
                onto = takers[-1][-1]
        return {**m, "card": card, "onto": onto}

    def seen(self, s, m):
        """An app that cannot name a pile by its owners, or that has places, goes by the hint `pile`."""
        if m["onto"] is None or "pile" not in m or not self.has_habit("no-owners", "reuses-places"):
            return m["onto"]
        first = self.places[m["pile"]] if m["pile"] < len(self.places) else None
        pile = next((pile for pile in s["centre"] if pile[:1] == [first]), None)
        if pile is None:
            return ownerless(m["onto"], len(self.places))
        return next((card for card in pile if face(card) == face(m["onto"])), pile[-1])

    def dropped_on_row(self, p, m):
        """With both habits, `refill-is-build` decides what the move is, and `first-gap` where a refill goes."""
        gaps = [slot for slot, pile in enumerate(p["row"]) if not pile]
        if m["do"] == "build":
            m = {**m, "card": self.picked(p, m)}
        from_stack = p["stack"] and (m["do"] == "refill" or m["card"] == p["stack"][-1])
        if self.has_habit("refill-is-build") and from_stack:
            m = {**m, "do": "refill" if m["slot"] in gaps else "build", "card": p["stack"][-1]}
        if self.has_habit("first-gap") and m["do"] == "refill" and gaps:
            m = {**m, "slot": gaps[0]}
        return m

    # Storing less

    def read(self, position):
        s, self.places = super().read(position), []
        self.store_centre(s)
        return s

    def store_centre(self, s):
        for pile in filter(None, s["centre"]):
            place = self.place_for(pile)
            if self.has_habit("no-owners"):
                pile[:] = [ownerless(card, place) for card in pile]
            self.places[place] = pile[0]
        if self.has_habit("no-finished-piles", "reuses-places"):
            for pile in [pile for pile in s["centre"] if len(pile) == self.rules["deck"]["ranks"]]:
                self.places[self.places.index(pile[0])] = None
                s["centre"].remove(pile)
        if self.has_habit("reuses-places"):
            s["centre"].sort(key=lambda pile: self.places.index(pile[0]) if pile else 0)

    def place_for(self, pile):
        if pile[0] in self.places:
            return self.places.index(pile[0])
        if self.has_habit("reuses-places") and None in self.places:
            return self.places.index(None)
        self.places.append(None)
        return len(self.places) - 1

    def write(self, s):
        s = super().write(s)
        if self.has_habit("no-owners"):
            return {**s, "centre": [[face(card) for card in pile] for pile in s["centre"]]}
        return s

    def op_score(self, request):
        """An app that stores less of the centre keeps a count for each seat instead."""
        if not self.has_habit("no-owners", "no-finished-piles", "reuses-places"):
            return super().op_score(request)
        if "counts" not in request:
            return {"unsupported": "scores come from counts"}
        return super().op_score({"counts": request["counts"]})


def ownerless(card, place):
    """The engine tells piles apart by their cards' names, so each place spells the owner 0 in a way of its own."""
    return f"{face(card)}@00{'0' * place}"


class IdiotApp:
    habits: frozenset

    def judge(self, s, m):
        if "any-order" in self.habits and m["do"] == "play":
            m = {**m, "cards": sorted(m["cards"])}
        result = super().judge(s, m)
        self.store_burnt(s)
        return result

    def read(self, position):
        s = super().read(position)
        self.store_burnt(s)
        return s

    def store_burnt(self, s):
        if "no-burnt" in self.habits:
            s["burnt"] = []
