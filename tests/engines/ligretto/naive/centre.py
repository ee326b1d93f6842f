"""Plays to the centre, what follows them, and races. `s` is a position, `p` a player, `m` a move."""

from .cards import MISPLAYS, face, owner, pile_with, rank, ruling, top


class Centre:
    rules: dict

    def kind(self, option):
        return self.rules[option]["kind"]

    def number(self, card):
        deck = self.rules["deck"]
        if deck["order"] == "up" or rank(card) == 1:
            return rank(card)
        return deck["ranks"] + 2 - rank(card)

    # What fits

    def opens(self, card):
        return self.number(card) == 1

    def completes(self, card):
        return self.number(card) == self.rules["deck"]["ranks"]

    def same_colour(self, card, below):
        return card[0] == below[0]

    def one_higher(self, card, below):
        return self.number(card) == self.number(below) + 1

    def misfit(self, card, below):
        if below is None:
            return None if self.opens(card) else "needs-one"
        if self.completes(below):
            return "pile-complete"
        if not self.same_colour(card, below):
            return "wrong-colour"
        if not self.one_higher(card, below):
            return "wrong-number"
        return None

    def fits(self, card, below):
        return self.misfit(card, below) is None

    def takers(self, s, card):
        return [pile for pile in s["centre"] if self.fits(card, pile[-1])]

    def wanted(self, s, card):
        return self.fits(card, None) or bool(self.takers(s, card))

    # Settling

    def settle(self, s, seat):
        if self.kind("refill") == "at-once":
            self.fill(s["players"][seat])
        if self.kind("ending") == "on-empty" and self.is_out(s["players"][seat]):
            self.end(s, seat)

    def fill(self, p):
        for slot, pile in enumerate(p["row"]):
            if not pile and p["stack"]:
                self.draw(p, slot)

    def draw(self, p, slot):
        p["row"][slot].append(p["stack"].pop())

    def is_out(self, p):
        return not p["stack"]

    def end(self, s, caller):
        s["over"] = True
        if caller is not None:
            s["caller"] = caller

    # One play

    def in_play(self, p):
        return [pile[-1] for pile in (p["stack"], *p["row"], p["discard"]) if pile]

    def released(self, card):
        return {"any": True, "no-ones": self.number(card) != 1, "never": False}[self.kind("stack_play")]

    def pile(self, s, m):
        return next((pile for pile in s["centre"] if m["onto"] in pile), None)

    def why_not_play(self, s, m):
        p, card = s["players"][m["player"]], m["card"]
        if card not in self.in_play(p):
            return "not-available"
        if card == top(p["stack"]) and not self.released(card):
            return "not-from-stack"
        if m["onto"] is None:
            return self.misfit(card, None)
        pile = self.pile(s, m)
        if pile is None:
            return "no-such-pile"
        return self.why_not_on(card, m["onto"], pile)

    def why_not_on(self, card, seen, pile):
        if self.fits(card, pile[-1]):
            return None
        return "too-late" if self.fits(card, seen) else self.misfit(card, pile[-1])

    def do_play(self, s, m):
        seat, card = m["player"], m["card"]
        code = self.why_not_play(s, m)
        if code is None:
            self.land(s, seat, card, self.new_pile(s) if m["onto"] is None else self.pile(s, m))
        elif code == "too-late" and (pile := self.detour(s, card)):
            self.land(s, seat, card, pile)
            return ruling()
        elif self.is_misplay(code):
            self.penalise(s, seat, card)
        return ruling(code)

    def new_pile(self, s):
        s["centre"].append([])
        return s["centre"][-1]

    def detour(self, s, card):
        if not self.rules["collision"]["reroute"]:
            return None
        return min(self.takers(s, card), key=lambda pile: owner(pile[-1]), default=None)

    def land(self, s, seat, card, pile):
        self.take(s["players"][seat], card)
        self.put(pile, card, seat)
        self.end_singles(s)
        self.settle(s, seat)

    def take(self, p, card):
        pile_with(p, card).remove(card)

    def put(self, pile, card, seat):
        pile.append(f"{card}@{seat}")

    def end_singles(self, s):
        s.pop("singles", None)

    def is_misplay(self, code):
        return code in MISPLAYS

    def penalise(self, s, seat, card):
        p = s["players"][seat]
        if self.kind("misplay") == "under-stack":
            self.tuck(p, card)
            self.settle(s, seat)
        elif self.kind("misplay") == "fine":
            self.fine(p)

    def tuck(self, p, card):
        self.take(p, card)
        p["stack"].insert(0, card)

    def fine(self, p):
        p["fines"] = p.get("fines", 0) + self.rules["misplay"]["points"]

    # Races

    def why_not_race(self, s, m):
        seats = [play["player"] for play in m["plays"]]
        return "two-hands" if len(set(seats)) < len(seats) else None

    def order(self, plays):
        turns = list(range(len(plays)))
        if self.kind("collision") == "first-to-reach" and all(play.get("at") is not None for play in plays):
            turns.sort(key=lambda turn: plays[turn]["at"])
        return turns

    def collide(self, s, a, b):
        return (
            None not in (a["onto"], b["onto"])
            and self.why_not_play(s, a) is None
            and self.why_not_play(s, b) is None
            and face(a["card"]) == face(b["card"])
            and self.pile(s, a) is self.pile(s, b)
        )

    def bounced(self, s, plays):
        if self.kind("collision") != "both-back":
            return []
        return [i for i, a in enumerate(plays) if any(self.collide(s, a, b) for j, b in enumerate(plays) if i != j)]

    def race_turn(self, s, m, bounced):
        if s["over"]:
            return ruling("round-over")
        return ruling("too-late") if bounced else self.do_play(s, m)

    def do_race(self, s, m):
        if code := self.why_not_race(s, m):
            return ruling(code)
        plays = m["plays"]
        bounced = self.bounced(s, plays)
        covered = [card for pile in s["centre"] for card in pile[:-1]]
        rulings = [ruling("too-late") for _ in plays]
        for turn in self.order(plays):
            result = self.race_turn(s, plays[turn], turn in bounced)
            if result.get("code") == "too-late" and (turn in bounced or plays[turn]["onto"] not in covered):
                result = ruling("too-late", "collision.one-stays")
            rulings[turn] = result
        return {**ruling(), "plays": rulings}
