"""Mistakes in flipping and recycling."""

from ..naive import Naive
from .registry import bug

STUCK = {"flip": {"when": "stuck"}}
TOP_UP = {"flip": {"short": "top-up"}}


@bug("hand.flip")
class FlipFromHandBottom(Naive):
    def packet(self, p, count):
        packet, p["hand"] = p["hand"][:count], p["hand"][count:]
        return packet[::-1]


@bug("hand.flip", "deck.cards")
class FlipReplacesDiscard(Naive):
    def lay(self, p, packet):
        p["discard"] = packet[::-1]


@bug("hand.flip")
class PacketGoesUnderDiscard(Naive):
    def lay(self, p, packet):
        p["discard"] = packet[::-1] + p["discard"]


@bug("hand.short", "hand.flip")
class ShortHandCannotFlip(Naive):
    def why_not_flip(self, s, m):
        return "hand-empty" if len(s["players"][m["player"]]["hand"]) < 3 else super().why_not_flip(s, m)


@bug("hand.short", "hand.flip")
class ShortHandFlipsOne(Naive):
    def packet(self, p, count):
        return super().packet(p, count if len(p["hand"]) >= count else 1)


@bug("hand.short", "hand.flip")
class ShortPacketIsNotTurned(Naive):
    def lay(self, p, packet):
        super().lay(p, packet if len(packet) == 3 else packet[::-1])


@bug("hand.short", "hand.flip", under=TOP_UP)
class TopUpGoesOnTop(Naive):
    def top_up(self, p):
        p["hand"], p["discard"] = p["hand"] + p["discard"][::-1], []


@bug("hand.flip", "hand.short", under=TOP_UP)
class TopUpWithExactlyThree(Naive):
    def turn(self, s, p):
        if len(p["hand"]) == 3:
            self.top_up(p)
        super().turn(s, p)


@bug("hand.flip", under=STUCK)
class MustPlayOverlooksDiscard(Naive):
    def held(self, s, seat):
        return any(m["card"] not in s["players"][seat]["discard"] for m in self.plays(s, seat))


@bug("hand.flip", under=STUCK)
class MustPlayOverlooksOnes(Naive):
    def held(self, s, seat):
        return any(m["onto"] for m in self.plays(s, seat))


@bug("hand.flip", "play.optional")
class OneInRowBlocksFlip(Naive):
    def held(self, s, seat):
        return any(pile and self.opens(pile[-1]) for pile in s["players"][seat]["row"])


@bug("hand.recycle")
class RecycleDoesNotTurnOver(Naive):
    def gather(self, p, order):
        p["hand"], p["discard"] = p["discard"], []


@bug("hand.recycle")
class RecycleLeavesTopCard(Naive):
    def gather(self, p, order):
        p["hand"], p["discard"] = p["discard"][-2::-1], p["discard"][-1:]


@bug("hand.recycle")
class RecycleWithShortHand(Naive):
    def why_not_recycle(self, s, m):
        p = s["players"][m["player"]]
        return None if len(p["hand"]) < 3 and p["discard"] else super().why_not_recycle(s, m)

    def gather(self, p, order):
        self.top_up(p)


@bug("hand.recycle")
class SingleCardCannotRecycle(Naive):
    def why_not_recycle(self, s, m):
        return "discard-empty" if len(s["players"][m["player"]]["discard"]) == 1 else super().why_not_recycle(s, m)


@bug("hand.recycle", "deck.cards", under="ligretto-2017")
class ShuffleDropsACard(Naive):
    def gather(self, p, order):
        super().gather(p, order)
        del p["hand"][:1]
