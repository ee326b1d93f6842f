"""Stalemates, and positions that are one card away from one. Crossing moves with boundaries never gets there."""

from collections.abc import Collection
from itertools import permutations, product
from random import Random

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.hand import showable
from ligretto_spec.spec.ligretto.moves import Flip, Move, Remedy
from ligretto_spec.spec.ligretto.position import Player
from ligretto_spec.spec.ligretto.rows import reachable_tops
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.questions import Miss, Question, with_shuffles

from ..game import GAME
from ..possible import possible
from . import boundaries, moves
from .builder import Builder

_WAYS_OUT = ["shown"] * 5 + ["pool"] * 4 + ["discard", "stack", "stack", "row"]


def _stalled(rules: Rules, rng: Random, players: int, change: str = "") -> Builder:
    """A table on which the cards that could help lie where nobody gets at them, but for one change at one seat."""
    table = Builder(rules, rng, players)
    row_number = (_tight_centre if players <= 3 and rng.random() < 0.4 else _loose_centre)(table)
    wanted, in_the_stack = openings(rules.deck, tuple(table.centre)), rng.choice([0, 0.6, 1, 1])
    for seat in range(players):
        own = change if seat == table.mover else ""
        tops = _row(table, seat, wanted, row_number, own)
        full = table.can.dealt
        table.size(seat, "stack", 0 if own == "call" else rng.choice([full] * 4 + [rng.randint(1, full)]))
        _hide(table, seat, wanted, tops, in_the_stack, own)
    return table


def _loose_centre(table: Builder) -> int:
    """Lay a few piles, and return a number for the cards of the row."""
    rng, ranks = table.rng, table.rules.deck.ranks
    # With an empty centre, even a program that lets too many cards fit agrees that the table is stuck.
    for suit in table.rules.deck.suits if ranks > 3 and rng.random() < 0.8 else ():
        height = ranks if rng.random() < 0.08 else rng.randint(1, 4)
        for _ in range(rng.choice([0, 1, 1, 3])):
            table.lay(table.run(suit)[:height])
    return rng.randint(1, ranks)


def _tight_centre(table: Builder) -> int:
    """Every low card is out, so that a seat has few to hide, and the row takes only those that the centre does."""
    rng, ranks = table.rng, table.rules.deck.ranks
    height, finished = rng.randint(1, max(1, ranks // 4)), rng.choice([0, 1, 1, 2])
    for index, suit in enumerate(rng.sample(table.rules.deck.suits, 4)):
        for _ in table.seats:
            table.lay(table.run(suit)[: ranks if index < finished else height])
    return height + 2


def _row(table: Builder, seat: int, wanted: Collection[Card], near: int, change: str) -> Collection[Card]:
    """Fill the row with cards that lead nowhere, and return the tops that builds could uncover."""
    own, number = table.seats[seat], table.rules.deck.number
    if change == "gap":
        table.put_in_row(seat, [])
    if change in ("row", "covered"):
        _useful_row_card(table, seat, wanted, covered=change == "covered")
    if change == "tangle":
        _tangle(table, seat, [card for card in own.free if card not in wanted])
    idle = [card for card in own.free if card not in wanted]
    if table.can.builds:
        # Tops of few numbers take few cards, and with none adjacent they do not take each other.
        idle.sort(key=lambda card: ((number[card] - near) % 2, abs(number[card] - near)))
    slots = [table.put_in_row(seat, [card]) for card in idle[: own.row.count(None)]]
    for _ in range(table.rng.choice([0, 0, 1, 1, 2]) if slots else 0):
        table.extend(seat, own.row[slots[0]] or [], beneath=False)
    row = tuple(tuple(pile or ()) for pile in own.row)
    if change in ("covered", "tangle"):
        return [card for pile in row for card in pile]
    tops = reachable_tops(table.rules, row) if table.can.builds and table.rng.random() < 0.8 else None
    return tops or [pile[-1] for pile in row if pile]


def _useful_row_card(table: Builder, seat: int, wanted: Collection[Card], *, covered: bool) -> None:
    """Put a card that the centre wants in the row. If it is covered, the card on it gets another top to go to."""
    own, number = table.seats[seat], table.rules.deck.number
    if not (cards := [card for card in own.free if card in wanted]):
        raise Miss
    pile = own.row[table.put_in_row(seat, [max(cards[:3], key=number.__getitem__)])] or []
    if covered and table.extend(seat, pile, beneath=False) and table.rng.random() < 0.8:
        table.put_in_row(seat, [card for card in own.free if (pile[-1], card) in table.can.builds][:1])


def _tangle(table: Builder, seat: int, idle: list[Card]) -> None:
    """Lay out a row in which it takes two builds to open a gap."""
    builds, number = table.can.builds, table.rules.deck.number

    def twins(card: Card) -> list[Card]:
        return [each for each in idle if each != card and number[each] == number[card]]

    tangles = (
        ([upper, lowest], [first, other], [second])
        for first, upper in permutations(idle, 2)
        if (upper, first) in builds
        for second, other, lowest in product(twins(first), twins(upper), idle)
        if builds >= {(upper, second), (other, first), (lowest, upper), (lowest, other)}
    )
    for pile in next(tangles, ()):
        table.put_in_row(seat, pile)


def _hide(
    table: Builder, seat: int, wanted: Collection[Card], tops: Collection[Card], in_the_stack: float, change: str
) -> None:
    """Put each useful card deep in the stack, or where flipping never shows it."""
    own, rng, builds = table.seats[seat], table.rng, table.can.builds
    useful = [card for card in own.free if card in wanted or (builds and any((card, top) in builds for top in tops))]
    pool = max(0, len(own.free) - own.sizes["stack"])
    hand = min(pool, rng.choice([0, 1, 2, pool, pool, pool, rng.randint(0, pool), rng.randint(0, pool)]))
    table.size(seat, "hand", hand)
    shown, unshown = _places(table, own.free[:hand], own.free[hand:pool])
    deep = [("stack", depth) for depth in range(1, own.sizes["stack"])]
    exposed = {"shown": shown, "pool": shown + unshown, "stack": [("stack", 0)], "discard": [("discard", 0)]}
    if useful and (places := exposed.get(change)):
        place = rng.choice([*places, places[0], places[-1]])
        table.put(seat, useful.pop(), *place)
        unshown = [each for each in unshown if each != place]
    if len(useful) > len(deep) + len(unshown):
        raise Miss
    rng.shuffle(deep)
    rng.shuffle(unshown)
    for card in useful:
        table.put(seat, card, *(deep if deep and (not unshown or rng.random() < in_the_stack) else unshown).pop())


def _places(table: Builder, hand: list[Card], discard: list[Card]) -> tuple[list[tuple[str, int]], ...]:
    """In a hand and a discard of these sizes: the places whose cards flipping shows, and those that it never shows."""
    player = Player(stack=(), row=(), hand=tuple(hand), discard=tuple(discard))
    seen = set(showable(table.rules, player, table.singles))
    piles = (("hand", hand), ("discard", discard))
    places = {(name, depth): card in seen for name, pile in piles for depth, card in enumerate(reversed(pile))}
    return [place for place in places if places[place]], [place for place in places if not places[place]]


def _is_it_stuck(table: Builder) -> Question:
    """Asked outright, or by trying the remedy."""
    if table.rng.random() < 0.6 and not table.over:
        return Question("stuck", table.position())
    return with_shuffles(GAME, table.rules, table.position(), [Remedy()], table.rng)


def nearly_stuck(rules: Rules, rng: Random, players: int) -> Question:
    """Whether the table is stuck, when it is or when one card says otherwise."""
    return _is_it_stuck(_stalled(rules, rng, players, rng.choice(_WAYS_OUT) if rng.random() < 0.7 else ""))


def stuck_but_for(rules: Rules, rng: Random, players: int) -> Question:
    """A table on which no card can be played, but a seat can call or refill, or the round is over."""
    can = possible(rules)
    changes = [change for change, is_open in (("call", can.empty_stack), ("gap", can.gaps)) if is_open]
    change = rng.choice([*changes * 2, "over"])
    table = _stalled(rules, rng, players, change)
    table.over = change == "over"
    return _is_it_stuck(table)


def blocked_rows(rules: Rules, rng: Random, players: int) -> Question:
    """Whether a card or a gap that row-to-row builds could uncover ends the stalemate."""
    if "row" not in rules.building.draws_on():
        raise Miss
    return _is_it_stuck(_stalled(rules, rng, players, "covered" if rng.random() < 0.7 else "tangle"))


def early_remedy(rules: Rules, rng: Random, players: int) -> Question:
    """The remedy, on a table where a card can plainly be played. Only an agreement allows it."""
    if rng.random() < 0.3:
        # With nothing of use in any hand, the table would be dead if it were stuck.
        table = _stalled(rules, rng, players, "row")
    else:
        moves.landing(table := Builder(rules, rng, players))
        boundaries.cross(table)
    return with_shuffles(GAME, rules, table.position(), [Remedy()], rng)


def remedy(rules: Rules, rng: Random, players: int) -> Question:
    """The remedy, in a stalemate that it could break or in a dead one. At times flips follow it."""
    flips: list[Move] = [Flip(player=rng.randrange(players))] * rng.choice([0, 1, 1, 2])
    return with_shuffles(GAME, rules, _stalled(rules, rng, players).position(), [Remedy(), *flips], rng)
