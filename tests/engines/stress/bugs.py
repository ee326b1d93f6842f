"""The naive engine with one mistake at a time, of the kinds that authors of apps make. None is a house rule."""

from ..served import Bugs
from .naive import PACK, Naive, holding, mover, rank, tops

BUGS = bug = Bugs()


@bug("stress.adjacent")
class AceAndKingAreApart(Naive):
    def fits(self, card, top):
        return abs(rank(card) - rank(top)) == 1


@bug("stress.adjacent")
class OnlyUpwards(Naive):
    def fits(self, card, top):
        return (rank(card) - rank(top)) % 13 == 1


@bug("stress.too-late")
class JudgedByTheCardSeen(Naive):
    def takes(self, pile, m):
        return self.fits(m["card"], m["onto"])


@bug("stress.too-late")
class LateCardNeverLands(Naive):
    def takes(self, pile, m):
        return m["onto"] == pile[-1] and super().takes(pile, m)


@bug("stress.no-turns")
class OnlyOnTheOwnPile(Naive):
    def why_not_play(self, s, m):
        return super().why_not_play(s, m) or (None if m["onto"] in s["centre"][m["player"]] else "no-such-pile")


@bug("stress.no-turns")
class CoveredCardIsInPlay(Naive):
    def why_not_play(self, s, m):
        slot = holding(mover(s, m)["row"], m["card"])
        return super().why_not_play(s, {**m, "card": slot[-1]} if slot else m)

    def land(self, s, m):
        holding(mover(s, m)["row"], m["card"]).remove(m["card"])
        holding(s["centre"], m["onto"]).append(m["card"])


@bug("stress.no-turns")
class WholeSlotIsPlayed(Naive):
    def land(self, s, m):
        self.join(self.source(s, m), holding(s["centre"], m["onto"]))


@bug("stress.refill")
class DrawsFromTheBottom(Naive):
    def draw(self, p):
        return p["hand"].pop(0)


@bug("stress.refill")
class LastCardIsNeverDrawn(Naive):
    def fill(self, p):
        last, p["hand"] = p["hand"][:1], p["hand"][1:]
        super().fill(p)
        p["hand"][:0] = last


@bug("stress.refill", pickup="under")
class FillsFromTheRight(Naive):
    def slot_for(self, p, card):
        return [slot for slot in p["row"] if not slot][-1]


@bug("stress.pairs")
class MergeMovesOneCard(Naive):
    def join(self, source, target):
        target.append(source.pop())


@bug("stress.pairs")
class MergesAnyRanks(Naive):
    def why_not_merge(self, s, m):
        code = super().why_not_merge(s, m)
        return None if code == "ranks-differ" else code


@bug("stress.pairs", "stress.refill", pairs="at-once")
class NoSecondDrawAfterAPair(Naive):
    def do_play(self, s, m):
        self.land(s, m)
        if (p := mover(s, m))["hand"] and [] in p["row"]:
            self.slot_for(p, p["hand"][-1]).append(self.draw(p))
        s["over"] = self.is_out(s, p)


@bug("stress.call")
class CallerTakesThePiles(Naive):
    def taker(self, s, m):
        return mover(s, m)


@bug("stress.call", "stress.deck")
class PickupReplacesTheHand(Naive):
    def taken(self, s, m):
        return s["centre"][0] + s["centre"][1]


@bug("stress.call", pickup="under")
class PilesGoOnTopOfTheHand(Naive):
    def taken(self, s, m):
        return self.taker(s, m)["hand"] + s["centre"][0] + s["centre"][1]


@bug("stress.missed", "stress.call")
class FalseCallerTakesThePiles(Naive):
    def refuse(self, s, m, code):
        if code == "tops-differ":
            self.do_call(s, {"player": 1 - m["player"]})
        return super().refuse(s, m, code)


@bug("stress.missed")
class EqualTopsStopPlay(Naive):
    def why_not_play(self, s, m):
        return super().why_not_play(s, m) or ("too-late" if self.equal_tops(s) else None)


@bug("stress.turn-up")
class TurnUpCrossesOver(Naive):
    def lay(self, s, seat, side):
        super().lay(s, seat, 1 - side)


@bug("stress.lone")
class LoneHandLeavesAPileEmpty(Naive):
    def lone(self, s, seat):
        self.lay(s, seat, seat)


@bug("stress.stuck")
class StuckDespiteAPair(Naive):
    def can_draw(self, p):
        return False


@bug("stress.stuck")
class PairWithoutAHandIsAWayOut(Naive):
    def can_draw(self, p):
        return len(set(map(rank, tops(p["row"])))) < len(tops(p["row"]))


@bug("stress.stuck")
class StuckDespiteEqualTops(Naive):
    def can_call(self, s):
        return False


@bug("stress.gather")
class GathersTheOthersPile(Naive):
    def gathered(self, s):
        return s["centre"][::-1]


@bug("stress.lone", "stress.gather", "stress.turn-up")
class GathersWhenOneHandIsEmpty(Naive):
    def must_gather(self, s):
        return not all(p["hand"] for p in s["players"])


@bug("stress.end")
class EmptyHandWins(Naive):
    def is_out(self, s, p):
        return not p["hand"]


@bug("stress.end")
class LastCardMustNotMakeEqualTops(Naive):
    def is_out(self, s, p):
        return super().is_out(s, p) and not self.equal_tops(s)


@bug("stress.end")
class CallCountsAfterTheEnd(Naive):
    def frozen(self, s, m):
        return s["over"] and m["do"] != "call"


@bug("stress.deck", "stress.deal")
class APackEach(Naive):
    def halves(self):
        return self.rng.sample(PACK, 26), self.rng.sample(PACK, 26)


@bug("stress.deal")
class UnevenHalves(Naive):
    def halves(self):
        pack = self.rng.sample(PACK, 52)
        return pack[:25], pack[25:]


@bug("stress.score")
class FewerCardsScoresBeforeTheEnd(Naive):
    def scores(self, counts):
        return [int(count["cards"] < other["cards"]) for count, other in zip(counts, counts[::-1], strict=True)]
