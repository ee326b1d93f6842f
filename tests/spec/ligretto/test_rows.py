"""The engine searches a row one number at a time. A plain search of whole rows must find the same."""

from dataclasses import dataclass
from itertools import islice
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.rows import _closure, reachable_tops


@dataclass(frozen=True, kw_only=True)
class Steps(ls.Building):
    """A user's kind: a card may lie on one that is any of `by` higher, whatever the colours."""

    kind: str = "test.steps"
    by: tuple[int, ...]
    runs: bool

    def draws_on(self):
        return ("row",)

    def contrasts(self, card, top):
        return True

    def descends(self, number, top):
        return top - number in self.by

    def moves_runs(self):
        return self.runs


def plain_search(rules, start):
    """Every row that `apply` reaches. No stack, so that a gap stays open."""
    rows, seen = [start], {start}
    for row in rows:
        if () in row:
            return None
        player = ls.Player(stack=(), row=row, hand=(), discard=())
        position = ls.Position(players=(player, player), centre=())
        for build in (move for move in ls.legal_moves(rules, position, 0) if move.do == "build"):
            if (after := ls.apply(rules, position, build).players[0].row) not in seen:
                seen.add(after)
                rows.append(after)
    return {pile[-1] for row in rows for pile in row}


def some_row(rules, chance):
    """Piles that start high, since a bottom card that can move opens a gap and ends the search."""
    number, building = rules.deck.number, rules.building
    cards = sorted(rules.deck.cards, key=lambda card: number[card] + chance.random() * chance.choice((1, 1, 4)))
    row = [[cards.pop()] for _ in range(chance.randint(2, 5))]
    for _ in range(chance.randint(0, 9)):
        pile = chance.choice(row)
        fit = [c for c in cards if building.contrasts(c, pile[-1]) and building.descends(number[c], number[pile[-1]])]
        if fit:
            pile.append(chance.choice(fit))
            cards.remove(pile[-1])
    return tuple(map(tuple, row))


BUILDINGS = [
    *(ls.BuildDown(colour=colour, runs=runs) for colour in ("opposite", "different") for runs in (False, True)),
    *(Steps(by=by, runs=runs) for by in [(1,), (2,), (1, 2), (-1, 2)] for runs in (False, True)),
]


@pytest.mark.parametrize("rows", [40, pytest.param(600, marks=pytest.mark.verify)])
@pytest.mark.parametrize("building", BUILDINGS, ids=repr)
def test_reachable_tops_are_those_of_a_plain_search(building, rows):
    chance, uncovered = Random(rows), 0
    for _ in range(rows):
        rules = ls.Rules(building=building, deck=ls.Deck(ranks=6, order=chance.choice(("up", "down"))))
        row = some_row(rules, chance)
        tops = plain_search(rules, row)
        assert reachable_tops(rules, row) == tops, row
        uncovered += tops is not None and len(tops) > len(row)
    assert uncovered


def test_the_smallest_deck_has_its_one_layer_searched():
    rules = ls.Rules(building=ls.BuildDown(), deck=ls.Deck(ranks=2), layout=ls.Layout(stack=1, row=(2,)))
    red, green, blue = map(ls.Card, ("R2", "G1", "B2"))
    assert reachable_tops(rules, ((red, green), (blue,))) == {red, green, blue}


def test_the_search_visits_each_arrangement_once_even_in_a_cycle():
    following = {"a": "b", "b": "c", "c": "b"}
    assert list(islice(_closure("a", lambda links: [following[links]]), 5)) == ["b", "c"]
