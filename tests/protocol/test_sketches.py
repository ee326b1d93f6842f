"""Mistakes in sketches and positions, and the errors that name them."""

import pytest

import ligretto_spec as ls
from ligretto_spec import dice, idiot, stress


def error(rules, **keys):
    return ls.ask({"op": "play", "moves": [], **keys}, rules)["error"]["message"]


def test_a_board_is_read_in_any_letter_case():
    position = dice.read_sketch(dice.Rules(), {"board": {"r": 3, "G": 1}})
    assert (position.board["R"], position.board["G"]) == (3, 1)
    data = ls.to_json(position)
    data["board"] = {colour.lower(): last for colour, last in data["board"].items()}
    assert dice.read_position(dice.Rules(), data) == position


@pytest.mark.parametrize(
    ("key", "words"), [("red", 'board: "red" is not a colour.'), ("", "not a colour"), ("r", '"r" is given twice')]
)
def test_a_board_with_an_unknown_or_repeated_colour_is_refused(key, words):
    position = ls.to_json(dice.deal(dice.Rules(), 2))
    position["board"][key] = 3
    assert words in error("ligretto-dice", position=position)
    assert words in error("ligretto-dice", sketch={"board": {"R": 0, key: 3}})


@pytest.mark.parametrize("game", [ls, idiot, dice, stress])
def test_read_sketch_refuses_an_unknown_key(game):
    with pytest.raises(ls.InvalidInput, match='Did you mean "players"'):
        game.read_sketch(game.Rules(), {"player": []})


LISTS = [
    ("ligretto", "stack", "G1"),
    ("idiot", "hand", "S4"),
    ("stress", "hand", "S4"),
    ("ligretto-dice", "dice", "R1"),
]


@pytest.mark.parametrize(("rules", "pile", "card"), LISTS)
def test_an_error_in_a_sketch_names_the_fault(rules, pile, card):
    def said(*cards):
        return error(rules, sketch={"players": [{pile: list(cards)}]})

    assert "sketch." not in said(*[card] * 7)
    assert said("...", f"{card}@1").endswith(
        f'{pile}[1]: "{card}@1" names an owner with "@", and none belongs here. Write "{card}".'
    )
    assert f'{pile}[1]: "..." belongs only in a sketch, where it goes first' in said(card, "...")
    assert 'card: "' + card + '@1" names an owner' in error(rules, op="fits", card=f"{card}@1", top=card)


def test_a_slot_is_named_whole_or_not_at_all():
    assert 'row[0]: in a slot, "..." stands alone' in error("nerts", sketch={"players": [{"row": [["...", "S4"]]}]})


def test_only_a_position_that_is_short_is_told_to_be_a_sketch():
    short = {"players": [{"dice": ["R1"]}] * 2, "board": dict.fromkeys("RGBY", 0), "over": False}
    assert error("ligretto-dice", position=short).endswith("give a sketch.")
    assert error("ligretto-dice", sketch=short).endswith('start it with "...".')


@pytest.mark.parametrize("keys", [{}, {"turn": 1}, {"players": [{"hand": ["...", "S3"]}]}])
def test_a_sketch_of_a_series_gets_a_hand_that_continues_it(keys):
    rules = idiot.Rules(series=idiot.Consecutive())
    position = idiot.read_sketch(rules, {"phase": "series", "pile": ["H8"], **keys})
    assert {card.rank for card in position.players[keys.get("turn", 0)].hand} & {8, 9}


def test_a_series_that_cannot_be_blames_the_option_or_the_hand():
    sketch = {"phase": "series", "pile": ["H8"], "players": [{"hand": ["S3", "H3", "D4"]}]}
    assert "these rules have no series" in error("idiot", sketch=sketch)
    assert "no card in the hand of seat 0 continues a series on H8" in error(
        {"game": "idiot", "series": "consecutive"}, sketch=sketch
    )
