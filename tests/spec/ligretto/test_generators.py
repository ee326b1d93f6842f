"""A property is worth only what its examples reach, so measure that."""

from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.stalemate import is_dead
from ligretto_spec.support.ligretto.game import GAME
from ligretto_spec.testing import any_moves, positions, rule_sets
from ligretto_spec.testing._tables import some_move


def measure(examples):
    reached = Counter()

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(st.data(), st.integers(0, 2**32))
    def draw(data, seed):
        rules = data.draw(rule_sets())
        position = data.draw(positions(rules))
        stuck, dead = ls.is_stuck(rules, position), is_dead(rules, position)
        reached.update({"live stalemate": stuck and not dead, "dead": dead, "finished": position.over})
        reached.update({"singles": position.singles, "large table": len(position.players) > 6})
        # What `any_moves` would draw, without the cost of asking Hypothesis each time.
        chance = Random(f"{seed} {position}")
        moves = [some_move(rules, position, chance) for _ in range(25 if len(position.players) < 5 else 0)]
        for move in (data.draw(any_moves(rules, position)), *moves):
            ruling = ls.judge(rules, position, move)
            reached.update(each.code or move.do for each in (ruling, *(ruling.plays or ())))
            reached["round ends"] += ruling.position.over and not position.over
            reached["collision"] += any(each.rule == "collision.one-stays" for each in ruling.plays or ())

    draw()
    return reached


@pytest.fixture(scope="module")
def reached():
    return measure(150)


def test_the_strategies_reach_every_refusal_code(reached):
    assert [code for code in GAME.book.codes if not reached[code]] == []


def test_the_strategies_reach_a_legal_move_of_every_kind(reached):
    assert [do for do in GAME.wire.move_shapes if not reached[do]] == []


@pytest.mark.parametrize(
    "corner", ["live stalemate", "dead", "finished", "round ends", "singles", "large table", "collision"]
)
def test_the_strategies_reach_each_corner(reached, corner):
    assert reached[corner] >= 3
