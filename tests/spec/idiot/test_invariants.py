"""Each invariant of Idiot, on drawn tables and moves."""

from hypothesis import given

from ligretto_spec.spec.idiot import invariants
from tests.spec.examples import MANY, rules_for, steps, tables

TABLES, STEPS = tables(rules_for("idiot")), steps(rules_for("idiot"))


@MANY
@given(TABLES)
def test_cards_are_conserved(tables):
    for rules, position in tables:
        assert invariants.cards_are_conserved(rules, position)


@MANY
@given(TABLES)
def test_turn_has_a_legal_move(tables):
    for rules, position in tables:
        assert invariants.turn_has_a_legal_move(rules, position)


@MANY
@given(STEPS)
def test_nobody_moves_out_of_turn(steps):
    for step in steps:
        assert invariants.nobody_moves_out_of_turn(*step)


@MANY
@given(STEPS)
def test_other_seats_are_untouched(steps):
    for step in steps:
        assert invariants.other_seats_are_untouched(*step)


@MANY
@given(STEPS)
def test_cards_move_one_way(steps):
    for step in steps:
        assert invariants.cards_move_one_way(*step)
