"""Branches of the dice game's and Stress's engines that no example of their rule books reaches."""

from random import Random

from ligretto_spec import dice, stress


def test_a_seat_with_no_dice_left_may_only_call():
    rules = dice.load_rules({"ending": "on-call"})
    position = dice.read_sketch(rules, {"players": [{"dice": []}]})
    assert dice.legal_moves(rules, position, 0) == (dice.Call(player=0),)


def test_gathered_piles_are_shuffled_into_the_hands():
    rules = stress.Rules()
    position = stress.read_sketch(rules, {"centre": [["C3", "S8"], ["...", "DQ"]], "players": [{"hand": []}] * 2})
    hands = stress.shuffled(rules, position, stress.Remedy(), Random(0)).hands
    assert [sorted(hand) for hand in hands] == [sorted(pile) for pile in position.centre]
