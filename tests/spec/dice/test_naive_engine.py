"""The oracle and the naive engine, two separate readings of the rules, give the same answers."""

import pytest

from tests.engines.agreement import compare, compare_validity
from tests.engines.dice import generate

REFUSALS = {
    "dice.end": ["round-over", "dice-left"],
    "dice.roll-all": ["no-dice", "bad-roll"],
    "dice.no-turns": ["must-play"],
    "dice.ascending": ["not-available", "wrong-number"],
    "dice.first-stays": ["space-taken"],
}


@pytest.mark.parametrize("count", [600, pytest.param(40_000, marks=pytest.mark.verify)])
def test_the_engines_agree_under_any_options(count):
    assert compare(generate, count) >= {(rule, code) for rule, codes in REFUSALS.items() for code in codes}


@pytest.mark.parametrize("count", [300, pytest.param(20_000, marks=pytest.mark.verify)])
def test_the_engines_agree_on_which_positions_are_valid(count):
    assert compare_validity(generate, count) == {None, "bad-position"}
