"""In Ligretto Dice and Stress, generated moves keep the invariants, and the naive engines agree."""

from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec import dice, stress
from ligretto_spec.testing import any_moves, check_move, check_position, positions, rule_sets

GAMES = {"dice": dice, "stress": stress}
GENERATE = {name: import_module(f"tests.engines.{name}.generate") for name in GAMES}
each_game = pytest.mark.parametrize("game", GAMES)


@each_game
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_every_invariant_holds_under_any_options(game, data):
    rules = data.draw(rule_sets(GAMES[game].Rules), label="rules")
    position = data.draw(positions(rules), label="position")
    check_position(rules, position)
    for _ in range(3):
        position = check_move(rules, position, data.draw(any_moves(rules, position), label="move")).position
        assert GENERATE[game].Naive(ls.to_json(rules)).valid(ls.to_json(position))
