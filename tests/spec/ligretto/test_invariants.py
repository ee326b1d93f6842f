"""Each invariant of Ligretto, on drawn tables and moves."""

from dataclasses import replace

from hypothesis import given

import ligretto_spec as ls
from ligretto_spec.spec.ligretto import invariants
from tests.spec.examples import MANY, rules_for, steps, tables

TABLES, STEPS = tables(rules_for("ligretto")), steps(rules_for("ligretto"))


@MANY
@given(tables(rules_for("ligretto"), drawn=20))  # Any kind of move could lose a card, so try many.
def test_cards_are_conserved(tables):
    for rules, position in tables:
        assert invariants.cards_are_conserved(rules, position)


@MANY
@given(TABLES)
def test_piles_ascend_in_one_colour(tables):
    for rules, position in tables:
        assert invariants.piles_ascend_in_one_colour(rules, position)


@MANY
@given(TABLES)
def test_scores_are_bounded(tables):
    for rules, position in tables:
        assert invariants.scores_are_bounded(rules, position)


@MANY
@given(TABLES)
def test_winners_are_seats(tables):
    for rules, position in tables:
        assert invariants.winners_are_seats(rules, position)


@MANY
@given(STEPS)
def test_only_misplays_are_penalised(steps):
    for step in steps:
        assert invariants.only_misplays_are_penalised(*step)


@MANY
@given(STEPS)
def test_centre_only_grows(steps):
    for step in steps:
        assert invariants.centre_only_grows(*step)


@MANY
@given(STEPS)
def test_other_seats_are_untouched(steps):
    for step in steps:
        assert invariants.other_seats_are_untouched(*step)


@MANY
@given(STEPS)
def test_only_a_penalty_grows_a_stack(steps):
    for step in steps:
        assert invariants.only_a_penalty_grows_a_stack(*step)


def test_a_stack_may_not_grow_under_a_policy_that_takes_the_card_back():
    before = ls.deal(ls.Rules(), 2, seed=0)
    card = next(pile[-1] for pile in before.players[0].row if pile[-1].rank != 1)
    misplay = ls.Play(player=0, card=card, onto=None)
    ruling = ls.judge(ls.Rules(), before, misplay)
    stack = (card, *before.players[0].stack)
    grown = replace(ruling, position=before.with_player(0, replace(before.players[0], stack=stack)))
    assert invariants.only_a_penalty_grows_a_stack(ls.Rules(), before, misplay, grown)
    assert not invariants.only_a_penalty_grows_a_stack(ls.Rules(misplay=ls.TakeBack()), before, misplay, grown)


def test_a_centre_card_of_an_absent_seat_is_nobody_s():
    dealt = ls.deal(ls.Rules(), 2, seed=0)
    position = replace(dealt, centre=((ls.Owned("G1@2"),),))
    assert invariants.cards_by_owner(position) == invariants.cards_by_owner(dealt)
