"""The invariants hold under every rule set, each check can fail, and a game need not end."""

from dataclasses import dataclass, replace
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ligretto_spec import idiot
from ligretto_spec.support.idiot.game import GAME
from ligretto_spec.support.idiot.properties import PROPERTIES
from ligretto_spec.support.idiot.view import VIEW
from ligretto_spec.testing import any_moves, check_move, check_position, positions, rule_sets
from ligretto_spec.tools.explore import explore
from tests.engines.idiot.naive import NAMES, PACK

RULES = idiot.Rules()
few = settings(max_examples=settings().max_examples // 3)


@few
@given(rules=rule_sets(idiot.Rules), data=st.data())
def test_the_52_cards_are_kept_and_every_other_invariant_holds(rules, data):
    position = data.draw(positions(rules), label="position")
    check_position(rules, position)
    assert set(PROPERTIES(GAME, rules).moves_from(position)) <= {
        attempt.move for attempt in VIEW.attempts(rules, position)
    }
    for _ in range(3):
        position = check_move(rules, position, data.draw(any_moves(rules, position), label="move")).position
        cards = [card for player in position.players for card in player.hand + player.up + player.down if card]
        assert sorted([*cards, *position.stock, *position.pile, *position.burnt]) == sorted(PACK)


@few
@given(rules=rule_sets(idiot.Rules), ranks=st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True))
def test_a_game_need_not_end(rules, ranks):
    """Of any two plain ranks, three players can hand a pair of the higher round for ever."""
    rules = rules.replace(effects=idiot.Effects(reset=(), burn=(), lower=()))
    low, high = sorted(ranks, key=NAMES.index)
    seats = [{"hand": [f"S{low}", f"S{high}"]}, {"hand": [f"H{low}"]}, {"hand": [f"D{low}", f"D{high}"]}]
    position = start = idiot.read_sketch(rules, {"players": seats})
    for _ in range(6):
        card = position.players[position.turn].hand[-1]
        position = idiot.apply(rules, position, idiot.Play(player=position.turn, cards=[card]))
        position = idiot.apply(rules, position, idiot.PickUp(player=position.turn))
    assert position == start


def test_explore_counts_a_small_ending():
    # Seat 0 lays the 3 and seat 1 goes out on it. Or it lays the king, seat 1 takes it, and seat 0 goes out on the 3.
    seats = [{"hand": ["S3", "SK"], "up": [], "down": []}, {"hand": ["H4"], "up": [], "down": []}]
    found = explore("idiot", start={"players": seats})
    assert (found.positions, found.complete, found.violations) == (6, True, ())


START = idiot.read_sketch(RULES, {"players": [{"hand": ["S7", "H8", "SK"]}], "pile": ["S4"], "burnt": ["C2"]})
MOVE = idiot.Play(player=0, cards=["S7"])


def names(violations):
    return {violation.name for violation in violations}


@pytest.mark.parametrize(
    ("change", "name"),
    [({"pile": ()}, "conservation"), ({"burnt": ("C2", "S4")}, "conservation"), ({"turn": None}, "validity")],
)
def test_a_broken_position_is_caught(change, name):
    assert names(PROPERTIES(GAME, RULES).of_position(replace(START, **change))) == {name}


@pytest.mark.parametrize(
    ("before", "ruled", "name"),
    [
        ({}, {"legal": False}, "refusal-changes-nothing"),
        ({}, {"position": replace(START, players=START.players[:1] * 2)}, "own-cards"),
        ({"stock": START.stock[1:]}, {}, "one-way"),
        ({"burnt": ("C2", "D2")}, {}, "one-way"),
        ({"out": (1,)}, {}, "one-way"),
        ({"players": (replace(START.players[0], up=()), START.players[1])}, {}, "one-way"),
        ({}, {"position": START}, "suit-blind"),
        ({"over": True}, {}, "frozen"),
    ],
)
def test_a_broken_ruling_is_caught(before, ruled, name):
    ruling = replace(idiot.judge(RULES, START, MOVE), **ruled)
    assert name in names(PROPERTIES(GAME, RULES).of_move(replace(START, **before), MOVE, ruling))


@dataclass(frozen=True, kw_only=True)
class NeverPickUp(idiot.PickingUp):
    kind: Literal["acme.never"] = "acme.never"

    def allows(self, *, stuck):
        return False


def test_a_policy_that_leaves_no_move_is_caught():
    stuck = idiot.read_sketch(RULES, {"players": [{"hand": ["S3"]}], "pile": ["SK"]})
    assert names(PROPERTIES(GAME, RULES.replace(pick_up=NeverPickUp())).of_position(stuck)) == {"progress"}


def peeking(rules, position, seat):
    moves = idiot.legal_moves(rules, position, seat)
    return moves if position.stock == START.stock else moves[1:]


@pytest.mark.parametrize(
    ("function", "broken", "name"),
    [
        ("legal_moves", lambda *asked: idiot.legal_moves(*asked)[1:], "legal-is-accepted"),
        ("legal_moves", peeking, "no-peeking"),
        ("judge", lambda rules, at, move: idiot.judge(rules, replace(at, turn=move.player), move), "one-mover"),
    ],
)
def test_a_broken_referee_is_caught(function, broken, name):
    assert name in names(PROPERTIES(replace(GAME, **{function: broken}), RULES).of_position(START))
