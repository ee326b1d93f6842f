"""Seeded makers of the positions and moves that random play seldom reaches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Literal, TypeAlias

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import DEALT, PACK, RANK, RANKS
from ligretto_spec.spec.idiot.pile import burning_rule
from ligretto_spec.spec.idiot.position import Player, Position, cards_of, without
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.spec.idiot.validity import check_position
from ligretto_spec.support.questions import Miss

from .places import PLACES

Stage: TypeAlias = Literal["deal", "stock", "hand", "up", "down", "last"]
"""How far the seat to move has got. `last`: one play may put it out."""
STAGES: Sequence[Stage] = ("deal", "stock", "hand", "up", "down", "last")


class Dealer:
    """Deals from a pack in which a few ranks lie close together, so that pairs, fours and series are common."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules, self.rng = rules, rng
        middle, spread = rng.randrange(-1, len(RANKS) + 1), rng.choice((0.5, 1.5, 3, 6, 40))
        special = rng.choice((0, 0, 0.3))

        def distance(card: Card) -> float:
            away = 0 if rules.effects.of(card) and rng.random() < special else abs(RANKS.index(RANK[card]) - middle)
            return away + spread * rng.random()

        self.free = sorted(PACK, key=distance, reverse=True)

    def near(self, count: int) -> Cards:
        """Cards from the ranks that lie together, in a random order."""
        reach = min(len(self.free), count + 5)
        return self._taken(self.rng.sample(self.free[-reach:], min(count, reach)))

    def any(self, count: int) -> Cards:
        """Cards of any rank."""
        return self._taken(self.rng.sample(self.free, min(count, len(self.free))))

    def equals(self, card: Card, count: int) -> Cards:
        """Up to so many more cards of a card's rank."""
        return self._taken([each for each in self.free if each.rank == card.rank][:count])

    def _taken(self, cards: Sequence[Card]) -> Cards:
        for card in cards:
            self.free.remove(card)
        return tuple(cards)

    def pile(self) -> Cards:
        """A pile that is not due to burn, often with equal cards on top, or parted by another."""
        pile = self.near(self.rng.choice((0, 1, 1, 1, 1, 2)))
        if pile and self.rng.random() < 0.35:
            equal = self.equals(pile[-1], self.rng.randint(1, 2))
            pile = (*equal, *pile) if self.rng.random() < 0.3 else (*pile, *equal)
        pile = self.any(self.rng.choice((0, 0, 1, 3)) * bool(pile)) + pile
        while burning_rule(self.rules.effects, pile):
            self.free.insert(0, pile[-1])
            pile = pile[:-1]
        return pile

    def player(self, stage: Stage, *, spare: bool = False) -> Player:
        """A seat's cards at one stage. `spare` ones are of any rank, and few enough for five seats."""
        take, some = self.any if spare else self.near, self.rng.randint
        if stage == "last":
            stage, most = self.rng.choice(STAGES[2:5]), self.rng.choice((1, 1, 2))
            cards = take(1)
            cards += self.equals(cards[0], most - 1)
            down = self._slots(cards if stage == "down" else ())
            return Player(hand=cards * (stage == "hand"), up=cards * (stage == "up"), down=down)
        held = {"deal": DEALT, "stock": DEALT + (not spare) * self.rng.choice((0, 0, 0, 1, 3)), "hand": some(1, 4)}
        hand = take(min(held.get(stage, 0), DEALT if spare else len(PACK)))
        shown = {"deal": DEALT, "stock": DEALT, "hand": some(0, DEALT), "up": some(1, DEALT)}.get(stage, 0)
        up = take(shown)
        hidden = DEALT if up else some(stage == "down", DEALT)
        return Player(hand=hand, up=up, down=self._slots(take(hidden) if stage == "down" else self.any(hidden)))

    def _slots(self, cards: Cards) -> tuple[Card | None, ...]:
        return tuple(self.rng.sample([*cards, *[None] * (DEALT - len(cards))], DEALT))


def table(rules: Rules, players: int, rng: Random, stage: Stage) -> Position:
    """A valid position of a kind that play leads to, with the seat to move at this stage, at the start of a turn."""
    dealer, turn = Dealer(rules, rng), rng.randrange(players)
    stocked = stage in ("deal", "stock")
    if rng.random() < 0.5:
        pile, mover = dealer.pile() if stage != "deal" else (), dealer.player(stage)
    else:
        mover, pile = dealer.player(stage), dealer.pile() if stage != "deal" else ()
    others = [seat for seat in range(players) if seat != turn]
    out = () if stocked else tuple(rng.sample(others, rng.choice((0, rng.randrange(len(others))))))
    seats = []
    for seat in range(players):
        if seat in out:
            seats.append(Player(hand=(), up=(), down=(None,) * DEALT))
        else:
            seats.append(mover if seat == turn else dealer.player(stage if stocked else _later(rng), spare=True))
    stock = dealer.near(2) if stocked else ()
    if stocked and (stage == "deal" or rng.random() < 0.6):
        stock = (
            dealer.any(len(dealer.free) - rng.choice((0, 0, 5)) * (stage != "deal" and len(dealer.free) > 5)) + stock
        )
    elif stock and rng.random() < 0.5:
        dealer.free.append(stock[0])
        stock = stock[1:]
    position = Position(players=tuple(seats), stock=stock, pile=pile, burnt=tuple(dealer.free), turn=turn, out=out)
    # Five seats and a long pile can use up the pack.
    return position if is_valid(rules, position) else table(rules, players, rng, stage)


def _later(rng: Random) -> Stage:
    return rng.choice(("hand", "hand", "hand", "up", "down", "last"))


def is_valid(rules: Rules, position: Position) -> bool:
    """Whether `read_position` would take it."""
    with suppress(InvalidInput):
        check_position(rules, position)
        return True
    return False


def mid_turn(rules: Rules, position: Position) -> list[Position]:
    """The same cards in each other state that is valid: a swap, a series or a follow-up."""
    seat = position.turn or 0
    states = [
        position.with_turn(seat, "swap"),
        position.with_turn(seat, "series"),
        rules.follow_up.offer(position, seat),
    ]
    return [each for each in states if (each.phase, each.chaser) != ("play", None) and is_valid(rules, each)]


def finished(position: Position, rng: Random) -> Position:
    """The game after all but the seat to move have gone out."""
    others = [seat for seat in range(len(position.players)) if seat != position.turn]
    gone = [card for seat in others for card in cards_of(position.players[seat])]
    players = tuple(without(each, tuple(gone)) for each in position.players)
    out = tuple(rng.sample(others, len(others)))
    return replace(
        position,
        players=players,
        stock=(),
        burnt=(*position.burnt, *position.stock, *gone),
        turn=None,
        out=out,
        over=True,
    )


def corner(rules: Rules, players: int, rng: Random) -> Position:
    """A valid position at any stage and in any phase."""
    position = table(rules, players, rng, rng.choice(STAGES))
    if rng.random() < 0.04:
        return finished(position, rng)
    return rng.choice([position, *mid_turn(rules, position)])


def blunders(position: Position, seat: int, rng: Random) -> Iterator[Move]:
    """One move of each kind by a seat, whatever the phase, with cards that it may not have or may not mix."""
    player = position.players[seat]
    known = [*player.hand, *player.up]
    some = rng.sample(known, min(len(known), rng.choice((1, 1, 2, 2, 3))))
    stray = rng.choice([*cards_of(player), *position.pile[-1:], *position.stock[-1:], rng.choice(PACK)])
    equal = [card for card in known if some and card.rank == some[0].rank]
    for cards in (some, equal, rng.choice(([], some[:1] * 2, [stray], [stray]))):
        yield Play(player=seat, cards=tuple(cards))
    three = rng.sample(known, min(len(known), DEALT))
    yield Swap(
        player=seat,
        up=tuple(rng.choice((three, three[:2], [*three[:2], *three[:1]], [*three[:2], stray], known[:4]))),
    )
    yield PickUp(player=seat, card=rng.choice((None, None, None, stray, *player.up[:1])))
    yield from (turn(player=seat, slot=rng.randrange(DEALT)) for turn in (Blind, Follow))
    yield from (Chance(player=seat), Pass(player=seat))


def piled(position: Position, card: Card, depth: int = 0) -> Position:
    """The table with a card from the stock or the burnt ones on the pile, under so many of its cards."""
    split = max(0, len(position.pile) - depth)
    stock, burnt = (tuple(each for each in cards if each != card) for cards in (position.stock, position.burnt))
    return replace(position, stock=stock, burnt=burnt, pile=(*position.pile[:split], card, *position.pile[split:]))


def without_pile(position: Position) -> Position:
    """The table with the pile burnt."""
    return replace(position, pile=(), burnt=position.burnt + position.pile)


def set_aside(position: Position, card: Card, kept: Sequence[Card]) -> Position:
    """The table after a card has changed places with one of the stock or the burnt ones, other than those `kept`."""
    spare = [each for each in position.burnt or position.stock[:-1] if each not in kept]
    if not spare:
        raise Miss
    return PLACES.renamed(position, {card: spare[0], spare[0]: card})


def with_pile(position: Position, pile: Cards) -> Position:
    """The table with exactly these cards as its pile."""
    position = without_pile(position)
    for card in pile:
        position = piled(set_aside(position, card, pile), card)
    return position
