"""Kinds that a user might write: sound ones, and one for each way to break a law. It also serves as a plugin."""

from dataclasses import dataclass, replace
from typing import Literal

import ligretto_spec as ls

kind = dataclass(frozen=True, kw_only=True)


@kind
class Squares(ls.Scoring):
    """The stack costs its size squared."""

    kind: Literal["acme.squares"] = "acme.squares"
    weight: int = 1

    def score(self, count):
        return self.centre * count.centre - self.weight * count.stack**2


@kind
class FromBelow(ls.Flipping):
    """A flip takes the bottom card of the hand."""

    kind: Literal["acme.from-below"] = "acme.from-below"

    def turn(self, hand, discard, singles):
        return hand[1:], discard + hand[:1]


@kind
class LoserGetsLess(ls.Handicap):
    """Whoever had the lowest score in the last round gets two cards fewer."""

    kind: Literal["acme.loser"] = "acme.loser"

    def extra_cards(self, seat, rounds):
        return -2 if rounds and rounds[-1][seat] == min(rounds[-1]) else 0


@kind
class Teams(ls.Win):
    """Neighbours are partners, and the best pair after two rounds wins."""

    kind: Literal["acme.teams"] = "acme.teams"

    def serves(self, players):
        return players in (6, 8)

    def winners(self, rounds):
        pairs = [sum(scores[seat] + scores[seat ^ 1] for scores in rounds) for seat in range(len(rounds[0]))]
        return tuple(seat for seat, total in enumerate(pairs) if total == max(pairs) and len(rounds) >= 2)


class Unnamed(ls.Scoring):
    def score(self, count):
        return 3 * count.centre


class UnnamedFine(ls.Fine):
    def penalise(self, position, seat, card):
        return position


@kind
class Confiscate(ls.Misplay):
    kind: Literal["bad.confiscate"] = "bad.confiscate"

    def penalise(self, position, seat, card):
        return position.with_player(seat, position.players[seat].without(card))


@kind
class DropDiscards(ls.Stalemate):
    kind: Literal["bad.drop-discards"] = "bad.drop-discards"

    def remedy(self, position, hands):
        return replace(position, players=tuple(replace(player, discard=()) for player in position.players))


@kind
class TakeBackAPile(ls.Stalemate):
    kind: Literal["bad.take-back-a-pile"] = "bad.take-back-a-pile"

    def remedy(self, position, hands):
        for card in position.centre[-1] if position.centre else ():
            player = position.players[card.owner]
            position = position.with_player(card.owner, replace(player, hand=(card.card, *player.hand)))
        return replace(position, centre=position.centre[:-1])


@kind
class CopyIntoGap(ls.Refilling):
    kind: Literal["bad.copy-into-gap"] = "bad.copy-into-gap"

    def after_move(self, player):
        return replace(player, row=tuple(pile or player.stack[-1:] for pile in player.row))


@kind
class Doubling(ls.Recycling):
    kind: Literal["bad.doubling"] = "bad.doubling"

    def new_hand(self, cards):
        return cards + cards[:1]


@kind
class Peek(ls.Flipping):
    kind: Literal["bad.peek"] = "bad.peek"

    def turn(self, hand, discard, singles):
        return hand, discard + hand[-1:]


@kind
class OnlyTheFirst(ls.Collision):
    kind: Literal["bad.only-the-first"] = "bad.only-the-first"

    def order(self, plays):
        return [0]


@kind
class Halves(ls.Scoring):
    kind: Literal["bad.halves"] = "bad.halves"

    def score(self, count):
        return count.centre - count.stack / 2


@kind
class HalfACard(ls.Handicap):
    kind: Literal["bad.half-a-card"] = "bad.half-a-card"

    def extra_cards(self, seat, rounds):
        return seat / 2


@kind
class CountsFromOne(ls.Win):
    kind: Literal["bad.counts-from-one"] = "bad.counts-from-one"

    def winners(self, rounds):
        return tuple(seat + 1 for seat in self.leaders(rounds))
