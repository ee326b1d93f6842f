"""A visitor places cards to set up a situation."""

from collections import Counter
from random import Random

import pytest

from ligretto_spec.protocol import registry

from .visitor import GREEN_PILE, LEGAL, Visitor, at_table, link_to


def arranging(visitor):
    visitor.press("pg-arrange")
    return visitor


def test_two_green_threes_race_for_a_green_two():
    visitor = arranging(Visitor())
    visitor.press("pg-pile-0.row.0", "pg-use-G3", "pg-pile-1.row.0", "pg-use-G3", "pg-pile-centre.new", "pg-use-G1")
    visitor.enter("pg-select-seat", "1")
    visitor.press("pg-use-G2", "pg-arrange")
    start = visitor.start()
    assert start["centre"][0] == ["G1@0", "G2@1"]
    assert [(len(player["stack"]), player["row"][0]) for player in start["players"]] == [(10, ["G3"])] * 2
    visitor.press(*LEGAL)
    assert "Legal" in visitor.panel("ruling")


def test_a_pile_is_emptied_and_filled_and_undo_takes_each_change_back():
    visitor = arranging(Visitor(link_to()))
    before = visitor.start()
    visitor.press("pg-pile-0.stack", "pg-empty", "pg-use-R1", "pg-place-1", "pg-use-Y5")
    assert visitor.start()["players"][0]["stack"] == ["R1", "Y5"]
    visitor.press("pg-remove", GREEN_PILE, "pg-empty")
    assert (visitor.start()["players"][0]["stack"], visitor.start()["centre"]) == (["R1"], [])
    visitor.press(*["pg-undo"] * 5)
    assert visitor.start() == before


def test_back_returns_to_the_moves_from_before_the_set_up():
    visitor = Visitor(link_to())
    visitor.press(*LEGAL)
    before = visitor.html
    arranging(visitor).press("pg-pile-0.stack", "pg-use-R1", "pg-use-R2", "pg-arrange")
    visitor.back()
    assert visitor.html == before


def test_an_invalid_position_is_explained_and_is_neither_played_nor_shared():
    visitor = arranging(Visitor(link_to()))
    visitor.press("pg-pile-0.row.0", "pg-place-1", "pg-use-R2")
    assert "Not valid yet. Player 1, row slot 1: red 2 cannot lie on green 3" in visitor.panel("task")
    assert visitor.press("pg-arrange")["problem"]
    assert visitor.press("pg-copy")["problem"]
    visitor.enter("pg-rules-building", "down")
    assert "Not valid yet" not in visitor.panel("task")
    visitor.press("pg-arrange")
    assert visitor.start()["players"][0]["row"][0] == ["G3", "R2"]


def test_a_card_in_the_centre_is_not_pulled_out_of_its_pile():
    visitor = arranging(Visitor(link_to()))
    assert visitor.press("pg-pile-0.row.0", "pg-use-G1")["problem"]
    assert visitor.notice.startswith("Player 1's green 1 is in the centre.")


def test_idiot_ends_on_a_face_down_card():
    visitor = arranging(at_table("idiot"))
    visitor.press("pg-pile-stock", "pg-empty", "pg-card-1.hand-0", "pg-empty", "pg-card-1.up-0", "pg-empty")
    visitor.press("pg-pile-1.down.0", "pg-remove", "pg-pile-1.down.1", "pg-remove", "pg-pile-1.down.2", "pg-use-SA")
    assert "pg-place-1" not in visitor.controls()
    visitor.press("pg-pile-pile", "pg-use-HK")
    visitor.enter("pg-edit-seat", "1")
    visitor.press("pg-arrange", "pg-pile-1.down.2", "pg-pile-pile")
    assert "Player 2 wins." in visitor.panel("board")


def test_stress_is_called_on_two_sevens():
    visitor = arranging(at_table("stress"))
    visitor.press("pg-pile-centre.0", "pg-use-S7", "pg-pile-centre.1", "pg-use-H7", "pg-arrange", "pg-1-call")
    assert "Player 1 calls. Legal" in visitor.panel("ruling")


def test_a_last_die_ends_the_round():
    visitor = arranging(at_table("ligretto-dice"))
    visitor.press("pg-card-0.dice-0", "pg-empty", "pg-use-R3", "pg-pile-board.G", "pg-use-G6")
    visitor.press("pg-pile-board.B", "pg-use-B6", "pg-pile-board.R", "pg-use-R2", "pg-arrange")
    assert (visitor.start()["players"][0]["dice"], visitor.start()["board"]["R"]) == (["R3"], 2)
    visitor.press("pg-pile-0.dice", "pg-pile-board.R")
    assert "The round is over" in visitor.panel("ruling")


def pieces(visitor):
    """Ligretto's cards with their owners, and dice by colour."""
    state = visitor.playground.state
    cards = [(key.partition(".")[0], card) for key, pile in state.piles.items() for card in pile.cards]
    if state.table.game.name == "ligretto":
        return Counter(card if "@" in card else f"{card}@{seat}" for seat, card in cards)
    return Counter(card[0] if state.table.game.name == "dice" else card for _, card in cards)


@pytest.mark.parametrize("presses", [15, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", registry.GAMES)
def test_no_change_loses_or_copies_a_card(game, presses):
    visitor, rng = arranging(at_table(registry.game_named(game).preset)), Random(game)
    before = pieces(visitor)
    for _ in range(presses):
        controls = [name for name in visitor.controls() if not name.endswith("-seat")]
        kind = rng.choice(["pg-pile", "pg-card", "pg-place", "pg-use", "pg-use", "pg-use", "pg-remove", "pg-empty"])
        visitor.press(rng.choice([name for name in controls if name.startswith(kind)] or ["pg-undo"]))
        assert pieces(visitor) == before
    assert Visitor(visitor.link).start() == visitor.start()
