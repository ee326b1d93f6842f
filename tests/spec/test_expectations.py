"""The comparison behind the rule books' examples must be able to fail."""

import pytest

from ligretto_spec.protocol import registry

from .expectations import differences

GAME = registry.game_named("ligretto")
BEFORE = {"players": [{"stack": ["R7", "B2"], "row": [["G1"], ["Y5"]]}, {"stack": ["Y9"]}], "singles": True}
AFTER = {"players": [{"stack": ["R7"], "row": [["B2"], ["Y5"]]}, {"stack": ["Y9"]}]}
SEAT = {"stack": ["R7"], "row": {"0": ["B2"]}}


@pytest.mark.parametrize(
    ("seat", "agrees"),
    [
        (SEAT, True),
        ({"stack": ["...", "R7"], "row": [["B2"], "..."]}, True),
        ({"stack": 1, "row": [1, 1]}, True),
        ({"stack": ["R7"]}, False),
        ({**SEAT, "row": [["B2"]]}, False),
        ({**SEAT, "row": {"1": ["Y5"]}}, False),
        ({**SEAT, "stack": ["R7", "...", "R7"]}, False),
        ({**SEAT, "stack": ["...", "B2"]}, False),
        ({**SEAT, "stack": 2}, False),
        ({**SEAT, "stack": True}, False),
        ({**SEAT, "stak": ["R7"]}, False),
    ],
)
def test_a_patch_must_name_exactly_what_changed(seat, agrees):
    expect = {"position": {"players": [seat], "singles": "null"}}
    assert (not differences(GAME, expect, {"position": AFTER}, BEFORE)) == agrees


@pytest.mark.parametrize("expect", [{}, {"position": {"players": [SEAT]}}, {"position": {"singles": "null"}}])
def test_what_a_patch_leaves_out_must_be_unchanged(expect):
    assert differences(GAME, expect, {"position": AFTER}, BEFORE)


def test_moves_are_compared_whole_in_any_order():
    play, flip = {"do": "play", "player": 0, "card": "G1"}, {"do": "flip", "player": 0}
    answer = {"moves": [{**play, "onto": None}, flip]}
    assert not differences(GAME, {"moves": [flip, play]}, answer)
    assert not differences(GAME, {"moves": [flip, {**play, "onto": "null"}]}, answer)
    assert differences(GAME, {"moves": [flip]}, answer)
    assert differences(GAME, {"moves": [flip, {**play, "card": "G2"}]}, answer)


def test_an_error_agrees_only_with_its_own_code():
    answer = {"error": {"code": "bad-request", "message": "no."}}
    assert not differences(GAME, {"error": {"code": "bad-request"}}, answer)
    assert differences(GAME, {"error": {"code": "bad-position"}}, answer)
    assert differences(GAME, {"code": "null"}, answer)
    assert differences(GAME, {"error": {"code": "bad-request"}}, {"fits": True})
