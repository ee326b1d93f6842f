"""Each invariant can fail, and `explore` walks a small ending."""

from dataclasses import dataclass, replace
from typing import Literal

import pytest

from ligretto_spec import dice
from ligretto_spec.support.dice.game import GAME
from ligretto_spec.support.dice.properties import PROPERTIES
from ligretto_spec.tools.explore import explore

RULES = dice.Rules()
SKETCH = {"players": [{"dice": ["R5"]}, {"dice": ["R6"]}], "board": {"R": 4, "G": 6, "B": 6, "Y": 6}}
START = dice.read_sketch(RULES, SKETCH)
PLAY, ROLL = dice.Play(player=0, die="R5"), dice.Roll(player=1, dice=["R2"])
OVER = dice.apply(RULES, START, PLAY)


def test_explore_counts_a_small_ending():
    # Each of the two dice shows any of 6 numbers. Either seat can go out, whichever of 6 the other die then shows.
    found = explore(RULES, start=SKETCH)
    assert (found.positions, found.complete, found.violations) == (6 * 6 + 2 * 6, True, ())


@pytest.mark.parametrize(
    ("before", "move", "legal", "after", "name"),
    [
        (START, PLAY, False, OVER, "refusal-changes-nothing"),
        (START, PLAY, True, START, "play-moves-one-die"),
        (START, ROLL, True, OVER, "roll-changes-numbers"),
        (START, ROLL, True, replace(START, board=dice.Board()), "no-line-falls"),
        (START, ROLL, True, START, "symmetry"),
        (OVER, ROLL, True, OVER, "frozen"),
    ],
)
def test_a_wrong_ruling_is_a_violation(before, move, legal, after, name):
    ruling = dice.Ruling(legal=legal, position=after, steps=())
    assert name in [each.name for each in PROPERTIES(GAME, RULES).of_move(before, move, ruling)]


@dataclass(frozen=True, kw_only=True)
class NeverRoll(dice.Rolling):
    kind: Literal["acme.never"] = "acme.never"

    def allows(self, position, seat):
        return False


def test_a_policy_that_leaves_a_seat_no_move_is_a_violation():
    assert [each.name for each in PROPERTIES(GAME, RULES.replace(roll=NeverRoll())).of_position(START)] == [
        "never-stuck"
    ]


@pytest.mark.parametrize("points", [(2, -1), (0, 0)])
def test_wrong_scores_are_a_violation(monkeypatch, points):
    monkeypatch.setattr("ligretto_spec.spec.dice.invariants.scores", lambda rules, position: points)
    assert [each.name for each in PROPERTIES(GAME, RULES).of_position(OVER)] == ["scores-cancel"]


def test_a_lost_die_is_a_violation():
    assert [each.name for each in PROPERTIES(GAME, RULES).of_position(replace(START, board=OVER.board))] == [
        "preservation"
    ]
