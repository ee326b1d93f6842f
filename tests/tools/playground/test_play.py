"""Moves, rulings, races and changes of rules, as a visitor meets them."""

import re

import pytest

import ligretto_spec as ls
from ligretto_spec.support.ligretto.view import LigrettoView
from ligretto_spec.support.view import Attempt

from .visitor import GREEN_PILE, Visitor, link_to

LEGAL = ("pg-pile-0.row.0", GREEN_PILE)
MISPLAY = ("pg-pile-0.row.1", GREEN_PILE)
RACE = ("pg-race", *LEGAL, "pg-pile-1.row.0", GREEN_PILE)


@pytest.fixture
def visitor():
    return Visitor(link_to())


def scores(visitor):
    return [int(score) for score in re.findall(r"Seat \d+ (-?\d+)", visitor.panel("scores"))]


def test_a_legal_play_scores_a_card_and_shortens_the_stack(visitor):
    assert scores(visitor) == [1 - 2 * 2, 1 - 2 * 3]
    visitor.press(*LEGAL)
    assert visitor.notice == "Move 1. Seat 0 plays G3 onto G2@1. Legal."
    assert scores(visitor) == [2 - 2 * 1, 1 - 2 * 3]
    assert 'href="../rules/ligretto/#row.refill"' in visitor.html


def test_a_misplay_names_its_rule_and_shows_the_card_under_the_stack(visitor):
    visitor.press(*MISPLAY)
    assert "Refused wrong-colour" in visitor.panel("ruling")
    assert "A misplayed card goes under its owner" in visitor.panel("ruling")
    assert 'href="../rules/ligretto/#centre.same-colour"' in visitor.html
    assert "seat 0, stack: blue 7 on red 9" in visitor.html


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


def test_undo_and_redo_restore_the_whole_page(visitor):
    before = visitor.parts["pg-play"]
    after = visitor.press(*MISPLAY)["parts"]["pg-play"]
    assert visitor.press("pg-undo")["parts"]["pg-play"] == before
    assert visitor.press("pg-redo")["parts"]["pg-play"] == after
    visitor.press("pg-undo", *LEGAL, "pg-redo")
    assert [move["card"] for move in visitor.moves()] == ["G3"]


def test_new_rules_judge_the_same_moves_again(visitor):
    visitor.press(*MISPLAY)
    visitor.enter("pg-rules-misplay", "fine")
    visitor.enter("pg-rules-misplay-points", "4")
    assert "ligretto with misplay=fine, misplay.points=4" in visitor.notice
    assert scores(visitor)[0] == 1 - 2 * 2 - 4


def test_rules_that_lack_the_table_deal_again_and_leave_a_way_back(visitor):
    assert visitor.enter("pg-preset", "nerts")["fresh"]
    assert visitor.notice.startswith("The old table cannot occur under these rules. Dealt nerts")


def test_a_bad_value_gets_a_message_and_changes_nothing(visitor):
    before = visitor.html
    reply = visitor.enter("pg-rules-layout-stack", "40")
    assert reply["problem"]
    assert "more than the deck's 40 cards" in reply["notice"]
    assert visitor.html == before


def test_lists_are_typed_or_ticked(visitor):
    visitor.enter("pg-rules-layout-row", "5, 2")
    visitor.enter("pg-rules-building", "down")
    visitor.enter("pg-rules-building-sources-stack", False)
    rules = visitor.record()["rules"]
    assert rules["layout"]["row"] == [5, 2]
    assert "stack" not in rules["building"]["sources"]
    visitor.enter("pg-rules-building-sources-stack", True)
    assert "stack" in visitor.record()["rules"]["building"]["sources"]


def test_a_race_is_one_move_and_the_lowest_card_stays(visitor):
    visitor.press(*RACE)
    assert visitor.moves() == []
    visitor.press("pg-race")
    assert "Card 1: lands. Card 2: Refused." in visitor.notice
    assert scores(visitor) == [2 - 2 * 1, 1 - 2 * 3]


def test_times_decide_a_race_where_the_rules_say_so(visitor):
    visitor.enter("pg-rules-collision", "first-to-reach")
    visitor.press(*RACE)
    assert visitor.enter("pg-time-1", "soon")["problem"]
    visitor.enter("pg-time-1", "40")
    visitor.press("pg-race")
    assert scores(visitor) == [1 - 2 * 2, 2 - 2 * 2]


def test_two_rule_sets_judge_the_last_move_side_by_side(visitor):
    visitor.enter("pg-other", "ligretto")
    visitor.press(*MISPLAY)
    assert "The two agree." in visitor.panel("comparison")
    visitor.enter("pg-other-misplay", "fine")
    assert "The two differ." in visitor.panel("comparison")
    assert re.findall(r"Seat 0 (-\d+)", visitor.panel("comparison")) == ["-3", "-4"]
    visitor.enter("pg-other", "nerts")
    assert "cannot occur under these rules" in visitor.panel("comparison")


def test_a_recycle_gets_the_shuffle_that_new_rules_ask_for():
    flips = [{"do": "flip", "player": 0}] * 11  # the hand has 40 - 2 - 5 - 1 = 32 cards
    visitor = Visitor(link_to(moves=[*flips, {"do": "recycle", "player": 0}]))
    visitor.enter("pg-rules-recycle", "shuffle")
    assert visitor.notice.endswith("Seat 0 recycles. Legal.")
    assert len(visitor.moves()[-1]["hand"]) == 32


def test_a_seed_repeats_its_deal(visitor):
    def deal(seed):
        visitor.send({"do": "deal", "players": "3", "seed": seed})
        return visitor.record()["rounds"][0]["position"]

    assert deal("5") == deal(" 5") != deal("6")
    assert len(deal("")["players"]) == 3
    assert visitor.send({"do": "deal", "players": "3", "seed": "five"})["problem"]


def test_hidden_cards_can_be_shown(visitor):
    assert "blue 5 on red 6" not in visitor.html
    visitor.enter("pg-show-all", True)
    assert "seat 1, stack: yellow 4 on blue 5 on red 6" in visitor.html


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
        Attempt(move=ls.Call(player=0), card=("0.stack", 1)),
        Attempt(move=ls.Flip(player=0), target="0.hand"),
        Attempt(move=ls.Flip(player=1), card=("1.stack", 2), target="1.hand"),
        Attempt(move=ls.Call(player=1), card=("1.stack", 2), target="1.hand"),
    ]
    monkeypatch.setattr(LigrettoView, "attempts", lambda *_: attempts)
    visitor.send({"do": "visit", "link": link_to()})
    visitor.press("pg-pile-0.stack", "pg-pile-0.hand", "pg-pile-1.stack", "pg-pile-1.hand", "pg-choice-1")
    assert [(move["do"], move["player"]) for move in visitor.moves()] == [("call", 0), ("flip", 0), ("call", 1)]
