"""Mistakes in where a card comes from, where it may go, the refill and the penalty."""

from ..naive import Naive
from ..naive.cards import face, owner, place_of, rank, top
from .registry import bug

MILD = "ligretto-mild"


@bug("play.sources")
class WholePacketInPlay(Naive):
    def in_play(self, p):
        return super().in_play(p) + p["discard"][-3:-1]


@bug("play.sources")
class HandTopInPlay(Naive):
    def in_play(self, p):
        return super().in_play(p) + p["hand"][-1:]


@bug("play.sources")
class DiscardLockedOnceHandIsEmpty(Naive):
    def in_play(self, p):
        return super().in_play(p if p["hand"] else {**p, "discard": []})


@bug("play.sources")
class OnlyThreeSlotsInPlay(Naive):
    def in_play(self, p):
        return super().in_play({**p, "row": p["row"][:3]})


@bug("play.sources")
class OnePlayForEachFlip(Naive):
    """The card that a play uncovers on the discard is not turned into the current one."""

    def read(self, position):
        self.spent = set()
        return super().read(position)

    def why_not_play(self, s, m):
        if m["player"] in self.spent and m["card"] in s["players"][m["player"]]["discard"]:
            return "not-available"
        return super().why_not_play(s, m)

    def land(self, s, seat, card, pile):
        if card in s["players"][seat]["discard"]:
            self.spent.add(seat)
        super().land(s, seat, card, pile)

    def do_flip(self, s, m):
        self.spent.discard(m["player"])
        return super().do_flip(s, m)


@bug("deck.cards", "play.sources")
class DiscardKeepsPlayedCard(Naive):
    def land(self, s, seat, card, pile):
        discard = s["players"][seat]["discard"]
        last = discard == [card]
        super().land(s, seat, card, pile)
        if last:
            discard.append(card)


@bug("play.from-stack", "play.sources")
class LastStackCardMustGoThroughRow(Naive):
    def why_not_play(self, s, m):
        return "not-from-stack" if s["players"][m["player"]]["stack"] == [m["card"]] else super().why_not_play(s, m)


@bug("play.from-stack", under={"stack_play": "no-ones"})
class BanOnOnesCatchesTens(Naive):
    def released(self, card):
        return not card[1:].startswith("1")


@bug("centre.opens-with-one")
class TenOpensAPile(Naive):
    def opens(self, card):
        return card[1] == "1"


@bug("centre.opens-with-one")
class OnePileOfEachColour(Naive):
    def why_not_play(self, s, m):
        code = super().why_not_play(s, m)
        running = any(pile[0][0] == m["card"][0] and not self.completes(pile[-1]) for pile in s["centre"])
        return code or ("no-such-pile" if m["onto"] is None and running else None)


@bug("centre.opens-with-one")
class SixteenPilesAtMost(Naive):
    def why_not_play(self, s, m):
        full = m["onto"] is None and len(s["centre"]) >= 16
        return super().why_not_play(s, m) or ("no-such-pile" if full else None)


@bug("centre.same-colour", under=MILD)
class ColourIgnored(Naive):
    def same_colour(self, card, below):
        return True


@bug("centre.same-colour", under="nerts")
class RedSuitsMix(Naive):
    def same_colour(self, card, below):
        return card[0] == below[0] or {card[0], below[0]} == {"H", "D"}


@bug("centre.ascending")
class AnyHigherCardFits(Naive):
    def one_higher(self, card, below):
        return self.number(card) > self.number(below)


@bug("centre.ascending", under=MILD)
class OneLowerFitsToo(Naive):
    def one_higher(self, card, below):
        return abs(self.number(card) - self.number(below)) == 1


@bug("centre.ascending", "centre.complete")
class NineFinishesAPile(Naive):
    def misfit(self, card, below):
        return "pile-complete" if below and self.number(below) == 9 else super().misfit(card, below)


@bug("centre.complete", "centre.opens-with-one")
class TenWrapsRound(Naive):
    def misfit(self, card, below):
        if below and self.completes(below) and self.same_colour(card, below) and self.opens(card):
            return None
        return super().misfit(card, below)


@bug("centre.complete", "deck.cards")
class FinishedPileGoesToItsFinisher(Naive):
    def put(self, pile, card, seat):
        super().put(pile, card, seat)
        if self.completes(card):
            pile[:] = [f"{face(each)}@{seat}" for each in pile]


@bug("centre.shared")
class NoPlayOnOwnCard(Naive):
    def why_not_play(self, s, m):
        code = super().why_not_play(s, m)
        return code or ("no-such-pile" if m["onto"] and owner(self.pile(s, m)[-1]) == m["player"] else None)


@bug("centre.shared", "centre.ascending")
class FirstPileWithThatFace(Naive):
    def pile(self, s, m):
        named = super().pile(s, m)
        return named and next(pile for pile in s["centre"] if face(pile[-1]) == face(named[-1]))


@bug("deck.cards", "centre.shared")
class CardTakesThePilesOwner(Naive):
    def put(self, pile, card, seat):
        super().put(pile, card, owner(pile[0]) if pile else seat)


@bug("deck.cards", "deck.players")
class SeatIsOneDigit(Naive):
    def put(self, pile, card, seat):
        super().put(pile, card, str(seat)[0])


@bug("deck.order", "centre.ascending", under="rasender-teufel")
class KingDoesNotFollowAce(Naive):
    def one_higher(self, card, below):
        return rank(card) == rank(below) - 1


@bug("row.refill")
class RowClosesUp(Naive):
    def fill(self, p):
        p["row"].sort(key=lambda pile: not pile)
        super().fill(p)


@bug("row.refill")
class RefillFromStackBottom(Naive):
    def draw(self, p, slot):
        p["row"][slot].append(p["stack"].pop(0))


@bug("row.refill", "end.call")
class LastStackCardNeverRefills(Naive):
    def fill(self, p):
        if len(p["stack"]) > 1:
            super().fill(p)


@bug("row.refill")
class RefillFromHandOnceStackIsEmpty(Naive):
    def fill(self, p):
        super().fill(p)
        for pile in p["row"]:
            if not pile and p["hand"]:
                pile.append(p["hand"].pop())


@bug("row.refill")
class SlotZeroIsFalsy(Naive):
    def draw(self, p, slot):
        if slot:
            super().draw(p, slot)


@bug("row.refill", "deck.cards", under="ligretto-online")
class RefillOverwritesACard(Naive):
    def why_not_refill(self, s, m):
        p = s["players"][m["player"]]
        return None if p["stack"] and m["slot"] in range(len(p["row"])) else super().why_not_refill(s, m)

    def draw(self, p, slot):
        p["row"][slot] = [p["stack"].pop()]


@bug("misplay.penalty")
class PenaltyGoesOnTopOfStack(Naive):
    def tuck(self, p, card):
        self.take(p, card)
        p["stack"].append(card)


@bug("misplay.penalty", "row.refill")
class NoRefillAfterPenalty(Naive):
    def penalise(self, s, seat, card):
        self.tuck(s["players"][seat], card)


@bug("misplay.penalty")
class StackCardEscapesPenalty(Naive):
    def penalise(self, s, seat, card):
        if card != top(s["players"][seat]["stack"]):
            super().penalise(s, seat, card)


@bug("misplay.penalty", "centre.opens-with-one")
class BadOpeningEscapesPenalty(Naive):
    def is_misplay(self, code):
        return code != "needs-one" and super().is_misplay(code)


@bug("misplay.penalty", "centre.complete")
class PlayOnFinishedPileEscapesPenalty(Naive):
    def is_misplay(self, code):
        return code != "pile-complete" and super().is_misplay(code)


@bug("misplay.penalty", under={"misplay": {"kind": "fine", "points": 2}})
class FinesDoNotAddUp(Naive):
    def fine(self, p):
        p["fines"] = self.rules["misplay"]["points"]


@bug("misplay.penalty", "deck.cards", under=MILD)
class RefusedDiscardIsLost(Naive):
    """The card is popped before it is tested."""

    def penalise(self, s, seat, card):
        if place_of(s["players"][seat], card) == "discard":
            self.take(s["players"][seat], card)


@bug("deck.cards", "play.sources")
class PlayRemovesEveryonesCopy(Naive):
    """Cards are compared by face, so an equal card on another discard goes too."""

    def land(self, s, seat, card, pile):
        super().land(s, seat, card, pile)
        for p in s["players"]:
            if top(p["discard"]) == card:
                p["discard"].pop()


@bug("centre.shared", "deck.cards")
class TopsFaceFindsThePile(Naive):
    def pile(self, s, m):
        return next((pile for pile in s["centre"] if face(pile[-1]) == face(m["onto"])), None) or super().pile(s, m)
