"""Each invariant of Ligretto Dice, on drawn tables and moves."""

from hypothesis import given

from ligretto_spec.spec.dice import invariants
from tests.spec.examples import MANY, rules_for, steps, tables

TABLES, STEPS = tables(rules_for("dice")), steps(rules_for("dice"))


@MANY
@given(TABLES)
def test_dice_are_conserved(tables):
    for rules, position in tables:
        assert invariants.dice_are_conserved(rules, position)


@MANY
@given(TABLES)
def test_nobody_is_stuck(tables):
    for rules, position in tables:
        assert invariants.nobody_is_stuck(rules, position)


@MANY
@given(TABLES)
def test_scores_cancel(tables):
    for rules, position in tables:
        assert invariants.scores_cancel(rules, position)


@MANY
@given(STEPS)
def test_lines_never_fall(steps):
    for step in steps:
        assert invariants.lines_never_fall(*step)


@MANY
@given(STEPS)
def test_a_play_moves_one_die(steps):
    for step in steps:
        assert invariants.a_play_moves_one_die(*step)


@MANY
@given(STEPS)
def test_a_roll_changes_only_numbers(steps):
    for step in steps:
        assert invariants.a_roll_changes_only_numbers(*step)
