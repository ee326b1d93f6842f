"""A property is worth only what its examples reach, so measure that."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ligretto_spec.protocol import registry
from ligretto_spec.spec.ligretto.stalemate import is_dead
from ligretto_spec.testing import any_moves, positions, rule_sets

pytestmark = pytest.mark.slow


def ligretto_corners(rules, position, stuck):
    dead, slots = is_dead(rules, position), [pile for player in position.players for pile in player.row]
    return {
        "live stalemate": stuck and not dead,
        "dead": dead,
        "singles": position.singles,
        "large table": len(position.players) > 6,
        "gap": () in slots,
        "built row": any(len(pile) > 1 for pile in slots),
        "twin piles": len({pile[-1].card for pile in position.centre}) < len(position.centre),
        "deal": not position.centre and all(len(each.stack) == rules.layout.stack for each in position.players),
    }


def idiot_corners(rules, position, stuck):
    return {f"phase {position.phase}": True, "chaser": position.chaser is not None, "out": bool(position.out)}


def dice_corners(rules, position, stuck):
    return {"full line": 6 in position.board.values(), "no dice": not all(each.dice for each in position.players)}


def stress_corners(rules, position, stuck):
    hands, slots = [each.hand for each in position.players], [pile for each in position.players for pile in each.row]
    return {
        "stalemate": stuck and any(hands),
        "gather": stuck and not any(hands),
        "gap": () in slots,
        "built row": any(len(pile) > 1 for pile in slots),
    }


CORNERS = {
    "ligretto": (
        ligretto_corners,
        ["live stalemate", "dead", "singles", "large table", "gap", "built row", "twin piles", "deal", "collision"],
    ),
    "idiot": (idiot_corners, ["phase swap", "phase series", "phase follow", "chaser", "out"]),
    "dice": (dice_corners, ["full line", "no dice"]),
    "stress": (stress_corners, ["stalemate", "gather", "gap", "built row"]),
}
NEVER_FOR_A_MOVE = {"dice": ["wrong-colour"]}
"""A die goes to its own line, so only the question `fits` has this answer."""


@cache
def reached(name):
    game, counts = registry.game_named(name), Counter()

    @settings(max_examples={"dice": 250, "idiot": 700}.get(name, 400), phases=[Phase.generate])
    @given(rule_sets(game.rule_set), st.data())
    def draw(rules, data):
        position = data.draw(positions(rules))
        game.check_position(rules, position)
        counts.update(CORNERS[name][0](rules, position, game.is_stuck and game.is_stuck(rules, position)))
        counts["finished"] += position.over
        moves = any_moves(rules, position)
        for move in (data.draw(moves) for _ in range(12)):
            ruling = game.judge(rules, position, move)
            counts.update(each.code or move.do for each in (ruling, *(ruling.plays or ())))
            counts["round ends"] += ruling.position.over and not position.over
            counts["collision"] += any(each.rule == "collision.one-stays" for each in ruling.plays or ())

    draw()
    return counts


@pytest.mark.parametrize("name", CORNERS)
def test_the_strategies_reach_every_refusal_code_every_legal_move_and_each_corner(name):
    game, counts = registry.game_named(name), reached(name)
    assert [code for code in game.book.codes if not counts[code]] == NEVER_FOR_A_MOVE.get(name, [])
    assert [do for do in game.wire.move_shapes if not counts[do]] == []
    assert [corner for corner in ["finished", "round ends", *CORNERS[name][1]] if counts[corner] < 3] == []
