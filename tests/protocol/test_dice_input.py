"""Dice are read in any spelling, and bad input gets an error that names its place."""

import pickle

import pytest

import ligretto_spec as ls
from ligretto_spec import dice

RULES = dice.Rules()
POSITION = {
    "players": [{"dice": ["R4", "R4", "G1"]}, {"dice": ["R", "G", "Y", "Y"]}],
    "board": {"R": 3, "G": 4, "B": 6, "Y": 4},
    "over": False,
}


def test_spelling_and_order_mean_nothing():
    position = dice.read_position(
        RULES, {**POSITION, "players": [{"dice": ["1g", " r4", "4R"]}, {"dice": list("ygry")}]}
    )
    assert dice.to_json(position) == POSITION
    assert {position, pickle.loads(pickle.dumps(position))} == {dice.read_position(RULES, POSITION)}
    assert dice.Roll(player=0, dice=["G5", "R2"]) == dice.Roll(player=0, dice=["2r", "G5"])


def test_the_board_reads_as_a_mapping():
    board = dice.read_position(RULES, POSITION).board
    assert (board, len(board), board.get("RG"), "keys" in board) == (POSITION["board"], 4, None, False)


def test_a_sketch_keeps_its_lines_low_and_gives_out_no_die_that_fits():
    position = dice.read_sketch(RULES, {"players": [{"dice": ["R6", "G1"]}], "board": {"R": 4}})
    assert (position.board["R"], position.board["G"], len(position.players[1].dice)) == (4, 0, 12)
    assert dice.legal_moves(RULES, position, 1) == (dice.Roll(player=1),)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": [{"dice": ["R7"]}, {"dice": []}]}, r'players\[0\].dice\[0\]: "R7" is not a die'),
        ({"players": POSITION["players"][:1]}, "players: these rules are for 2 to 4 players, not 1"),
        ({"board": {"R": 3, "G": 4, "B": 7, "Y": 4}}, "board.B: a line's last number is from 0 to 6"),
        ({"board": {"R": 3, "G": 4, "B": 5, "Y": 4}}, "board.B: the line has 5 and the players hold 0"),
        ({"board": {"R": 3, "G": 4, "B": 6}}, "board.Y: this key is missing"),
        ({"over": True}, "caller: a finished round has a caller"),
        ({"caller": 0}, "caller: only a finished round"),
        ({"over": True, "caller": 2}, "caller: there is no seat 2"),
        ({"over": True, "caller": 0}, "seat 0 ended the round, so it holds no dice"),
    ],
)
def test_an_invalid_position_is_refused(change, words):
    with pytest.raises(dice.InvalidInput, match=words):
        dice.read_position(RULES, POSITION | change)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"op": "fits", "card": "R", "top": None}, 'card: "R" has not been rolled'),
        ({"op": "fits", "card": "R1", "top": "R"}, 'top: "R" has not been rolled'),
        ({"op": "play", "position": POSITION, "moves": [{"do": "stalemate"}]}, "is not a move of Ligretto Dice"),
        ({"op": "play", "position": POSITION, "moves": [{"do": "call", "player": 2}]}, "there is no seat 2"),
        ({"op": "score", "counts": [{"dice": 13}, {"dice": 1}]}, "each of 2 players draws 12"),
        ({"op": "score", "counts": [{"dice": 0, "out": True}] * 2}, "at most one seat"),
        ({"op": "score", "counts": [{"dice": 0}, {"dice": 1}]}, "a last die ends the round"),
        ({"op": "score", "counts": [{"dice": 1}] * 5}, "2 to 4 players, not 5"),
    ],
)
def test_a_malformed_request_is_an_error(request_, words):
    error = ls.ask(request_, RULES)["error"]
    assert error["code"] == "bad-request"
    assert words in error["message"]
