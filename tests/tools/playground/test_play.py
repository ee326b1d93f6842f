"""Moves, rulings and races, as a visitor meets them."""

import re

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.support.ligretto.view import LigrettoView
from ligretto_spec.support.view import Attempt

from .visitor import GREEN_PILE, LEGAL, MISPLAY, RACE, Visitor, at_table, link_to

BOOK = registry.game_named("ligretto").book


@pytest.fixture
def visitor():
    return Visitor(link_to())


def test_a_legal_play_scores_a_card_and_shortens_the_stack(visitor):
    assert visitor.scores() == [1 - 2 * 2, 1 - 2 * 3]
    visitor.press(*LEGAL)
    assert visitor.panel("ruling").startswith("Move 1. Player 1 plays green 3 onto green 2. Legal")
    assert visitor.scores() == [2 - 2 * 1, 1 - 2 * 3]
    assert '#row.refill"' in visitor.parts["pg-ruling"]


def test_a_misplay_names_its_rule_and_shows_the_card_under_the_stack(visitor):
    visitor.press(*MISPLAY)
    rule = BOOK.rules["centre.same-colour"]
    assert f"Refused {rule.refusals['wrong-colour']} Rule: {rule.title}" in visitor.panel("ruling")
    assert BOOK.options["misplay"].kinds["under-stack"].text in visitor.panel("ruling")
    assert '#centre.same-colour"' in visitor.parts["pg-ruling"]
    assert "Player 1, stack: blue 7 on red 9" in visitor.html


def test_piles_take_a_card_only_while_one_is_held(visitor):
    assert GREEN_PILE not in visitor.controls()
    assert visitor.press("pg-pile-0.row.0")["focus"][0] == GREEN_PILE
    assert visitor.press("pg-cancel")["focus"][1] == "pg-pile-0.row.0"
    assert GREEN_PILE not in visitor.controls()
    assert visitor.moves() == []


def test_a_second_click_on_a_pile_plays_nothing_more(visitor):
    visitor.press("pg-pile-0.row.0")
    click = visitor.controls()[GREEN_PILE]
    visitor.send(click)
    visitor.send(click)
    assert len(visitor.moves()) == 1


def test_undo_and_redo_restore_the_table(visitor):
    before = visitor.parts["pg-play"]
    after = visitor.press(*MISPLAY)["parts"]["pg-play"]
    assert visitor.press("pg-undo")["parts"]["pg-play"] == before
    assert visitor.press("pg-redo")["parts"]["pg-play"] == after
    visitor.press("pg-undo", *LEGAL, "pg-redo")
    assert [move["card"] for move in visitor.moves()] == ["G3"]


def test_the_tools_keep_their_places(visitor):
    for name in ("pg-pile-0.row.1", GREEN_PILE, "pg-undo", "pg-race", "pg-cancel", "pg-arrange"):
        tools = re.findall(r' id="pg-(\w+)"', visitor.press(name)["parts"]["pg-tools"])
        assert tools == ["undo", "redo", "cancel", "race", "arrange"]


def test_a_race_is_one_move_and_the_lowest_card_stays(visitor):
    visitor.press(*RACE)
    assert visitor.moves() == []
    visitor.press("pg-race")
    assert re.findall("Lands|Refused", visitor.panel("ruling")) == ["Lands", "Refused"]
    assert visitor.scores() == [2 - 2 * 1, 1 - 2 * 3]


def test_a_race_shows_its_times_and_the_house_rule_that_decided_it(visitor):
    visitor.enter("pg-rules-collision", "first-to-reach")
    visitor.press(*RACE)
    visitor.enter("pg-time-1", "40")
    visitor.press("pg-race")
    assert re.findall(r"at (\d+) ms. (\w+)", visitor.panel("ruling")) == [("100", "Refused"), ("40", "Lands")]
    assert BOOK.options["collision"].kinds["first-to-reach"].text in visitor.panel("ruling")
    assert visitor.scores() == [1 - 2 * 2, 2 - 2 * 2]


def test_a_race_does_not_land_straight_after_a_refused_time(visitor):
    visitor.press(*RACE)
    assert visitor.enter("pg-time-1", "soon")["problem"]
    assert visitor.press("pg-race")["problem"]
    assert visitor.notice.startswith('Nothing has landed yet. "soon" is not a time.')
    assert (visitor.moves(), visitor.shown("pg-time-1")) == ([], "200")
    assert visitor.press("pg-race")["notice"] == ""
    assert len(visitor.moves()) == 1


def test_undo_stages_a_race_again(visitor):
    visitor.press(*RACE, "pg-race", "pg-undo")
    assert (visitor.moves(), visitor.shown("pg-time-1")) == ([], "200")
    visitor.press("pg-undo")
    assert {"pg-time-0", "pg-time-1"} & {*visitor.controls()} == {"pg-time-0"}


def test_a_staged_race_outlasts_a_set_up_and_back_undoes_calling_it_off(visitor):
    visitor.press(*RACE, "pg-arrange", "pg-pile-0.stack", "pg-use-R1", "pg-arrange", "pg-cancel")
    assert "pg-time-1" not in visitor.controls()
    visitor.back()
    assert visitor.shown("pg-time-1") == "200"


def test_hidden_cards_can_be_shown(visitor):
    assert "blue 5 on red 6" not in visitor.html
    visitor.enter("pg-show-all", True)
    assert "Player 2, stack: yellow 4 on blue 5 on red 6" in visitor.html


def test_a_built_pile_is_one_drawing_whose_cards_can_each_be_picked():
    visitor = Visitor(link_to({"players": [{"row": [["S9", "H8", "C7"], ["C9"]]}]}, "nerts"))
    assert visitor.html.count('data-key="0.row.0"') == 1
    visitor.press("pg-card-0.row.0-1", "pg-pile-0.row.1")
    assert "Player 1, row: 7 of clubs on 8 of hearts on 9 of clubs" in visitor.html


def test_a_swap_is_three_cards_or_one_button():
    seat = {"hand": ["S3", "S4", "SA"], "up": ["H5", "H6", "HK"]}
    visitor = Visitor(link_to({"players": [seat], "phase": "swap"}, "idiot-swap"))
    assert "Player 1: choose the three" in visitor.panel("ruling")
    assert [name for name in visitor.controls() if "-swap" in name and "rules" not in name] == ["pg-1-swap"]
    visitor.press("pg-card-0.up-2", "pg-card-0.hand-2", "pg-card-0.up-1", "pg-2-swap")
    first, second = visitor.moves()
    assert sorted(first["up"]) == ["H6", "HK", "SA"]
    assert second["up"] == visitor.start()["players"][1]["up"]


def test_equal_cards_are_picked_one_by_one_and_another_rank_starts_again():
    visitor = Visitor(link_to({"players": [{"hand": ["S4", "H4", "S9"]}]}, "idiot"))
    visitor.press("pg-card-0.hand-2", "pg-card-0.hand-1", "pg-card-0.hand-0", "pg-pile-pile")
    assert visitor.moves() == [{"do": "play", "player": 0, "cards": ["S4", "H4"]}]


def test_dice_says_to_roll_and_a_touch_of_an_unrolled_die_rolls():
    visitor = at_table("ligretto-dice")
    assert "Press Roll" in visitor.panel("ruling")
    visitor.press("pg-card-0.dice-0")
    assert [move["do"] for move in visitor.moves()] == ["roll"]
    nothing_fits = Visitor(link_to({"players": [{"dice": ["R6"]}]}, "ligretto-dice"))
    assert "roll again" in nothing_fits.panel("ruling")


def test_the_commands_read_the_downloads(visitor, command, tmp_path):
    visitor.enter("pg-preset", "ligretto-fr")
    visitor.enter("pg-rules-misplay", "fine")
    visitor.press(*MISPLAY, *RACE, "pg-race")
    for name in ("pg-save-rules", "pg-save-record"):
        file = visitor.press(name)["file"]
        (tmp_path / file["name"]).write_text(file["text"])
    rules = command("rules", tmp_path / "house-rules.toml", "--json").json
    assert (rules["misplay"]["kind"], rules["win"]["points"]) == ("fine", 100)
    replayed = command("replay", tmp_path / "record.json", "--json").json
    assert [ruling["legal"] for ruling in replayed["rulings"][0]] == [False, True]


def test_a_view_may_offer_a_lone_card_a_lone_pile_or_one_gesture_for_two_moves(visitor, monkeypatch):
    attempts = [
        Attempt(move=ls.Call(player=0), cards=(("0.stack", 1),)),
        Attempt(move=ls.Flip(player=0), target="0.hand"),
        Attempt(move=ls.Flip(player=1), cards=(("1.stack", 2),), target="1.hand"),
        Attempt(move=ls.Call(player=1), cards=(("1.stack", 2),), target="1.hand"),
    ]
    monkeypatch.setattr(LigrettoView, "attempts", lambda *_: attempts)
    visitor.send({"do": "visit", "link": link_to()})
    visitor.press("pg-pile-0.stack", "pg-pile-0.hand", "pg-pile-1.stack", "pg-pile-1.hand", "pg-choice-1")
    assert [(move["do"], move["player"]) for move in visitor.moves()] == [("call", 0), ("flip", 0), ("call", 1)]
