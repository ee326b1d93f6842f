"""What row-to-row builds can lead to: which cards they can uncover, and whether they can open a gap."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from itertools import pairwise
from typing import TypeAlias

from ligretto_spec.spec.core.cards import Card

from .build import build_misfit
from .policies.building import Building
from .position import Row
from .rules import Rules

Links: TypeAlias = frozenset[tuple[Card, Card | None]]
"""Row cards, each with the card that it lies on; with `None` at the bottom of a slot."""


def reachable_tops(rules: Rules, row: Row) -> set[Card] | None:
    """Every card that is a top in some row that builds can reach; `None` if one of those rows has a gap.

    Where piles count down by one, a build only changes which card of one number lies on which of the next, and can be
    undone. So each number is searched alone, lowest first: a few dozen arrangements each, not the product of them all.

    Rules: stalemate.building.
    """
    if () in row:
        return None
    tops = {pile[-1] for pile in row}
    if "row" not in rules.building.draws_on():
        return tops
    beneath: dict[Card, Card | None] = {pile[0]: None for pile in row}
    beneath.update((card, under) for pile in row for under, card in pairwise(pile))
    for cards, targets in _layers(rules, beneath):
        for links in _closure(
            frozenset((card, beneath[card]) for card in cards), partial(_builds, rules, tops, targets)
        ):
            if links is None:
                return None
            tops |= set(targets) - {under for _, under in links}
    return tops


def _layers(rules: Rules, row: Collection[Card]) -> Iterator[tuple[list[Card], list[Card]]]:
    """Groups of row cards that can be searched alone, each with the cards that they could lie on."""
    if not _steps_by_one(rules.building, rules.deck.ranks):
        yield list(row), list(row)
        return
    numbered = [[card for card in row if rules.deck.number[card] == n + 1] for n in range(rules.deck.ranks)]
    yield from pairwise(numbered)


@cache
def _steps_by_one(building: Building, ranks: int) -> bool:
    numbers = range(1, ranks + 1)
    return all(number == top - 1 for number in numbers for top in numbers if building.descends(number, top))


def _builds(rules: Rules, tops: set[Card], targets: list[Card], links: Links) -> Iterator[Links | None]:
    """The arrangements one build away; `None` for a build that leaves a gap."""
    covered = {under for _, under in links}
    for card, under in links:
        if rules.building.moves_runs() or (card in tops and card not in covered):
            for top in targets:
                if top not in covered and not build_misfit(rules, card, top) and not _lies_on(links, top, card):
                    yield None if under is None else links - {(card, under)} | {(card, top)}


def _lies_on(links: Links, top: Card | None, card: Card) -> bool:
    """Whether the top is the card itself, or belongs to the run that it carries."""
    beneath = dict(links)
    while top is not None and top != card:
        top = beneath.get(top)
    return top == card


def _closure(start: Links, successors: Callable[[Links], Iterable[Links | None]]) -> Iterator[Links | None]:
    """Each arrangement that builds can reach, but the first. The caller stops at a gap."""
    seen, waiting = {start}, [start]
    while waiting:
        for links in successors(waiting.pop()):
            if links not in seen:
                yield links
                assert links is not None
                seen.add(links)
                waiting.append(links)
