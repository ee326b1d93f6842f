"""The oracle and the naive engine, two separate readings of the rules, give the same answers."""

import pytest

from tests.engines.agreement import compare, compare_validity
from tests.engines.stress import generate

REFUSALS = {
    "stress.end": ["round-over"],
    "stress.no-turns": ["not-available", "no-such-pile"],
    "stress.too-late": ["too-late"],
    "stress.adjacent": ["wrong-number"],
    "stress.pairs": ["no-merging", "not-available", "no-such-slot", "ranks-differ"],
    "stress.call": ["tops-differ", "bad-shuffle"],
    "stress.stuck": ["not-stuck"],
    "stress.gather": ["bad-shuffle"],
}


@pytest.mark.parametrize("count", [1000, pytest.param(40_000, marks=pytest.mark.verify)])
def test_the_engines_agree_under_any_options(count):
    reached = compare(generate, count)
    assert reached >= {"stress.lone", "stress.turn-up", "stress.refill"}
    assert reached >= {(rule, code) for rule, codes in REFUSALS.items() for code in codes}


@pytest.mark.parametrize("count", [300, pytest.param(20_000, marks=pytest.mark.verify)])
def test_the_engines_agree_on_which_positions_are_valid(count):
    assert compare_validity(generate, count) == {None, "bad-position"}
