"""Counts of cards are an error unless some position has them: held against every centre of a small deck."""

from itertools import product

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.policies.scoring import Count
from ligretto_spec.spec.ligretto.validity import check_counts


def possible(ranks):
    """Each (centre cards, tens) of two seats that some centre has. A suit's piles narrow or stay as they rise."""
    layers = product([(0, 0), (0, 1), (1, 0), (1, 1)], repeat=ranks)
    suits = {
        tuple(number for held in zip(*suit, strict=True) for number in (sum(held), held[-1]))
        for suit in layers
        if sorted(suit, key=sum, reverse=True) == list(suit)
    }
    centres = {(0, 0, 0, 0)}
    for _ in "RGBY":
        centres = {tuple(map(sum, zip(centre, suit, strict=True))) for centre in centres for suit in suits}
    return centres


def accepted(rules, counts, tens_known=True):
    try:
        check_counts(rules, counts, tens_known=tens_known)
    except ls.InvalidInput:
        return False
    return True


@pytest.mark.parametrize("ranks", [2, 3])
def test_exactly_the_counts_of_some_centre_are_accepted(ranks):
    rules = ls.Rules(deck=ls.Deck(ranks=ranks), layout=ls.Layout(stack=1, row=(1,)))
    seats = [Count(centre=centre, stack=0, tens=tens) for centre in range(4 * ranks + 2) for tens in range(6)]
    pairs = (pair for pair in product(seats, repeat=2) if accepted(rules, pair))
    assert {(one.centre, one.tens, other.centre, other.tens) for one, other in pairs} == possible(ranks)


def test_a_whole_deck_may_be_in_the_centre_where_tens_were_not_counted():
    counts = [Count(centre=40, stack=0), Count(centre=0, stack=40)]
    assert accepted(ls.Rules(), counts, tens_known=False)
    assert not accepted(ls.Rules(), counts)


@pytest.mark.parametrize(("centre", "enough"), [(12, False), (13, True)])
def test_a_whole_deck_has_only_36_cards_to_lie_beneath_tens(centre, enough):
    """Five tens need 45 cards beneath them, so the other seats must bring nine besides those tens."""
    counts = [Count(centre=40, stack=0), Count(centre=1, stack=0, tens=1), Count(centre=centre, stack=0, tens=4)]
    assert accepted(ls.Rules(), counts, tens_known=False) == enough
