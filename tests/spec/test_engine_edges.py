"""What no example of the rule books shows of the engines of Idiot, Dice and Stress."""

from dataclasses import dataclass
from random import Random
from typing import Literal

import pytest

from ligretto_spec import dice, idiot, stress
from ligretto_spec.spec.dice.die import die_of
from ligretto_spec.spec.idiot.position import cards_of


@pytest.mark.parametrize("game", [idiot, dice, stress])
def test_one_seed_gives_one_deal_and_the_default_is_0(game):
    rules = game.Rules()
    assert game.deal(rules, 2) == game.deal(rules, 2, seed=0) != game.deal(rules, 2, seed=1)


def test_a_seat_with_no_dice_left_may_only_call():
    rules = dice.load_rules({"ending": "on-call"})
    position = dice.read_sketch(rules, {"players": [{"dice": []}]})
    assert dice.legal_moves(rules, position, 0) == (dice.Call(player=0),)


def test_gathered_piles_are_shuffled_into_the_hands():
    rules = stress.Rules()
    position = stress.read_sketch(rules, {"centre": [["C3", "S8"], ["...", "DQ"]], "players": [{"hand": []}] * 2})
    hands = stress.shuffled(rules, position, stress.Remedy(), Random(0)).hands
    assert [sorted(hand) for hand in hands] == [sorted(pile) for pile in position.centre]


def test_a_roll_can_show_every_number():
    rules, rng = dice.Rules(), Random(0)
    rolls = [dice.shuffled(rules, dice.deal(rules, 2), dice.Roll(player=0), rng) for _ in range(10)]
    assert {die.number for roll in rolls for die in roll.dice} == {1, 2, 3, 4, 5, 6}


def test_a_die_that_was_never_rolled_is_its_colour():
    assert die_of("R") == "R"


def test_a_board_is_a_mapping_that_can_be_a_key():
    assert hash(dice.Board(R=1)) != hash(dice.Board(G=1))
    with pytest.raises(KeyError, match="X"):
        dice.Board()["X"]


def stress_table(*rows, centre=("D6", "DQ"), **options):
    """Each seat shows these cards, and has a hand."""
    rules = stress.load_rules(options)
    players = [{"row": [[card] for card in row]} for row in rows]
    return rules, stress.read_sketch(rules, {"players": players, "centre": [[card] for card in centre]})


@pytest.mark.parametrize(("card", "fits"), [("S4", False), ("S5", True), ("S6", True), ("S7", True), ("S8", False)])
def test_adjacent_or_equal_takes_three_ranks(card, fits):
    rules, position = stress_table([card], fits="adjacent-or-equal")
    assert stress.judge(rules, position, stress.Play(player=0, card=card, onto="D6")).legal == fits


@pytest.mark.parametrize(("pairs", "merges"), [("by-move", [("S9", 2), ("C9", 0)]), ("at-once", []), ("never", [])])
def test_merges_are_listed_each_way_round_and_a_call_on_equal_tops(pairs, merges):
    rules, position = stress_table([], ["S9", "S2", "C9", "S3"], centre=("D6", "C6"), pairs=pairs)
    expected = {stress.Call(player=1), *(stress.Merge(player=1, card=card, slot=slot) for card, slot in merges)}
    assert set(stress.legal_moves(rules, position, 1)) == expected


@pytest.mark.parametrize("caller", [0, 1])
def test_a_call_shuffles_both_piles_into_the_other_hand(caller):
    rules, position = stress_table(centre=("D6", "C6"))
    call = stress.shuffled(rules, position, stress.Call(player=caller), Random(0))
    assert (call.player, sorted(call.hand)) == (caller, sorted(["D6", "C6", *position.players[1 - caller].hand]))


def test_a_remedy_shuffles_nothing_while_there_is_a_hand():
    assert stress.shuffled(*stress_table(), stress.Remedy(), Random(0)) == stress.Remedy()


def idiot_table(seat, options=None, **table):
    rules = idiot.load_rules(options or {})
    return rules, idiot.read_sketch(rules, {"players": [seat], "stock": [], **table})


@pytest.mark.parametrize(
    ("effects", "pile", "card"),
    [
        ({"see_through": ["3"]}, ["D10", "D3"], "S4"),
        ({"burn_on_lower": False}, ["DK"], "S10"),
    ],
    ids=["anything on a burn rank beneath a see-through card", "a burn rank on any top that is not lower"],
)
def test_a_card_fits_although_it_is_lower(effects, pile, card):
    rules, position = idiot_table({"hand": [card]}, {"effects": effects}, pile=pile)
    assert idiot.judge(rules, position, idiot.Play(player=0, cards=[card])).legal


def test_four_of_a_rank_burn_through_any_see_through_cards():
    options = {"effects": {"see_through": ["3"], "four_through": True}}
    rules, position = idiot_table({"hand": ["S6"]}, options, pile=["D6", "D3", "H6", "C6", "H3"])
    assert idiot.apply(rules, position, idiot.Play(player=0, cards=["S6"])).pile == ()


def test_the_ranks_of_an_effect_are_kept_lowest_first():
    assert idiot.Effects(skip=("A", "K")).skip == ("K", "A")


def test_a_series_with_gaps_goes_on_with_an_equal_card_or_stops():
    rules, position = idiot_table({"hand": ["S4", "S7"]}, {"series": "any-higher"}, pile=["D7"], phase="series")
    assert set(idiot.legal_moves(rules, position, 0)) == {idiot.Play(player=0, cards=["S7"]), idiot.Pass(player=0)}


def test_each_three_of_the_six_cards_are_a_swap():
    rules = idiot.load_rules("idiot-swap")
    swaps = idiot.legal_moves(rules, idiot.deal(rules, 2), 0)
    assert ({(move.do, move.player) for move in swaps}, len(set(swaps))) == ({("swap", 0)}, 20)


def test_each_face_up_card_may_go_with_the_pile():
    rules, position = idiot_table({"hand": [], "up": ["S3", "S4"]}, "shithead", pile=["DA"])
    assert set(idiot.legal_moves(rules, position, 0)) == {idiot.PickUp(player=0, card=card) for card in ("S3", "S4")}


def test_the_idiot_has_no_next_player_and_keeps_their_cards():
    _, position = idiot_table({"hand": ["S3"], "up": ["S4"], "down": ["-", "S6"]}, out=[1])
    assert position.next_player(0) == 0
    assert cards_of(position.players[0]) == ("S3", "S4", "S6")


@dataclass(frozen=True, kw_only=True)
class OnlyForADare(idiot.Chancing):
    kind: Literal["acme.dare"] = "acme.dare"

    def allows(self, *, stuck):
        return not stuck


def test_a_users_kind_may_allow_the_chance_only_to_one_who_can_play():
    rules = idiot.Rules(chance=OnlyForADare())
    position = idiot.deal(rules, 2)
    assert idiot.judge(rules, position, idiot.Chance(player=position.turn)).legal
