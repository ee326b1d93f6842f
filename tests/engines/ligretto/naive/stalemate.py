"""Stuck and dead tables, found by trying the moves, and the remedies."""

from .cards import copy_player, place_of, rotated, ruling, same_cards
from .own_cards import OwnCards

# A planted bug that doubles cards would make the hand's cycle endless. No sound cycle comes near this.
MOST_CARDS = 200


class Stalemate(OwnCards):
    def shows(self, s, p):
        p, seen, shown = copy_player(p), set(), []
        while (state := (tuple(p["hand"]), tuple(p["discard"]))) not in seen and sum(map(len, state)) < MOST_CARDS:
            seen.add(state)
            shown += p["discard"][-1:]
            if p["hand"]:
                self.turn(s, p)
            elif self.kind("recycle") == "shuffle":
                shown += p["discard"]
            else:
                self.gather(p, None)
        return list(dict.fromkeys(shown))

    def rows(self, p):
        found, seen = [p["row"]], {repr(p["row"])}
        for row in found if self.builds_from("row") else ():
            here = {**p, "row": row}
            for card, slot in self.builds(here):
                # A gap settles the question, so what could be built into it is not followed.
                if place_of(here, card) == "row" and all(row):
                    there = copy_player(here)
                    self.shift(there, card, slot)
                    if repr(there["row"]) not in seen:
                        seen.add(repr(there["row"]))
                        found.append(there["row"])
        return found

    def useful(self, s, rows, card, place):
        if self.wanted(s, card) and (place == "discard" or self.released(card)):
            return True
        return self.builds_from(place) and any(not self.clash(card, pile[-1]) for row in rows for pile in row if pile)

    def row_helps(self, s, row):
        return any(not pile or self.wanted(s, pile[-1]) for pile in row)

    def stack_helps(self, s, p, rows):
        return not p["stack"] or self.useful(s, rows, p["stack"][-1], "stack")

    def can_go_on(self, s, p):
        rows = self.rows(p)
        return (
            self.stack_helps(s, p, rows)
            or any(self.row_helps(s, row) for row in rows)
            or any(self.useful(s, rows, card, "discard") for card in self.shows(s, p))
        )

    def stuck(self, s):
        return not s["over"] and not any(self.can_go_on(s, p) for p in s["players"])

    def hope(self, s, p):
        rows = self.rows(p)
        if self.kind("stalemate") == "rotate-stack":
            return any(self.useful(s, rows, card, "stack") for card in p["stack"])
        return any(self.useful(s, rows, card, "discard") for card in p["hand"] + p["discard"])

    def hopeless(self, s):
        return not any(self.hope(s, p) for p in s["players"])

    def dead(self, s):
        return self.stuck(s) and self.hopeless(s)

    def good_shuffle(self, s, hands):
        return len(hands) == len(s["players"]) and all(
            same_cards(hand, p["hand"] + p["discard"]) for hand, p in zip(hands, s["players"], strict=True)
        )

    def reshuffle(self, p, order):
        p["hand"], p["discard"] = self.shuffled(p["hand"] + p["discard"]) if self.shuffles else list(order), []

    def rotate_hand(self, p):
        p["hand"], p["discard"] = rotated(p["hand"] + p["discard"][::-1]), []

    def rotate_stack(self, p):
        p["stack"] = rotated(p["stack"])

    def remedied_seats(self, s):
        return range(len(s["players"]))

    def remedy(self, s, hands):
        kind = self.kind("stalemate")
        if kind == "end-round":
            self.end(s, None)
        elif kind == "flip-singles":
            s["singles"] = True
        for seat in self.remedied_seats(s):
            if kind == "reshuffle":
                self.reshuffle(s["players"][seat], None if self.shuffles else hands[seat])
            elif kind == "rotate-hand":
                self.rotate_hand(s["players"][seat])
            elif kind == "rotate-stack":
                self.rotate_stack(s["players"][seat])

    def why_not_stalemate(self, s):
        return None if self.rules["stalemate"]["trigger"] == "agreement" or self.stuck(s) else "not-stuck"

    def do_stalemate(self, s, m):
        hands = m.get("hands") or []
        if code := self.why_not_stalemate(s):
            return ruling(code)
        if self.dead(s):
            self.end(s, None)
        elif self.kind("stalemate") == "reshuffle" and not self.shuffles and not self.good_shuffle(s, hands):
            return ruling("bad-shuffle", "stalemate.remedy")
        else:
            self.remedy(s, hands)
        return ruling()
