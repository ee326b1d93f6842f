"""Mistakes in building on the row."""

from ..naive import Naive
from ..naive.cards import ruling
from .registry import bug

BLITZ = "dutch-blitz"
NERTS = "nerts"


@bug("row.top-only", "play.sources", under=BLITZ)
class CoveredRowCardGoesToCentre(Naive):
    def why_not_play(self, s, m):
        p = s["players"][m["player"]]
        row = [pile[: pile.index(m["card"]) + 1] if m["card"] in pile else pile for pile in p["row"]]
        return super().why_not_play({**s, "players": {m["player"]: {**p, "row": row}}}, m)


@bug("row.top-only", "row.refill", under=BLITZ)
class RefillOntoAPileThatIsLeft(Naive):
    def land(self, s, seat, card, pile):
        p = s["players"][seat]
        left = next((each for each in p["row"] if card in each[1:]), None)
        super().land(s, seat, card, pile)
        if left and len(p["stack"]) > 1:
            left.append(p["stack"].pop())


@bug("build.allowed", "build.sources", under=BLITZ)
class PilesHoldThreeCards(Naive):
    def why_not_build(self, p, card, slot):
        return super().why_not_build(p, card, slot) or ("no-such-slot" if len(p["row"][slot]) >= 3 else None)


@bug("build.sources", under=BLITZ)
class BuildFromTheHand(Naive):
    def why_not_build(self, p, card, slot):
        return super().why_not_build({**p, "discard": [card]} if p["hand"][-1:] == [card] else p, card, slot)


@bug("build.colour", under=BLITZ)
class WrongColoursArePaired(Naive):
    def contrasts(self, card, below):
        return (card[0] in "RG") != (below[0] in "RG")


@bug("build.descending", "build.colour", under=BLITZ)
class BuildTestsThePilesBottom(Naive):
    def built_on(self, pile):
        return pile[0]


@bug("build.descending", under=BLITZ)
class BuildUpToo(Naive):
    def descends(self, card, below):
        return abs(self.number(card) - self.number(below)) == 1


@bug("build.descending", under=NERTS)
class KingGoesOnAce(Naive):
    def descends(self, card, below):
        return super().descends(card, below) or (self.completes(card) and self.opens(below))


@bug("build.descending", under=BLITZ)
class OneCannotBeBuilt(Naive):
    def descends(self, card, below):
        return super().descends(card, below) and not self.opens(card)


@bug("build.descending", under={"extends": "ligretto-expert", "building": {"step": "any"}})
class EqualNumberCountsAsLower(Naive):
    def descends(self, card, below):
        return self.number(card) <= self.number(below)


@bug("build.run", under=NERTS)
class RunLeavesItsTailBehind(Naive):
    def lift(self, p, card):
        self.take(p, card)
        return [card]


@bug("build.run", under=NERTS)
class RunArrivesUpsideDown(Naive):
    def lift(self, p, card):
        return super().lift(p, card)[::-1]


@bug("build.run", under=NERTS)
class OnlyWholePilesMove(Naive):
    def movable(self, p):
        return self.in_play(p) + [pile[0] for pile in p["row"] if len(pile) > 1]


@bug("build.gap", under=NERTS)
class OnlyKingsFillGaps(Naive):
    def may_start_pile(self, p, card):
        return super().may_start_pile(p, card) and self.completes(card)


@bug("build.gap", under={"extends": "ligretto-expert", "refill": "by-move"})
class GapsOpenOnceStackIsEmpty(Naive):
    def may_start_pile(self, p, card):
        return not p["stack"]


@bug("build.no-penalty", "misplay.penalty", under="ligretto-expert")
class BadBuildIsPunished(Naive):
    def do_build(self, s, m):
        result = super().do_build(s, m)
        if result.get("code") in ("build-colour", "build-number"):
            self.penalise(s, m["player"], m["card"])
        return result


@bug("row.refill", "end.call", under=BLITZ)
class NothingFollowsABuild(Naive):
    def do_build(self, s, m):
        p = s["players"][m["player"]]
        if self.why_not_build(p, m["card"], m["slot"]):
            return super().do_build(s, m)
        self.shift(p, m["card"], m["slot"])
        return ruling()


@bug("stalemate.building", "stalemate.when", "stalemate.dead", under=BLITZ)
class StuckForgetsBuilds(Naive):
    def useful(self, s, rows, card, place):
        return super().useful(s, [], card, place)


@bug("stalemate.building", "stalemate.when", under=BLITZ)
class ShuttlingPreventsAStalemate(Naive):
    def can_go_on(self, s, p):
        return bool(self.builds(p)) or super().can_go_on(s, p)


@bug("stalemate.building", "stalemate.when", "stalemate.dead", under=BLITZ)
class StuckNeverRearrangesTheRow(Naive):
    def rows(self, p):
        return [p["row"]]
