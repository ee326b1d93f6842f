"""Mistakes with cards that arrive late or together."""

from ..naive import Naive
from ..naive.cards import face, owner, ruling
from .registry import bug

TIMED = {"collision": "first-to-reach"}
BOTH_BACK = {"collision": "both-back"}
REROUTE = {"collision": {"reroute": True}}


@bug("collision.too-late", "collision.one-stays", "misplay.penalty")
class LateCardIsPunished(Naive):
    def is_misplay(self, code):
        return code == "too-late" or super().is_misplay(code)


@bug("collision.too-late", "collision.one-stays", "misplay.penalty")
class LateTenIsPunished(Naive):
    def why_not_on(self, card, seen, pile):
        return "pile-complete" if self.completes(pile[-1]) else super().why_not_on(card, seen, pile)


@bug("collision.too-late", "collision.one-stays")
class TrustsTheTopThatWasSeen(Naive):
    def why_not_on(self, card, seen, pile):
        return None if self.fits(card, seen) else super().why_not_on(card, seen, pile)


@bug("collision.too-late", "centre.ascending", "centre.shared")
class StaleTopRefusesAFittingCard(Naive):
    def why_not_on(self, card, seen, pile):
        return super().why_not_on(card, seen, pile) or (None if seen == pile[-1] else "too-late")


@bug("collision.too-late", "collision.one-stays", under=REROUTE)
class RerouteToHighestSeat(Naive):
    def detour(self, s, card):
        return max(self.takers(s, card), key=lambda pile: owner(pile[-1]), default=None)


@bug("misplay.penalty", "centre.same-colour", "centre.ascending", "centre.complete", under=REROUTE)
class RerouteRescuesMisplays(Naive):
    def why_not_on(self, card, seen, pile):
        return super().why_not_on(card, seen, pile) and "too-late"


@bug("collision.one-stays")
class TopCardWins(Naive):
    def order(self, plays):
        return super().order(plays)[::-1]


@bug("collision.one-stays")
class LowestSeatWins(Naive):
    def order(self, plays):
        return sorted(range(len(plays)), key=lambda turn: plays[turn]["player"])


@bug("collision.one-stays")
class TwoOnesCollide(Naive):
    def bounced(self, s, plays):
        ones = [(i, m["card"]) for i, m in enumerate(plays) if m["onto"] is None and not self.why_not_play(s, m)]
        return [i for i, card in ones if any(j < i and card == other for j, other in ones)]


@bug("collision.one-stays")
class ThirdCardOfARaceIsDropped(Naive):
    def order(self, plays):
        return super().order(plays)[:2]


@bug("collision.one-stays", under=TIMED)
class TimesSortAsText(Naive):
    def order(self, plays):
        return super().order([{**m, "at": str(m["at"])} if "at" in m else m for m in plays])


@bug("collision.one-stays", under=TIMED)
class EqualTimesGoToTheLaterCard(Naive):
    def order(self, plays):
        if all("at" in m for m in plays):
            return sorted(range(len(plays)), key=lambda turn: (plays[turn]["at"], -turn))
        return super().order(plays)


@bug("collision.one-stays", under=TIMED)
class MissingTimeIsZero(Naive):
    def order(self, plays):
        return super().order([{"at": 0, **m} for m in plays])


@bug("collision.one-stays", under=BOTH_BACK)
class EqualCardsBounceOffDifferentPiles(Naive):
    def collide(self, s, a, b):
        landing = all(m["onto"] and not self.why_not_play(s, m) for m in (a, b))
        return landing and face(a["card"]) == face(b["card"])


@bug("collision.one-stays", under=BOTH_BACK)
class ThirdEqualCardStays(Naive):
    def bounced(self, s, plays):
        return super().bounced(s, plays)[:2]


@bug("collision.one-hand")
class TwoHandsAllowed(Naive):
    def why_not_race(self, s, m):
        return None


@bug("end.frozen", "collision.one-stays", under="ligretto-fr")
class RaceRunsPastTheEnd(Naive):
    def race_turn(self, s, m, bounced):
        return ruling("too-late") if bounced else self.do_play(s, m)
