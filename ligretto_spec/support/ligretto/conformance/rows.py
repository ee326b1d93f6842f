"""Rows for stalemates: those that lead nowhere, and those that builds could set free."""

from collections.abc import Collection
from itertools import permutations, product, starmap
from random import Random

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.rows import reachable_tops

from .builds import cover
from .draft import Draft, Miss


def idle_row(draft: Draft, seat: int, wanted: Collection[str], first: int, rng: Random) -> Collection[str]:
    """Fill the row with cards that lead nowhere, and give the tops that builds could uncover."""
    rules, row = draft.rules, draft.players[seat]["row"]
    for slot in range(len(row)):
        draft.clear(seat, slot)
    idle = [card for pile in draft.piles(seat) for card in pile if card not in wanted]
    rng.shuffle(idle)
    if rules.building.draws_on():
        # Tops of few numbers take few cards, and with none adjacent they do not take each other.
        number = rules.deck.number
        idle.sort(key=lambda card: ((number[Card(card)] - first) % 2, abs(number[Card(card)] - first)))
    if len(idle) < len(row):
        raise Miss
    for pile, card in zip(row, idle, strict=False):
        draft.pile_of(seat, card).remove(card)
        pile.append(card)
    if not rules.building.draws_on():
        return ()
    if rng.random() < 0.6:
        cover(draft, seat, row[0][0], rng)
        if rng.random() < 0.3:
            cover(draft, seat, row[0][-1], rng)
    tops = reachable_tops(rules, tuple(tuple(map(Card, pile)) for pile in row)) if rng.random() < 0.8 else None
    return sorted(tops or [pile[-1] for pile in row])


def bury(draft: Draft, seat: int, wanted: Collection[str], rng: Random) -> list[str]:
    """Cover a card that the centre wants, and give the row's other cards."""
    number = draft.rules.deck.number
    own = [card for pile in draft.piles(seat) for card in pile if card in wanted]
    if not own:
        raise Miss
    card = max(rng.choices(own, k=3), key=lambda each: number[Card(each)])
    free_by_building(draft, seat, card, rng)
    return [each for pile in draft.players[seat]["row"] for each in pile if each != card]


def tangle(draft: Draft, seat: int, wanted: Collection[str], rng: Random) -> list[str]:
    """Lay out a row in which it takes two builds to open a gap, and give its cards."""
    row = draft.players[seat]["row"]
    idle = [card for pile in draft.piles(seat) for card in pile if card not in wanted]
    rng.shuffle(idle)
    tangles = (
        ([upper, lowest], [first, other], [second])
        for first, upper in permutations(idle, 2)
        if not draft.misfits(upper, first)
        for second, other in product(_twins(draft, first, idle), _twins(draft, upper, idle))
        for lowest in idle
        if not any(starmap(draft.misfits, [(upper, second), (other, first), (lowest, upper), (lowest, other)]))
    )
    if len(row) < 3 or not (piles := next(tangles, None)):
        raise Miss
    for slot, (bottom, *_) in enumerate(piles):
        draft.clear(seat, slot)
        draft.bring(seat, bottom, "row", slot)
    for pile, (_, top) in zip(row, piles[:2], strict=False):
        draft.bring(seat, top, "hand")
        pile.append(draft.players[seat]["hand"].pop())
    return [card for pile in row for card in pile]


def _twins(draft: Draft, card: str, among: list[str]) -> list[str]:
    number = draft.rules.deck.number
    return [each for each in among if each != card and number[Card(each)] == number[Card(card)]]


def free_by_building(draft: Draft, seat: int, card: str, rng: Random) -> None:
    """Cover a useful card in the row, and offer the card on it another top."""
    draft.bring(seat, card, "row")
    if len(draft.players[seat]["row"]) > 1 and cover(draft, seat, card, rng):
        on_it = draft.pile_of(seat, card)[-1]
        others = [
            each for pile in draft.piles(seat) for each in pile if each != card and not draft.misfits(on_it, each)
        ]
        if others:
            draft.bring(seat, rng.choice(others), "row", 1)
