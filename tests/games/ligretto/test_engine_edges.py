"""Parts of the engine that no example of the rule book reaches: its Python side."""

from dataclasses import replace
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.games.ligretto.engine.stalemate import is_dead

RULES = ls.Rules()
DEAL = ls.deal(RULES, 2)


def test_a_play_shows_its_time_only_if_it_has_one():
    play = ls.Play(player=0, card="g5", onto="4g@1")
    assert repr(play) == "Play(player=0, card='G5', onto='G4@1')"
    assert repr(replace(play, at=12)) == "Play(player=0, card='G5', onto='G4@1', at=12)"


def test_without_building_no_card_lies_on_another():
    assert not ls.NoBuilding().contrasts(ls.Card("G4"), ls.Card("R5"))
    assert not ls.NoBuilding().descends(4, 5)


def test_a_users_building_moves_no_runs_and_fills_no_gaps_unless_it_says_so():
    assert not ls.Building.moves_runs(ls.BuildDown(runs=True))
    assert not ls.Building.fills_gaps(ls.BuildDown(gaps="any"))


def test_builds_are_listed_only_from_their_sources():
    rules = ls.Rules(building=ls.BuildDown(sources=("discard",)))
    seat = {"stack": ["...", "Y7"], "row": [["R8"], ["G7"], ["R3"], ["R4"], ["R5"]], "discard": ["Y4"]}
    moves = ls.legal_moves(rules, ls.read_sketch(rules, {"players": [seat]}), 0)
    assert [move for move in moves if move.do == "build"] == [ls.Build(player=0, card="Y4", slot=4)]


def test_a_stack_top_that_fits_is_no_stalemate():
    seats = [{"stack": ["...", top], "hand": [], "discard": []} for top in ("G1", "G9")]
    assert not ls.is_stuck(RULES, ls.read_sketch(RULES, {"players": seats}))


def test_apply_raises_the_ruling_of_a_refused_move():
    with pytest.raises(ls.IllegalMove) as caught:
        ls.apply(RULES, DEAL, ls.Call(player=0))
    assert caught.value.ruling.code == "stack-not-empty"


def test_a_recycle_is_listed_once_the_hand_is_empty():
    position = ls.read_sketch(RULES, {"players": [{"hand": []}]})
    assert ls.legal_moves(RULES, position, 0) == (ls.Recycle(player=0),)


def test_shuffled_fills_in_only_what_the_rules_shuffle():
    rules, chance = ls.Rules(recycle=ls.Shuffle()), Random(0)
    position = ls.read_sketch(rules, {"players": [{"hand": []}]})
    recycle, remedy = (ls.shuffled(rules, position, move, chance) for move in (ls.Recycle(player=0), ls.Remedy()))
    assert sorted(recycle.hand) == sorted(remedy.hands[0]) == sorted(position.players[0].discard)
    assert ls.shuffled(RULES, position, ls.Recycle(player=0), chance) == ls.Recycle(player=0)


def test_a_position_that_is_no_stalemate_is_not_dead():
    assert not is_dead(RULES, DEAL.ended(None))
