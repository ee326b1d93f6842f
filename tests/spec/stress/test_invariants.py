"""Each invariant of Stress, on drawn tables and moves."""

from hypothesis import given

from ligretto_spec.spec.stress import invariants
from tests.spec.examples import MANY, rules_for, steps, tables

TABLES, STEPS = tables(rules_for("stress")), steps(rules_for("stress"))


@MANY
@given(TABLES)
def test_cards_are_conserved(tables):
    for rules, position in tables:
        assert invariants.cards_are_conserved(rules, position)


@MANY
@given(TABLES)
def test_a_round_has_a_move_or_is_stuck(tables):
    for rules, position in tables:
        assert invariants.a_round_has_a_move_or_is_stuck(rules, position)


@MANY
@given(STEPS)
def test_a_play_takes_one_card(steps):
    for step in steps:
        assert invariants.a_play_takes_one_card(*step)


@MANY
@given(STEPS)
def test_a_merge_keeps_counts(steps):
    for step in steps:
        assert invariants.a_merge_keeps_counts(*step)


@MANY
@given(STEPS)
def test_a_call_restarts_the_centre(steps):
    for step in steps:
        assert invariants.a_call_restarts_the_centre(*step)


@MANY
@given(STEPS)
def test_only_a_play_ends_the_round(steps):
    for step in steps:
        assert invariants.only_a_play_ends_the_round(*step)


@MANY
@given(STEPS)
def test_a_rank_keeps_to_one_slot(steps):
    for step in steps:
        assert invariants.a_rank_keeps_to_one_slot(*step)
