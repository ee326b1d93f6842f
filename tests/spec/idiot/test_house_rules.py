"""What the rule book's examples cannot say: long games, jokers, and users' own classes."""

from dataclasses import dataclass
from typing import Literal

import pytest

from ligretto_spec import idiot


def test_no_number_of_pick_ups_ends_a_game():
    """Two aces go round three seats. Every sixth pick-up brings back the first position."""
    rules = idiot.load_rules("shithead")
    seats = [{"hand": ["S4", "SA"]}, {"hand": ["H4"]}, {"hand": ["D4", "DA"]}]
    position = start = idiot.read_sketch(rules, {"players": seats})
    for _ in range(60):
        ace = position.players[position.turn].hand[-1]
        position = idiot.apply(rules, position, idiot.Play(player=position.turn, cards=(ace,)))
        position = idiot.apply(rules, position, idiot.PickUp(player=position.turn))
    assert position == start


@pytest.mark.parametrize("name", ["JOKER", "joker", "Joker-2", "red_joker"])
def test_a_joker_is_said_not_to_be_modelled(name):
    with pytest.raises(idiot.InvalidInput, match=r"pile\[0\]: .* jokers are not modelled"):
        idiot.read_sketch(idiot.Rules(), {"pile": [name]})


def test_a_rank_is_in_one_of_the_five_lists_at_most():
    with pytest.raises(idiot.InvalidInput, match='the rank "8" is in both skip and see_through'):
        idiot.load_rules({"extends": "shithead-common", "effects": {"see_through": ["8"]}})


@dataclass(frozen=True, kw_only=True)
class OnlyRedFivesAreSpecial(idiot.Effects):
    def of(self, card):
        return None if card in ("S5", "C5") else super().of(card)


@pytest.mark.parametrize(("card", "code"), [("D5", None), ("S4", None), ("S5", "too-high")])
def test_a_subclass_of_effects_still_decides_what_is_special(card, code):
    rules = idiot.Rules(effects=OnlyRedFivesAreSpecial())
    position = idiot.read_sketch(rules, {"players": [{"hand": ["...", card]}], "pile": ["H5"]})
    assert idiot.judge(rules, position, idiot.Play(player=0, cards=(card,))).code == code


@dataclass(frozen=True, kw_only=True)
class LastSeat(idiot.Starting):
    kind: Literal["acme.last-seat"] = "acme.last-seat"

    def starter(self, players):
        return len(players) - 1


def test_a_users_kind_picks_who_starts():
    assert idiot.deal(idiot.load_rules({"start": "acme.last-seat"}, kinds=[LastSeat]), 4).turn == 3
