"""A second engine, written from docs/formal/stress.md, that shares no code with the package."""

from typing import ClassVar

from ..served import Served

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [suit + name for suit in "SHDC" for name in RANKS]


def rank(card):
    return RANKS.index(card[1:])


def cards(p):
    return p["hand"] + [card for slot in p["row"] for card in slot]


def tops(piles):
    return [pile[-1] for pile in piles if pile]


def mover(s, m):
    return s["players"][m["player"]]


def holding(piles, card):
    return next((pile for pile in piles if card in pile), None)


class Naive(Served):
    defaults: ClassVar[dict] = {
        "game": "stress",
        "fits": {"kind": "adjacent"},
        "pairs": {"kind": "by-move"},
        "pickup": {"kind": "shuffle"},
        "lone": {"kind": "own-pile"},
        "win": {"kind": "rounds", "ties": "share", "rounds": 1},
    }

    def valid(self, s):
        players, centre = s["players"], s["centre"]
        return (
            len(players) == len(centre) == 2
            and sorted(cards(players[0]) + cards(players[1]) + centre[0] + centre[1]) == sorted(PACK)
            and all(centre)
            and all(len(p["row"]) == 4 and (all(p["row"]) or not p["hand"]) for p in players)
            and all(len(set(map(rank, slot))) < 2 for p in players for slot in p["row"])
            and sum(not cards(p) for p in players) == s["over"]
        )

    def fits(self, card, top):
        steps = (1, 12, 0) if self.kind("fits") == "adjacent-or-equal" else (1, 12)
        return (rank(card) - rank(top)) % 13 in steps

    def op_fits(self, request):
        return {"fits": self.fits(request["card"], request["top"])}

    # Drawing cards

    def draw(self, p):
        return p["hand"].pop()

    def slot_for(self, p, card):
        same = [slot for slot in p["row"] if slot and rank(slot[0]) == rank(card)]
        return same[0] if same and self.kind("pairs") == "at-once" else p["row"][p["row"].index([])]

    def fill(self, p):
        while p["hand"] and [] in p["row"]:
            card = self.draw(p)
            self.slot_for(p, card).append(card)

    def lay(self, s, seat, side):
        if s["players"][seat]["hand"]:
            s["centre"][side].append(s["players"][seat]["hand"].pop())

    def lone(self, s, seat):
        self.lay(s, seat, seat)
        if not s["centre"][1 - seat] or self.kind("lone") == "both-piles":
            self.lay(s, seat, 1 - seat)

    def turn_up(self, s):
        seats = [seat for seat in (0, 1) if s["players"][seat]["hand"]]
        if len(seats) == 1:
            self.lone(s, seats[0])
        else:
            self.lay(s, 0, 0)
            self.lay(s, 1, 1)

    def restart(self, s):
        s["centre"] = [[], []]
        for p in s["players"]:
            self.fill(p)
        self.turn_up(s)

    def halves(self):
        pack = self.rng.sample(PACK, 52)
        return pack[:26], pack[26:]

    def deal(self, players):
        s = {"players": [{"hand": hand, "row": [[], [], [], []]} for hand in self.halves()], "over": False}
        self.restart(s)
        return s

    # Moves

    def source(self, s, m):
        return holding(mover(s, m)["row"], m["card"]) if m["card"] in tops(mover(s, m)["row"]) else None

    def why_not_play(self, s, m):
        pile = holding(s["centre"], m["onto"])
        if not self.source(s, m):
            return "not-available"
        if not pile:
            return "no-such-pile"
        if self.takes(pile, m):
            return None
        return "too-late" if self.fits(m["card"], m["onto"]) else "wrong-number"

    def takes(self, pile, m):
        return self.fits(m["card"], pile[-1])

    def land(self, s, m):
        self.source(s, m).remove(m["card"])
        holding(s["centre"], m["onto"]).append(m["card"])

    def is_out(self, s, p):
        return not cards(p)

    def do_play(self, s, m):
        self.land(s, m)
        self.fill(mover(s, m))
        s["over"] = s["over"] or self.is_out(s, mover(s, m))

    def why_not_merge(self, s, m):
        row = mover(s, m)["row"]
        if self.kind("pairs") != "by-move":
            return "no-merging"
        if not self.source(s, m):
            return "not-available"
        if m["slot"] not in range(4) or not row[m["slot"]] or row[m["slot"]] is self.source(s, m):
            return "no-such-slot"
        return None if rank(row[m["slot"]][0]) == rank(m["card"]) else "ranks-differ"

    def join(self, source, target):
        target.extend(source)
        source.clear()

    def do_merge(self, s, m):
        self.join(self.source(s, m), mover(s, m)["row"][m["slot"]])
        self.fill(mover(s, m))

    def equal_tops(self, s):
        return len(set(map(rank, tops(s["centre"])))) == 1

    def taker(self, s, m):
        return s["players"][1 - m["player"]]

    def taken(self, s, m):
        return s["centre"][0] + s["centre"][1] + self.taker(s, m)["hand"]

    def is_shuffle(self, given, pile):
        return self.shuffles or (given is not None and sorted(given) == sorted(pile))

    def shuffle(self, given, pile):
        return self.rng.sample(pile, len(pile)) if self.shuffles else given

    def why_not_call(self, s, m):
        if not self.equal_tops(s):
            return "tops-differ"
        sound = self.kind("pickup") == "under" or self.is_shuffle(m.get("hand"), self.taken(s, m))
        return None if sound else "bad-shuffle"

    def do_call(self, s, m):
        taken = self.taken(s, m)
        self.taker(s, m)["hand"] = taken if self.kind("pickup") == "under" else self.shuffle(m.get("hand"), taken)
        self.restart(s)

    def can_draw(self, p):
        ranks = [rank(card) for card in tops(p["row"])]
        return self.kind("pairs") == "by-move" and bool(p["hand"]) and len(set(ranks)) < len(ranks)

    def can_play(self, s, p):
        return any(self.fits(card, top) for card in tops(p["row"]) for top in tops(s["centre"]))

    def can_call(self, s):
        return self.equal_tops(s)

    def stuck(self, s):
        return not (s["over"] or self.can_call(s) or any(self.can_play(s, p) or self.can_draw(p) for p in s["players"]))

    def must_gather(self, s):
        return not any(p["hand"] for p in s["players"])

    def why_not_stalemate(self, s, m):
        if not self.stuck(s):
            return "not-stuck"
        hands = m.get("hands") or []
        sound = self.shuffles or (len(hands) == 2 and all(map(self.is_shuffle, hands, s["centre"])))
        return "bad-shuffle" if self.must_gather(s) and not sound else None

    def gathered(self, s):
        return s["centre"]

    def do_stalemate(self, s, m):
        if not self.must_gather(s):
            return self.turn_up(s)
        for p, given, pile in zip(s["players"], m.get("hands") or [None, None], self.gathered(s), strict=True):
            p["hand"] += self.shuffle(given, pile)
        return self.restart(s)

    def legal(self, s, seat):
        own = [{"player": seat, "card": card} for card in tops(s["players"][seat]["row"])]
        moves = [{"do": "play", **m, "onto": top} for m in own for top in tops(s["centre"])]
        moves += [{"do": "merge", **m, "slot": slot} for m in own for slot in range(4)]
        return [m for m in [*moves, {"do": "call", "player": seat}] if self.why_not(s, m) in (None, "bad-shuffle")]

    # Scores and the match

    def counts(self, s):
        return [{"cards": len(cards(p))} for p in s["players"]]

    def scores(self, counts):
        return [0 if count["cards"] else 1 for count in counts]

    def due(self, rounds, totals):
        win = self.rules["win"]
        return len(rounds) >= win["rounds"] if win["kind"] == "rounds" else max(totals) >= win["points"]
