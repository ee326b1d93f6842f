"""A position made to order: say what matters, and the other cards are laid out at random."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from random import Random

from ligretto_spec.spec.core.cards import Card, Cards, Owned, owned
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.questions import Miss

from ..possible import possible

IN_PLAY = ("row", "stack", "discard")
_whole_pile = lru_cache(whole_pile)


@dataclass(kw_only=True)
class Seat:
    """What is wanted of one seat."""

    free: list[Card]
    """The cards that have no place yet, in a random order."""
    row: list[list[Card] | None]
    """A slot that is `None` gets any card."""
    pinned: dict[str, dict[int, Card]] = field(default_factory=lambda: {"stack": {}, "hand": {}, "discard": {}})
    """The cards that must lie in each pile, by their depth below its top."""
    sizes: dict[str, int] = field(default_factory=dict)
    """The wanted size of the stack, and of either the hand or the discard. A pile grows to hold its pinned cards."""
    calm: bool = False
    """Whether the cards in play that are not pinned must not fit the centre."""

    def can_spare(self, card: Card) -> bool:
        """Whether a card is free, and the row and the stack would still get theirs without it."""
        return card in self.free and len(self.free) > self.row.count(None) + min(1, self.sizes.get("stack", 1))


class Builder:
    """Collects wishes for a position. Any of its methods raises `Miss` if a card that it needs is taken."""

    def __init__(self, rules: Rules, rng: Random, players: int) -> None:
        self.rules, self.rng, self.can = rules, rng, possible(rules)
        self.slots, draw = rules.layout.slots(players), rng.random
        # Sorting by a random key is a shuffle, and several times quicker than Random's.
        self.seats = [
            Seat(free=sorted(rules.deck.cards, key=lambda _: draw()), row=[None] * self.slots) for _ in range(players)
        ]
        self.centre: list[tuple[Owned, ...]] = []
        self.mover = players - 1 if draw() < 0.25 else rng.randrange(players)
        """The seat that the question is about. The last is the likeliest to be forgotten."""
        self.over = False
        self.caller: int | None = None
        self.singles = self.can.singles and draw() < 0.2

    def another_seat(self) -> int:
        """Any seat but the mover's."""
        return (self.mover + self.rng.randrange(1, len(self.seats))) % len(self.seats)

    def run(self, suit: str | None = None) -> Cards:
        """The cards of a suit, or of any suit, in the order of a finished pile."""
        return _whole_pile(self.rules.deck, suit or self.rng.choice(self.rules.deck.suits))

    def take(self, seat: int, card: Card) -> Card:
        """Claim a card that has no place yet."""
        if card not in self.seats[seat].free:
            raise Miss
        self.seats[seat].free.remove(card)
        return card

    def put(self, seat: int, card: Card, source: str, depth: int = 0) -> None:
        """Put a card so many cards below the top of the stack, the hand or the discard, or in any free slot."""
        if source == "row":
            self.put_in_row(seat, [card])
        elif self.seats[seat].pinned[source].setdefault(depth, self.take(seat, card)) != card:
            raise Miss

    def put_in_row(self, seat: int, pile: Iterable[Card]) -> int:
        """Put a pile, which may be empty, in a free slot, and return that slot."""
        row = self.seats[seat].row
        if not (slots := [slot for slot, cards in enumerate(row) if cards is None]):
            raise Miss
        slot = self.rng.choice(slots)
        row[slot] = [self.take(seat, card) for card in pile]
        return slot

    def extend(self, seat: int, pile: list[Card], *, beneath: bool) -> bool:
        """Add a card beneath a row pile or on top of it, if the rules of building allow one."""
        free, builds = self.seats[seat].free, self.can.builds
        fitting = (card for card in free if ((pile[0], card) if beneath else (card, pile[-1])) in builds)
        card = next(fitting, None) if pile and builds else None
        if card:
            pile.insert(0 if beneath else len(pile), self.take(seat, card))
        return bool(card)

    def lay(self, cards: Cards, first: int | None = None) -> tuple[Owned, ...]:
        """Add a centre pile of as many of these cards as seats can spare. Each is the seat `first`'s if it can be."""
        pile, size = [], len(self.seats)
        for card in cards:
            start = int(self.rng.random() * size) if first is None else first
            for seat in chain(range(start, size), range(start)):
                if self.seats[seat].can_spare(card):
                    self.seats[seat].free.remove(card)
                    pile.append(owned(card, seat))
                    break
            else:
                break
        if pile:
            self.centre.append(tuple(pile))
        return tuple(pile)

    def pile(self, cards: Cards, first: int | None = None) -> tuple[Owned, ...]:
        """Add a centre pile of all these cards."""
        if len(laid := self.lay(cards, first)) < len(cards):
            raise Miss
        return laid

    def size(self, seat: int, name: str, size: int) -> None:
        """Ask for a stack, a hand or a discard of some size, unless an earlier wish has decided it."""
        sizes = self.seats[seat].sizes
        if name == "stack" or not sizes.keys() & {"hand", "discard"}:
            sizes.setdefault(name, size)

    def end(self, caller: int) -> None:
        """End the round with this seat's call."""
        self.over, self.caller = True, caller
        self.seats[caller].sizes["stack"] = 0

    def position(self) -> Position:
        """Lay out the other cards. The builder is used up."""
        self.rng.shuffle(self.centre)
        players = tuple([self._player(seat, number == self.mover) for number, seat in enumerate(self.seats)])
        centre = tuple(self.centre)
        return Position(players=players, centre=centre, over=self.over, caller=self.caller, singles=self.singles)

    def _player(self, seat: Seat, is_mover: bool) -> Player:
        free, rng = seat.free, self.rng
        if seat.calm:
            wanted = openings(self.rules.deck, tuple(self.centre))
            free.sort(key=lambda card: card not in wanted)
        row = tuple([self._fill({}, 1, free) if pile is None else tuple(pile) for pile in seat.row])
        # Many programs hold only some hands, so a seat that does not move mostly has a plain one.
        is_plain = not is_mover and rng.random() < 0.7
        height = seat.sizes.get("stack", self.can.dealt if rng.random() < 0.5 else rng.randint(1, self.can.dealt))
        if seat.calm and free and 0 not in seat.pinned["discard"] and seat.sizes.get("discard") != 0:
            seat.pinned["discard"][0] = free.pop()
        stack = self._fill(seat.pinned["stack"], height, free)
        first, second = ("hand", "discard") if "hand" in seat.sizes else ("discard", "hand")
        size = seat.sizes.get(first, 0 if is_plain else rng.choice([3, 6, 9, rng.randint(0, len(free))]))
        spare = max(seat.pinned[second], default=-1) + 1 - len(seat.pinned[second])
        piles = {first: self._fill(seat.pinned[first], min(size, len(free) - spare + len(seat.pinned[first])), free)}
        piles[second] = self._fill(seat.pinned[second], len(free) + len(seat.pinned[second]), free)
        fines = self.can.fines * rng.randint(1, 3) if self.can.fines and rng.random() < 0.3 else 0
        return Player(stack=stack, row=row, hand=piles["hand"], discard=piles["discard"], fines=fines)

    @staticmethod
    def _fill(pinned: dict[int, Card], size: int, free: list[Card]) -> Cards:
        """A pile of about this size with the pinned cards at their depths, and the last free cards in between."""
        size = max(min(size, len(free) + len(pinned)), max(pinned, default=-1) + 1)
        if size - len(pinned) > len(free):
            raise Miss
        return tuple([pinned.get(depth) or free.pop() for depth in range(size)][::-1])
