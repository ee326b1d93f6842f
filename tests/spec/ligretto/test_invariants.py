"""Each invariant of Ligretto, on drawn tables and moves."""

from hypothesis import given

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
