"""Mistakes in seeing a stalemate, and in ending it."""

from ..naive import Naive
from ..naive.cards import rotated
from .registry import bug

ROTATE_HAND = {"stalemate": "rotate-hand"}
SINGLES = {"stalemate": "flip-singles"}


@bug("stalemate.when")
class StuckLooksOnlyAtVisibleCards(Naive):
    def shows(self, s, p):
        return p["discard"][-1:]


@bug("stalemate.when")
class StuckCountsCardsThatNeverShow(Naive):
    def shows(self, s, p):
        return p["hand"] + p["discard"]


@bug("stalemate.when")
class StuckForgetsTheRecycle(Naive):
    def shows(self, s, p):
        return p["discard"][-1:] + p["hand"][-3::-3] + p["hand"][:1]


@bug("stalemate.when")
class StuckForgetsTheCall(Naive):
    def stack_helps(self, s, p, rows):
        return bool(p["stack"]) and super().stack_helps(s, p, rows)


@bug("stalemate.when", under="ligretto-online")
class StuckForgetsTheRefill(Naive):
    def row_helps(self, s, row):
        return super().row_helps(s, [pile for pile in row if pile])


@bug("stalemate.when")
class StuckForgetsOnes(Naive):
    def wanted(self, s, card):
        return bool(self.takers(s, card))


@bug("stalemate.when")
class StuckSkipsTheLastSeat(Naive):
    def stuck(self, s):
        return super().stuck({**s, "players": s["players"][:-1]})


@bug("stalemate.remedy")
class ReshuffleLeavesDiscard(Naive):
    def reshuffle(self, p, order):
        p["hand"] = self.shuffled(p["hand"])


@bug("stalemate.remedy")
class ReshuffleTakesStackToo(Naive):
    def reshuffle(self, p, order):
        cards, size = self.shuffled(p["stack"] + p["hand"] + p["discard"]), len(p["stack"])
        p.update(stack=cards[:size], hand=cards[size:], discard=[])


@bug("stalemate.remedy", under=ROTATE_HAND)
class RemedyOnlyForSeatZero(Naive):
    def remedied_seats(self, s):
        return [0]


@bug("stalemate.remedy", under=ROTATE_HAND)
class RotateHandTheWrongWay(Naive):
    def rotate_hand(self, p):
        hand = p["hand"] + p["discard"][::-1]
        p["hand"], p["discard"] = hand[1:] + hand[:1], []


@bug("stalemate.remedy", under=ROTATE_HAND)
class RotateHandPutsDiscardBeneath(Naive):
    def rotate_hand(self, p):
        self.top_up(p)
        p["hand"] = rotated(p["hand"])


@bug("stalemate.remedy", under={"stalemate": "rotate-stack"})
class RotateStackSwapsTopAndBottom(Naive):
    def rotate_stack(self, p):
        p["stack"][0], p["stack"][-1] = p["stack"][-1], p["stack"][0]


@bug("stalemate.remedy", "hand.flip", under=SINGLES)
class SinglesNeverEnd(Naive):
    def end_singles(self, s):
        pass


@bug("stalemate.remedy", "hand.flip", under=SINGLES)
class SinglesLastOneFlip(Naive):
    def do_flip(self, s, m):
        result = super().do_flip(s, m)
        if result["legal"]:
            self.end_singles(s)
        return result


@bug("stalemate.dead")
class DeadRoundGoesOn(Naive):
    def hopeless(self, s):
        return False


@bug("stalemate.dead", "stalemate.remedy")
class DeadOverlooksDiscards(Naive):
    def hope(self, s, p):
        return super().hope(s, {**p, "discard": []})


@bug("stalemate.remedy", "stalemate.dead", "end.call", under="ligretto-2017")
class StalemateMakesSeatZeroTheCaller(Naive):
    def end(self, s, caller):
        super().end(s, caller or 0)


@bug("stalemate.building", "stalemate.when", under="dutch-blitz")
class StuckLooksOneBuildDeep(Naive):
    def rows(self, p):
        return [row for row in super().rows(p) if sum(a != b for a, b in zip(row, p["row"], strict=True)) <= 2]
