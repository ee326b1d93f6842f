"""Each invariant can fail, and `explore` walks a small ending."""

from dataclasses import dataclass, replace
from typing import Literal

import pytest

from ligretto_spec import stress
from ligretto_spec.support.stress.game import GAME
from ligretto_spec.support.stress.properties import PROPERTIES
from ligretto_spec.testing import check_move
from ligretto_spec.tools.explore import explore

RULES = stress.Rules(pairs=stress.AtOnce())
PLAY, CALL = stress.Play(player=0, card="H7", onto="S8"), stress.Call(player=0)


def table(*rows, centre=("S8", "DQ")):
    players = [{"hand": [], "row": [*row, *[None] * (4 - len(row))]} for row in rows]
    return stress.read_sketch(RULES, {"players": players, "centre": [["...", top] for top in centre]})


START = table(["H7", "C2"], ["C4"])


def test_explore_counts_a_small_ending():
    # Seat 0 goes out on the 8, or seat 1 on the queen.
    found = explore(RULES, start=stress.to_json(table(["H7"], ["CK"])))
    assert (found.positions, found.complete, found.violations) == (3, True, ())


@pytest.mark.parametrize(
    ("move", "after", "name"),
    [
        (PLAY, START, "play-takes-one-card"),
        (stress.Merge(player=0, card="H7", slot=1), table(["C2"], ["C4"]), "merge-keeps-counts"),
        (CALL, START, "call-restarts"),
        (CALL, table([], ["C4"]), "only-a-play-ends"),
        (PLAY, table(["C2", "D2"], ["C4"]), "one-slot-a-rank"),
    ],
)
def test_a_wrong_ruling_is_a_violation(move, after, name):
    ruling = stress.Ruling(legal=True, position=after, steps=())
    assert name in [each.name for each in PROPERTIES(GAME, RULES).of_move(START, move, ruling)]


def test_a_lost_card_is_a_violation():
    (fault,) = PROPERTIES(GAME, RULES).of_position(replace(START, centre=(("S8",), ("DQ",))))
    assert (fault.name, fault.detail.split()[0]) == ("preservation", "cards_are_conserved")


@pytest.mark.parametrize(("position", "stuck"), [(START, True), (table(["C2"], ["C4"]), False)])
def test_a_wrong_stalemate_is_a_violation(monkeypatch, position, stuck):
    monkeypatch.setattr("ligretto_spec.spec.stress.invariants.is_stuck", lambda rules, position: stuck)
    assert [each.name for each in PROPERTIES(GAME, RULES).of_position(position)] == ["progress"]


def test_a_round_that_ends_with_cards_left_is_a_violation():
    assert [each.name for each in PROPERTIES(GAME, RULES).of_position(replace(START, over=True))] == ["preservation"]


@dataclass(frozen=True, kw_only=True)
class NeverSecond(stress.Lone):
    kind: Literal["acme.never"] = "acme.never"

    def lays_second(self, pile):
        return False


def test_a_policy_that_leaves_a_pile_empty_is_a_violation():
    rules = stress.Rules(lone=NeverSecond(), pickup=stress.Under())
    sketch = {"players": [{}, {"hand": [], "row": ["C4", None, None, None]}], "centre": [["S8"], ["D8"]]}
    with pytest.raises(AssertionError, match="call-restarts"):
        check_move(rules, stress.read_sketch(rules, sketch), CALL)
