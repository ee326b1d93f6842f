"""Mistakes in the deal, the end of a round, its score and the match."""

from ..naive import Naive
from ..naive.cards import owner
from .registry import bug

FRENCH = "ligretto-fr"


@bug("setup.row")
class FifthPlayerFallsBackToFiveSlots(Naive):
    def slots(self, players):
        return {3: 4, 4: 3}.get(players, 5)


@bug("setup.row")
class RowKeepsShrinking(Naive):
    def slots(self, players):
        return max(7 - players, 1)


@bug("setup.stack")
class RowIsDealtFromTheStack(Naive):
    def deal_player(self, cards, slots):
        return {"stack": cards[slots:10], "row": [[card] for card in cards[:slots]], "hand": cards[10:], "discard": []}


@bug("setup.hand")
class DealFlipsAtOnce(Naive):
    def deal_player(self, cards, slots):
        p = super().deal_player(cards, slots)
        self.turn({}, p)
        return p


@bug("deck.cards", "setup.hand")
class HandAlwaysStartsAtThirteen(Naive):
    def deal_player(self, cards, slots):
        return {**super().deal_player(cards, slots), "hand": cards[13:]}


@bug("deck.cards", "setup.hand")
class DeckStopsAtNine(Naive):
    def deck(self):
        return [card for card in super().deck() if not self.completes(card)]


@bug("deck.cards")
class DecksAreShuffledTogether(Naive):
    def decks(self, players, rng):
        cards = self.deck() * players
        rng.shuffle(cards)
        return [cards[seat::players] for seat in range(players)]


@bug("deck.players")
class OnlyEightAreDealtIn(Naive):
    def decks(self, players, rng):
        return super().decks(min(players, 8), rng)


@bug("end.call")
class CallNeedsEmptyRow(Naive):
    def is_out(self, p):
        return not p["stack"] and not any(p["row"])


@bug("end.call")
class CallWithOneCardLeft(Naive):
    def is_out(self, p):
        return len(p["stack"]) <= 1


@bug("end.call")
class AnyoneCallsOnAnyEmptyStack(Naive):
    def why_not_call(self, s, m):
        return None if any(map(self.is_out, s["players"])) else "stack-not-empty"


@bug("end.call", under=FRENCH)
class EmptyingIntoTheRowDoesNotEnd(Naive):
    def settle(self, s, seat):
        if self.is_out(s["players"][seat]):
            self.end(s, seat)
        self.fill(s["players"][seat])


@bug("end.call", under="ligretto-online")
class RefillMoveDoesNotEnd(Naive):
    def do_refill(self, s, m):
        result = super().do_refill(s, m)
        s["over"] = False
        s.pop("caller", None)
        return result


@bug("end.frozen")
class PlaysCountAfterTheEnd(Naive):
    def frozen(self, s, m):
        return s["over"] and m["do"] != "play"


@bug("end.frozen")
class FlipsGoOnAfterTheEnd(Naive):
    def frozen(self, s, m):
        return s["over"] and m["do"] != "flip"


@bug("end.frozen", "end.call")
class SecondCallStealsTheRound(Naive):
    def frozen(self, s, m):
        return s["over"] and m["do"] != "call"


@bug("score.round")
class ScoreStopsAtZero(Naive):
    def score(self, count):
        return max(super().score(count), 0)


@bug("score.round")
class RowCountsAgainst(Naive):
    def count(self, s, seat):
        count = super().count(s, seat)
        return {**count, "stack": count["stack"] + sum(map(len, s["players"][seat]["row"]))}


@bug("score.round", "centre.complete")
class FinishedPilesDoNotScore(Naive):
    def landed(self, s, seat):
        return super().landed({"centre": [pile for pile in s["centre"] if not self.completes(pile[-1])]}, seat)


@bug("score.round")
class TopCardTakesThePile(Naive):
    def landed(self, s, seat):
        return [card for pile in s["centre"] if owner(pile[-1]) == seat for card in pile]


@bug("score.round", "deck.players")
class SeatOneScoresForTenAndEleven(Naive):
    def landed(self, s, seat):
        return [card for pile in s["centre"] for card in pile if f"@{seat}" in card]


@bug("score.round", under={"scoring": {"out": 10}})
class BonusForEveryEmptyStack(Naive):
    def score(self, count):
        return super().score({**count, "out": count["stack"] == 0})


@bug("score.round", under={"extends": "nerts", "scoring": {"ten": 5}})
class BonusForTensNotKings(Naive):
    def count(self, s, seat):
        return {**super().count(s, seat), "tens": sum(self.number(card) == 10 for card in self.landed(s, seat))}


@bug("score.round", "misplay.penalty", under={"misplay": "fine"})
class FinesAreNotScored(Naive):
    def score(self, count):
        return super().score({**count, "fines": 0})


@bug("match.win")
class FirstSeatPastTheTargetWins(Naive):
    def leaders(self, totals):
        first = next(total for total in totals if total >= self.rules["win"]["points"])
        return [seat for seat, total in enumerate(totals) if total == first]


@bug("match.win")
class EveryonePastTheTargetWins(Naive):
    def leaders(self, totals):
        return [seat for seat, total in enumerate(totals) if total >= self.rules["win"]["points"]]


@bug("match.win")
class TotalsStopAtZero(Naive):
    def totals(self, rounds):
        totals = [0] * len(rounds[0]) if rounds else []
        for scores in rounds:
            totals = [max(total + score, 0) for total, score in zip(totals, scores, strict=True)]
        return totals


@bug("match.win")
class TotalsCompareAsText(Naive):
    def leaders(self, totals):
        return [seat for seat, total in enumerate(totals) if total == max(totals, key=str)]


@bug("match.win", under="ligretto-2017")
class NobodyLeadsBelowZero(Naive):
    def leaders(self, totals):
        return [seat for seat, total in enumerate(totals) if total == max(0, *totals)]


@bug("match.win", under={"win": {"kind": "rounds", "rounds": 3, "ties": "play-on"}})
class ExtraRoundNeverEndsTheMatch(Naive):
    def due(self, rounds, totals):
        return len(rounds) == self.rules["win"]["rounds"]


@bug("match.win", under="dutch-blitz")
class OnlyTwoShareAWin(Naive):
    def leaders(self, totals):
        return super().leaders(totals)[:2]


@bug("end.call", "row.refill", under="ligretto-online")
class RefillNeverEndsTheRound(Naive):
    def do_refill(self, s, m):
        over, ruling = s["over"], super().do_refill(s, m)
        if s["over"] and not over:
            s["over"] = False
            del s["caller"]
        return ruling
