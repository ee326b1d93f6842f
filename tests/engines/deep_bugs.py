"""Planted bugs that show only in a rare position, or after a long run of moves in one request."""

from .idiot import bugs as idiot
from .ligretto import bugs as ligretto
from .ligretto.naive import Naive
from .ligretto.naive.cards import top


class NoFlipWithAnEmptyStack(Naive):
    def why_not_flip(self, s, m):
        return super().why_not_flip(s, m) or (None if s["players"][m["player"]]["stack"] else "hand-empty")


class DiscardLocksBelowThePacket(Naive):
    """Only the cards of the last flip are in play. A discard that was loaded counts as one packet."""

    def read(self, position):
        self.locked = {}
        return super().read(position)

    def do_flip(self, s, m):
        discard = s["players"][m["player"]]["discard"]
        below = top(discard)
        result = super().do_flip(s, m)
        if result["legal"]:
            self.locked[m["player"]] = below
        return result

    def do_recycle(self, s, m):
        result = super().do_recycle(s, m)
        if result["legal"]:
            self.locked.pop(m["player"], None)
        return result

    def why_not_play(self, s, m):
        return "not-available" if m["card"] == self.locked.get(m["player"]) else super().why_not_play(s, m)


class SwapsTwice(idiot.Naive):
    def judge(self, s, m):
        if m["do"] != "swap" or s["phase"] != "swap" or m["player"] >= s["turn"]:
            return super().judge(s, m)
        turn, s["turn"] = s["turn"], m["player"]
        result = super().judge(s, m)
        self.give(s, turn, "swap")
        return result


class DrawnAfterManyPickUps(idiot.Naive):
    def read(self, position):
        self.pick_ups = 0
        return super().read(position)

    def do_pick_up(self, s, i, p, m):
        super().do_pick_up(s, i, p, m)
        self.pick_ups += 1
        if self.pick_ups == 25:
            s["over"] = True
            self.give(s, None)


DEEP_BUGS = {
    "ligretto": {
        "no-flip-with-an-empty-stack": ligretto.Bug(NoFlipWithAnEmptyStack, "ligretto", ("hand.flip",)),
        "discard-locks-below-the-packet": ligretto.Bug(DiscardLocksBelowThePacket, "ligretto", ("play.sources",)),
    },
    "idiot": {
        "swaps-twice": idiot.Bug(SwapsTwice, "shithead", "setup.swap"),
        "drawn-after-many-pick-ups": idiot.Bug(DrawnAfterManyPickUps, "shithead", "end.idiot"),
    },
}
