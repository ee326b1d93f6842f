"""The moves that touch only a player's own cards: flip, recycle, refill, build and call."""

import random

from .cards import pile_with, place_of, ruling, same_cards, top
from .centre import Centre


class OwnCards(Centre):
    shuffles: bool
    seed: int

    def shuffled(self, cards):
        # Seeded afresh, so that an answer depends on its request alone.
        return random.Random(self.seed).sample(cards, len(cards))

    # The hand

    def plays(self, s, seat):
        tried = [
            {"do": "play", "player": seat, "card": card, "onto": onto}
            for card in self.in_play(s["players"][seat])
            for onto in (None, *(pile[-1] for pile in s["centre"]))
        ]
        return [m for m in tried if self.why_not_play(s, m) is None]

    def held(self, s, seat):
        return self.rules["flip"]["when"] == "stuck" and bool(self.plays(s, seat))

    def flip_count(self, s):
        return 1 if s.get("singles") else self.rules["flip"]["count"]

    def top_up(self, p):
        p["hand"], p["discard"] = p["discard"][::-1] + p["hand"], []

    def packet(self, p, count):
        p["hand"], packet = p["hand"][:-count], p["hand"][-count:]
        return packet

    def lay(self, p, packet):
        p["discard"] += packet[::-1] if self.rules["flip"]["shows"] == "third" else packet

    def turn(self, s, p):
        count = self.flip_count(s)
        if self.rules["flip"]["short"] == "top-up" and len(p["hand"]) < count:
            self.top_up(p)
        self.lay(p, self.packet(p, count))

    def why_not_flip(self, s, m):
        if not s["players"][m["player"]]["hand"]:
            return "hand-empty"
        return "must-play" if self.held(s, m["player"]) else None

    def do_flip(self, s, m):
        if not (code := self.why_not_flip(s, m)):
            self.turn(s, s["players"][m["player"]])
        return ruling(code)

    def gather(self, p, order):
        if self.kind("recycle") == "turn-over":
            order = p["discard"][::-1]
        elif self.shuffles:
            order = self.shuffled(p["discard"])
        p["hand"], p["discard"] = list(order), []

    def why_not_recycle(self, s, m):
        p = s["players"][m["player"]]
        if p["hand"]:
            return "hand-not-empty"
        if not p["discard"]:
            return "discard-empty"
        if self.rules["recycle"]["and_flip"] and self.held(s, m["player"]):
            return "must-play"
        if self.kind("recycle") == "shuffle" and not self.shuffles:
            return None if same_cards(m.get("hand") or [], p["discard"]) else "bad-shuffle"
        return None

    def do_recycle(self, s, m):
        p = s["players"][m["player"]]
        if not (code := self.why_not_recycle(s, m)):
            self.gather(p, m.get("hand"))
            if self.rules["recycle"]["and_flip"]:
                self.turn(s, p)
        return ruling(code)

    # The row

    def why_not_refill(self, s, m):
        p = s["players"][m["player"]]
        if m["slot"] not in range(len(p["row"])) or p["row"][m["slot"]]:
            return "no-gap"
        return None if p["stack"] else "stack-empty"

    def do_refill(self, s, m):
        if not (code := self.why_not_refill(s, m)):
            self.draw(s["players"][m["player"]], m["slot"])
            self.settle(s, m["player"])
        return ruling(code)

    def contrasts(self, card, below):
        if self.rules["building"]["colour"] == "different":
            return card[0] != below[0]
        return (card[0] in "RBHD") != (below[0] in "RBHD")

    def descends(self, card, below):
        if self.rules["building"]["step"] == "any":
            return self.number(card) < self.number(below)
        return self.number(card) == self.number(below) - 1

    def clash(self, card, below):
        if not self.contrasts(card, below):
            return "build-colour"
        return None if self.descends(card, below) else "build-number"

    def builds_from(self, place):
        return self.kind("building") == "down" and place in self.rules["building"]["sources"]

    def movable(self, p):
        covered = [card for pile in p["row"] for card in pile[:-1]]
        return self.in_play(p) + (covered if self.rules["building"].get("runs") else [])

    def may_start_pile(self, p, card):
        return self.rules["building"]["gaps"] == "any" and card != top(p["stack"])

    def why_not_build(self, p, card, slot):
        if self.kind("building") == "none":
            return "no-building"
        if card not in self.movable(p):
            return "not-available"
        if not self.builds_from(place_of(p, card)):
            return "wrong-source"
        if slot not in range(len(p["row"])):
            return "no-such-slot"
        if card in p["row"][slot]:
            return "same-slot"
        if not p["row"][slot]:
            return None if self.may_start_pile(p, card) else "refill-only"
        return self.clash(card, self.built_on(p["row"][slot]))

    def built_on(self, pile):
        return pile[-1]

    def builds(self, p):
        slots = range(len(p["row"]))
        return [(card, slot) for card in self.movable(p) for slot in slots if not self.why_not_build(p, card, slot)]

    def lift(self, p, card):
        pile = pile_with(p, card)
        run = pile[pile.index(card) :]
        del pile[-len(run) :]
        return run

    def shift(self, p, card, slot):
        p["row"][slot].extend(self.lift(p, card))

    def do_build(self, s, m):
        p = s["players"][m["player"]]
        code = self.why_not_build(p, m["card"], m["slot"])
        if code == "not-available":
            return ruling(code, "build.run" if any(m["card"] in pile for pile in p["row"]) else "build.sources")
        if code is None:
            self.shift(p, m["card"], m["slot"])
            self.settle(s, m["player"])
        return ruling(code)

    # The call

    def why_not_call(self, s, m):
        return None if self.is_out(s["players"][m["player"]]) else "stack-not-empty"

    def do_call(self, s, m):
        if not (code := self.why_not_call(s, m)):
            self.end(s, m["player"])
        return ruling(code)

    def legal(self, s, seat):
        if s["over"]:
            return []
        p, m = s["players"][seat], {"player": seat}
        moves = self.plays(s, seat)
        moves += [{"do": "build", **m, "card": card, "slot": slot} for card, slot in self.builds(p)]
        refills = [{"do": "refill", **m, "slot": slot} for slot in range(len(p["row"]))]
        moves += [refill for refill in refills if not self.why_not_refill(s, refill)]
        if not self.why_not_flip(s, m):
            moves.append({"do": "flip", **m})
        if not self.why_not_recycle(s, {**m, "hand": p["discard"]}):
            moves.append({"do": "recycle", **m})
        if not self.why_not_call(s, m):
            moves.append({"do": "call", **m})
        return moves
