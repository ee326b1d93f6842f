"""What is false, and why each theorem needs each of its conditions."""

import re
from pathlib import Path

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.invariants import score_bounds
from ligretto_spec.support.ligretto.game import GAME
from ligretto_spec.support.ligretto.properties import PROPERTIES, recoloured
from ligretto_spec.support.ligretto.properties.order import commute, independent
from ligretto_spec.support.properties import Renaming

ROOT = Path(__file__).parents[3]
SAME_SUITS = dict(zip("RGBY", "RGBY", strict=True))
TWO_GREEN_ONES = [["G1@0"], ["G1@1"]]


def table(options, *players, **rest):
    rules = ls.load_rules(options)
    return rules, ls.read_sketch(rules, {"players": list(players), **rest})


def play(seat, card, onto=None):
    return ls.Play(player=seat, card=card, onto=onto)


def changes_ruling(rules, position, move, renaming):
    return PROPERTIES(GAME, rules).changes_ruling(renaming, position, move, ls.judge(rules, position, move))


def test_a_round_need_not_end():
    """Nobody holds back here: the table is stuck, and the shuffle happens to change nothing."""
    hidden = {"stack": ["...", "R9"], "hand": ["R5", "G1", "R6"], "discard": []}
    rules, position = table({}, hidden, {**hidden, "hand": []})
    assert ls.apply(rules, position, ls.Remedy(hands=[each.hand for each in position.players])) == position


def test_the_caller_need_not_win():
    def pile(suit, height, seat):
        return [f"{suit}{rank}@{seat}" for rank in range(1, height + 1)]

    centre = [pile("R", 10, 0), pile("G", 4, 0), pile("B", 10, 1), pile("Y", 9, 1)]
    rules, position = table({}, {"stack": []}, {"stack": ["R7", "G7"]}, centre=centre)
    assert ls.scores(rules, ls.apply(rules, position, ls.Call(player=0))) == (14, 15)


@pytest.mark.parametrize(("card", "size"), [("B2", 2), ("G5", 2), ("Y8", 3)], ids=["stack", "row", "discard"])
def test_a_misplay_need_not_grow_the_stack(card, size):
    rules, position = table({}, {"stack": ["R7", "B2"], "row": [["G5"]], "discard": ["Y8"]})
    assert len(ls.judge(rules, position, play(0, card)).position.players[0].stack) == size


DEPENDENT = {
    "one seat": (table({}, {"discard": ["R1"]}), play(0, "R1"), ls.Flip(player=0)),
    "one pile": (
        table({}, {"row": [["G2"]]}, {"row": [["G2"]]}, centre=[["G1@0"]]),
        play(0, "G2", "G1@0"),
        play(1, "G2", "G1@0"),
    ),
    "a pile not yet there": (table({}, {"row": [["G1"]]}, {"row": [["G2"]]}), play(0, "G1"), play(1, "G2", "G1@0")),
    "a call": (table({}, {"stack": []}), ls.Call(player=0), ls.Flip(player=1)),
    "on-empty": (table({"ending": "on-empty"}, {"stack": ["G1"]}), play(0, "G1"), ls.Flip(player=1)),
    "a misplay that ends the round": (
        table({"ending": "on-empty"}, {"stack": ["G5"], "row": [[]]}),
        play(0, "G5"),
        ls.Flip(player=1),
    ),
    "singles": (table({}, {"row": [["G1"]]}, singles=True), play(0, "G1"), ls.Flip(player=1)),
    "singles and a recycle that flips": (
        table({"recycle": {"and_flip": True}}, {"row": [["G1"]]}, {"hand": []}, singles=True),
        play(0, "G1"),
        ls.Recycle(player=1),
    ),
    "flips that wait": (
        table({"flip": {"when": "stuck"}}, {"row": [["G1"]]}, {"row": [["G2"]]}),
        play(0, "G1"),
        ls.Flip(player=1),
    ),
    "reroute": (
        table({"collision": {"reroute": True}}, {"row": [["G2"]]}, {"row": [["G1"]]}, {}, centre=[["G1@2", "G2@2"]]),
        play(0, "G2", "G1@2"),
        play(1, "G1"),
    ),
}


@pytest.mark.parametrize("case", DEPENDENT)
def test_commutation_needs_each_of_its_conditions(case):
    (rules, position), first, second = DEPENDENT[case]
    assert not commute(rules, position, first, second)
    assert not independent(rules, position, first, second)


def test_plays_on_twin_piles_are_independent():
    rules, position = table({}, {"row": [["G2"]]}, {"row": [["G2"]]}, centre=TWO_GREEN_ONES)
    assert independent(rules, position, play(0, "G2", "G1@0"), play(1, "G2", "G1@1"))


def test_reroute_tells_seats_apart():
    centre = [*TWO_GREEN_ONES, ["G1@2", "G2@2"]]
    rules, position = table({"collision": {"reroute": True}}, {"row": [["G2"]]}, centre=centre)
    assert changes_ruling(rules, position, play(0, "G2", "G1@2"), Renaming({}, {0: 1, 1: 0, 2: 2}))


def test_building_on_opposite_colours_tells_colours_apart():
    rules, position = table("dutch-blitz", {"row": [["R8"], ["G7"]]})
    swap = Renaming(recoloured(rules, {**SAME_SUITS, "G": "B", "B": "G"}))
    assert changes_ruling(rules, position, ls.Build(player=0, card="G7", slot=0), swap)


def test_a_race_under_both_back_is_not_an_order_of_its_plays():
    rules, position = table({"collision": "both-back"}, {"row": [["G2"]]}, {"row": [["G2"]]}, centre=[["G1@0"]])
    plays = play(0, "G2", "G1@0"), play(1, "G2", "G1@0")
    assert ls.apply(rules, position, ls.Race(plays=plays)) == position
    assert all(ls.judge(rules, position, first).legal for first in plays)


def test_the_bounds_of_a_score_are_met():
    cards = ls.Rules().deck.cards
    centre = [[f"{suit}{rank}@1" for rank in range(1, 11)] for suit in "RGBY"]
    rules, position = table({}, {"stack": list(cards), "row": [[]] * 5}, {"row": [[]] * 5}, centre=centre)
    assert ls.scores(rules, position) == score_bounds(rules) == (-80, 40)


SECTIONS = re.split(r"(?m)^## ", (ROOT / "docs/theorems.md").read_text(encoding="utf-8"))[1:]


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.partition("\n")[0])
def test_each_theorem_names_rules_and_a_test_that_exist(section):
    (rules,), (test,) = (re.findall(rf"(?m)^{label}: (.+)$", section) for label in ("Rules", "Test"))
    path, name = test.strip("`").split("::")
    assert set(rules.replace("`", "").split(", ")) <= set(GAME.book.rules)
    assert f"\ndef {name}(" in (ROOT / path).read_text(encoding="utf-8")
