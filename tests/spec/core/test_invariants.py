"""The invariants that games share, on drawn tables and moves."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core import invariants
from tests.spec.examples import MANY, rules_for, steps


@MANY
@given(steps(st.one_of(*map(rules_for, ["idiot", "dice", "stress"])), drawn=4))
def test_refusals_change_nothing(steps):
    for step in steps:
        assert invariants.refusals_change_nothing(*step)


@MANY
@given(steps(st.one_of(*map(rules_for, registry.GAMES))))
def test_finished_rounds_are_frozen(steps):
    """The same cards with the round over, so that many of the moves would otherwise be legal."""
    for rules, before, move, _ in steps:
        over = replace(before, over=True)
        assert invariants.finished_rounds_are_frozen(
            rules, over, move, registry.game_of(rules).judge(rules, over, move)
        )
