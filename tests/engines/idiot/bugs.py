"""The naive engine with one mistake at a time, of the kinds that authors of apps make. None is a house rule."""

import re
from dataclasses import dataclass

from .naive import PACK, RANK, Naive, cards_of, is_blind, read_rules, seats_in, top

RACE = {"follow_up": "race"}
COMMON = "shithead-common"
TWO_LOWER = {"effects": {"lower": ["5", "7"]}}
"""With one such rank, treating it differently is a house rule."""


@dataclass(frozen=True)
class Bug:
    engine: type
    under: str | dict  # a preset, or changes to the defaults, under which it shows
    rule: str

    @property
    def rule_set(self):
        return read_rules(self.under)

    def build(self, **switches):
        return self.engine(self.under, **switches)


BUGS: dict[str, Bug] = {}


def bug(rule, under="idiot"):
    """List a subclass of the naive engine: `AceIsLow` as `ace-is-low`."""

    def register(engine):
        BUGS[re.sub(r"(?<!^)(?=[A-Z])", "-", engine.__name__).lower()] = Bug(engine, under, rule)
        return engine

    return register


# The pack and the deal


@bug("deck.cards")
class CardsAreNotLookedFor(Naive):
    def why_not_play(self, s, p, m):
        x = m["cards"]
        if x and not set(x) & set(p["hand"] + p["up"]):
            return self.mixed(x) or self.unfit(s, x[-1])
        return super().why_not_play(s, p, m)


@bug("deck.cards")
class PackLacksItsLastCard(Naive):
    def pack(self):
        return PACK[:-1]


@bug("deck.cards")
class PlayedFaceUpCardsStay(Naive):
    def lift(self, s, i, x):
        up = s["players"][i]["up"]
        super().lift(s, i, x)
        s["players"][i]["up"] = up


@bug("deck.players")
class FourSeatsAtMost(Naive):
    def deal(self, n, rng):
        return super().deal(min(n, 4), rng)


@bug("deck.ranks")
class AceIsLow(Naive):
    def rank(self, card):
        return 1 if RANK[card] == 14 else RANK[card]


@bug("deck.ranks")
class RanksCompareAsText(Naive):
    def rank(self, card):
        return card[1:]


@bug("setup.deal")
class FirstCardIsTurnedUp(Naive):
    def deal(self, n, rng):
        s = super().deal(n, rng)
        s["pile"].append(s["stock"].pop())
        return s


@bug("setup.swap", "idiot-swap")
class SwapTakesAnyThreeNames(Naive):
    def why_not_swap(self, s, p, m):
        return None if len(m["up"]) == 3 and set(m["up"]) <= set(p["hand"] + p["up"]) else "bad-swap"


@bug("setup.start")
class TwoStartsTheGame(Naive):
    def key(self, p):
        return sorted(RANK[card] for card in p["hand"])


@bug("setup.start", "idiot-swap")
class OnlyTheLowestCardCounts(Naive):
    def key(self, p):
        return super().key(p)[0]


@bug("setup.start")
class ThirdCardBreaksNoTie(Naive):
    def key(self, p):
        return super().key(p)[:2]


# Playing


@bug("turn.order")
class TurnGoesToSeatsThatAreOut(Naive):
    def next(self, s, i):
        return (i + 1) % len(s["players"])


@bug("turn.order")
class AnyoneMayPlay(Naive):
    def why_not(self, s, m):
        return super().why_not(s if s["over"] or m["do"] != "play" else {**s, "turn": m["player"]}, m)


@bug("play.same-rank")
class RanksMayMix(Naive):
    def mixed(self, x):
        return None


@bug("play.same-rank")
class OnlyTwoCardsAreCompared(Naive):
    def mixed(self, x):
        return super().mixed(x[:2])


@bug("play.same-rank")
class AllEqualsMustGo(Naive):
    def why_not_play(self, s, p, m):
        kept = [card for card in p[self.source(p)] if card not in m["cards"]]
        return super().why_not_play(s, p, m) or self.keeps_one(kept, m["cards"])

    def keeps_one(self, kept, x):
        return "mixed-ranks" if any(RANK[card] == RANK[x[0]] for card in kept) else None


@bug("play.equal-or-higher")
class EqualDoesNotFit(Naive):
    def misfit(self, c, t):
        plain = not self.has(c, "reset", "burn", "lower")
        return "too-low" if t and plain and RANK[c] == RANK[t] else super().misfit(c, t)


@bug("play.must")
class ChanceAtAnyTime(Naive):
    def why_not_chance(self, s, p, m):
        return None if s["stock"] else "stock-empty"


@bug("special.reset")
class TwoDoesNotFitOnAnAce(Naive):
    def misfit(self, c, t):
        return "too-low" if t and (RANK[c], RANK[t]) == (2, 14) else super().misfit(c, t)


@bug("special.reset")
class TwoPlaysAgain(Naive):
    def then(self, s, i, origin):
        super().then(s, i, origin)
        if s["pile"] and self.has(top(s), "reset") and cards_of(s["players"][i]):
            self.give(s, i)


@bug("special.burn")
class TenMustBeHighEnough(Naive):
    def misfit(self, c, t):
        return "too-low" if t and RANK[c] == 10 and RANK[t] > 10 else super().misfit(c, t)


@bug("special.burn")
class TurnPassesAfterATen(Naive):
    def lay(self, s, i, x, origin):
        super().lay(s, i, x, origin)
        if self.has(x[-1], "burn") and s["turn"] == i:
            self.onward(s, i)


@bug("special.four")
class FourMustComeInOnePlay(Naive):
    def lay(self, s, i, x, origin):
        self.laid = len(x)
        super().lay(s, i, x, origin)

    def four(self, x):
        return self.laid == 4


@bug("special.four")
class FourNeedNotLieTogether(Naive):
    def four(self, x):
        return sum(RANK[card] == RANK[x[-1]] for card in x) == 4


@bug("special.four")
class FourTwosDoNotBurn(Naive):
    def four(self, x):
        return super().four(x) and not self.has(x[-1], "reset")


@bug("special.lower", TWO_LOWER)
class TenDoesNotFitOnAFive(Naive):
    def misfit(self, c, t):
        return "too-high" if t and (RANK[c], RANK[t]) == (10, 5) else super().misfit(c, t)


@bug("special.lower", TWO_LOWER)
class FiveDoesNotAlwaysFit(Naive):
    def misfit(self, c, t):
        low = t and RANK[c] == 5 and not self.has(t, "burn", "lower") and RANK[c] < RANK[t]
        return "too-low" if low else super().misfit(c, t)


@bug("special.lower")
class CoveredFiveStillBinds(Naive):
    def unfit(self, s, c):
        covered = len(s["pile"]) > 1 and self.has(s["pile"][-2], "lower")
        return self.misfit(c, s["pile"][-2]) if covered else super().unfit(s, c)


@bug("draw.refill")
class DrawsOneCardOnly(Naive):
    def refill(self, s, i):
        if s["stock"] and len(s["players"][i]["hand"]) < 3:
            s["players"][i]["hand"].append(s["stock"].pop())


@bug("draw.refill")
class DrawsFromTheBottom(Naive):
    def refill(self, s, i):
        while s["stock"] and len(s["players"][i]["hand"]) < 3:
            s["players"][i]["hand"].append(s["stock"].pop(0))


@bug("draw.refill")
class NoDrawAfterABurn(Naive):
    def refill(self, s, i):
        if s["pile"]:
            super().refill(s, i)


# When nothing fits


@bug("stuck.chance")
class MissedChanceStaysInTheStock(Naive):
    def do_chance(self, s, i, p, m):
        if self.misfit(s["stock"][-1], top(s)):
            self.take(s, i, [])
        else:
            super().do_chance(s, i, p, m)


@bug("stuck.pick-up")
class TakerLeads(Naive):
    def take(self, s, i, x):
        super().take(s, i, x)
        self.give(s, i)


@bug("stuck.pick-up")
class TakerAlsoDraws(Naive):
    def do_pick_up(self, s, i, p, m):
        self.take(s, i, s["stock"][-1:])


# The cards on the table


@bug("table.hand-first")
class FaceUpCardsOnceTheStockIsGone(Naive):
    def out_of_source(self, p, x):
        return super().out_of_source(p, x) if self.stocked else None

    def why_not_play(self, s, p, m):
        self.stocked = bool(s["stock"])
        return super().why_not_play(s, p, m)


@bug("table.hand-first")
class FaceUpCardMakesOneAble(Naive):
    def able(self, s, i):
        return any(not self.misfit(card, top(s)) for card in s["players"][i]["hand"] + s["players"][i]["up"])


@bug("table.face-up")
class FaceUpCardsGoSingly(Naive):
    def why_not_play(self, s, p, m):
        return super().why_not_play(s, p, m) or ("mixed-ranks" if not p["hand"] and len(m["cards"]) > 1 else None)


@bug("table.face-up")
class FaceDownBeforeFaceUp(Naive):
    def why_not_blind(self, s, p, m):
        return "hand-first" if p["hand"] else self.why_not_follow(s, p, m)


@bug("table.face-up", "shithead")
class AllFaceUpCardsGoWithThePile(Naive):
    def do_pick_up(self, s, i, p, m):
        self.take(s, i, list(p["up"]) if self.adds(p) else [])


@bug("table.blind")
class MissedBlindCardIsRefused(Naive):
    def why_not_blind(self, s, p, m):
        return super().why_not_blind(s, p, m) or self.misfit(p["down"][m["slot"]], top(s))


@bug("table.blind")
class SlotsCloseUp(Naive):
    def lift(self, s, i, x):
        used = any(card in x for card in s["players"][i]["down"])
        super().lift(s, i, x)
        if used:
            s["players"][i]["down"].sort(key=lambda card: card is None)


@bug("table.follow-up")
class AnyFittingCardFollows(Naive):
    def matches(self, c, t):
        return not self.misfit(c, t)


@bug("table.follow-up")
class MismatchTakesThePile(Naive):
    def mismatch(self, s, i, c):
        self.take(s, i, [c])


@bug("table.race", RACE)
class FollowUpIsNeverLate(Naive):
    def why_not(self, s, m):
        late = m["do"] == "follow" and m["player"] != s["turn"] and s["pile"] and is_blind(s["players"][m["player"]])
        return super().why_not({**s, "chaser": m["player"]} if late else s, m)


@bug("table.race", RACE)
class RefusedMoveEndsTheRace(Naive):
    def judge(self, s, m):
        ruling = super().judge(s, m)
        if not ruling["legal"] and m["player"] == s["turn"]:
            s["chaser"] = None
        return ruling


@bug("table.race", RACE)
class ChaserIsNeverCleared(Naive):
    def judge(self, s, m):
        chaser, ruling = s["chaser"], super().judge(s, m)
        s["chaser"] = chaser if s["chaser"] is None else s["chaser"]
        return ruling


# Series


@bug("series.continue", "idiot-series")
class SeriesStopsAtNine(Naive):
    def continues(self, c, t):
        return super().continues(c, t) and RANK[c] - RANK[t] <= 1


@bug("series.continue", "idiot-series")
class DrawnCardOpensNoSeries(Naive):
    def refill(self, s, i):
        self.held = list(s["players"][i]["hand"])
        super().refill(s, i)

    def open(self, s, i):
        return any(self.continues(card, top(s)) for card in self.held)


@bug("series.no-specials", "idiot-series")
class TwoStartsASeries(Naive):
    def ladder(self):
        return [2, *super().ladder()]


@bug("series.no-specials", "idiot-series")
class ChanceCardStartsASeries(Naive):
    def then(self, s, i, origin):
        super().then(s, i, "hand" if origin == "stock" else origin)


@bug("series.end", "idiot-series")
class SeriesCannotStop(Naive):
    def why_not_pass(self, s, p, m):
        return "must-play" if s["phase"] == "series" else None


@bug("series.end", "idiot-series")
class SeriesWaitsForAPass(Naive):
    def then(self, s, i, origin):
        going = s["phase"] == "series"
        super().then(s, i, origin)
        if going and s["pile"] and cards_of(s["players"][i]):
            self.give(s, i, "series")


# The end


@bug("end.out")
class BurnKeepsTheTurnWhenOut(Naive):
    def leave(self, s, i):
        super().leave(s, i)
        if not s["pile"] and not s["over"]:
            self.give(s, i)


@bug("end.out")
class OutWithFaceDownCardsLeft(Naive):
    def then(self, s, i, origin):
        if origin == "up" and not s["players"][i]["up"]:
            self.leave(s, i)
        else:
            super().then(s, i, origin)


@bug("end.idiot")
class FirstOutEndsTheGame(Naive):
    def leave(self, s, i):
        s["out"].append(i)
        s["over"] = True
        self.give(s, None)


@bug("end.idiot")
class LastOutWins(Naive):
    def op_winners(self, request):
        s = request["position"]
        return {"winners": s["out"][-1:], "idiot": seats_in(s)[0]} if s["over"] else super().op_winners(request)


@bug("end.out")
class NoGoingOutOnASpecialCard(Naive):
    def why_not_play(self, s, p, m):
        last = m["cards"] and set(m["cards"]) == set(cards_of(p)) and self.has(m["cards"][0], "reset", "burn")
        return super().why_not_play(s, p, m) or ("too-low" if last else None)


# Shithead's house rules


@bug("special.skip", COMMON)
class SeveralEightsSkipOne(Naive):
    def skips(self, s, x):
        return min(1, super().skips(s, x))


@bug("special.skip", COMMON)
class LastCardSkipsNobody(Naive):
    def skip(self, s, i, k):
        super().skip(s, i, k if cards_of(s["players"][i]) else 0)


@bug("special.skip", COMMON)
class SeatsThatAreOutAreSkipped(Naive):
    def skip(self, s, i, k):
        super().skip(s, i, k)
        if not s["over"]:
            self.onward(s, (i + k) % len(s["players"]))


@bug("special.skip", COMMON)
class FourEightsSkipToo(Naive):
    def skips(self, s, x):
        return len(x) if self.has(x[-1], "skip") else 0


@bug("special.skip", {"effects": {"skip": ["8"]}})
class FaceDownEightIsFollowedUp(Naive):
    def skips(self, s, x):
        return 0 if self.was_blind else super().skips(s, x)

    def lay(self, s, i, x, origin):
        self.was_blind = origin == "down"
        super().lay(s, i, x, origin)


@bug("special.see-through", COMMON)
class OnlyOneThreeIsSeenThrough(Naive):
    def effective(self, pile):
        return super().effective(pile[-2:])


@bug("special.see-through", COMMON)
class SevenDoesNotBindThroughAThree(Naive):
    def effective(self, pile):
        t = super().effective(pile)
        return None if t and t != pile[-1] and self.has(t, "lower") else t


@bug("special.see-through", COMMON)
class ThreeDoesNotFitOnAnAce(Naive):
    def misfit(self, c, t):
        return "too-low" if t and (RANK[c], RANK[t]) == (3, 14) else super().misfit(c, t)


@bug("special.four", {"effects": {"see_through": ["3"], "four_through": True}})
class FourThreesDoNotBurn(Naive):
    def due(self, x):
        return bool(x) and (self.has(x[-1], "burn") or self.four_through(x))


@bug("special.lower", COMMON)
class SevenDoesNotFitOnASeven(Naive):
    def misfit(self, c, t):
        return "too-high" if t and RANK[c] == RANK[t] == 7 else super().misfit(c, t)


@bug("setup.start", COMMON)
class SecondFaceUpCardBreaksTheTie(Naive):
    def key(self, p):
        return sorted(15 if RANK[card] == 2 else RANK[card] for card in p["up"])


@bug("table.blind", {"pick_up": {"blind": True}})
class FaceDownCardMakesOneAble(Naive):
    def able(self, s, i):
        p = s["players"][i]
        fitting = [card for card in cards_of(p) if not self.misfit(card, top(s))]
        return bool(fitting) if is_blind(p) else super().able(s, i)
