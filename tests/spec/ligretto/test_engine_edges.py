"""Parts of the engine that no example of the rule book reaches: its Python side."""

from dataclasses import dataclass, replace
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.position import ended
from ligretto_spec.spec.ligretto.stalemate import is_dead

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
    assert caught.value.ruling.message == "Only a player whose stack is empty may call."


def test_a_recycle_is_listed_once_the_hand_is_empty():
    position = ls.read_sketch(RULES, {"players": [{"hand": []}]})
    assert ls.legal_moves(RULES, position, 0) == (ls.Recycle(player=0),)


def test_shuffled_fills_in_only_what_the_rules_shuffle():
    rules, chance = ls.Rules(recycle=ls.Shuffle()), Random(0)
    position = ls.read_sketch(rules, {"players": [{"hand": []}]})
    recycle, remedy = (ls.shuffled(rules, position, move, chance) for move in (ls.Recycle(player=0), ls.Remedy()))
    assert sorted(recycle.hand) == sorted(remedy.hands[0]) == sorted(position.players[0].discard)
    assert ls.judge(rules, position, recycle).legal
    assert ls.shuffled(RULES, position, ls.Recycle(player=0), chance) == ls.Recycle(player=0)


def test_a_position_that_is_no_stalemate_is_not_dead():
    assert not is_dead(RULES, ended(DEAL, None))


def test_a_seed_gives_one_deal_and_is_0_by_default():
    assert ls.deal(RULES, 2) == ls.deal(RULES, 2, seed=0) != ls.deal(RULES, 2, seed=1)


def test_sources_are_a_set_however_they_are_listed():
    assert ls.BuildDown(sources=["row", "stack", "row"]).sources == ("stack", "row")


def test_the_position_after_a_play_equals_its_json_read_back():
    before = ls.read_sketch(RULES, {"players": [{"discard": ["G1"]}]})
    after = ls.apply(RULES, before, ls.Play(player=0, card="G1", onto=None))
    assert ls.read_position(RULES, ls.to_json(after)) == after


def test_ending_a_round_or_changing_a_seat_leaves_the_rest_of_the_table_as_it_was():
    before, other = replace(DEAL, singles=True), DEAL.players[1]
    assert ended(before, 1).with_player(0, other) == replace(before, players=(other, other), over=True, caller=1)


@dataclass(frozen=True, kw_only=True)
class SuddenDeath(ls.UnderStack):
    """A user's kind: a misplay also ends the round."""

    kind: str = "test.sudden-death"

    def penalise(self, position, seat, card):
        return ended(super().penalise(position, seat, card), None)


def test_no_gap_fills_once_a_penalty_has_ended_the_round():
    rules = ls.Rules(misplay=SuddenDeath())
    before = ls.read_sketch(rules, {"players": [{"row": [["G5"]]}]})
    after = ls.judge(rules, before, ls.Play(player=0, card="G5", onto=None)).position
    assert (after.over, after.players[0].row[0]) == (True, ())


def test_a_win_policy_drops_no_score_of_an_uneven_sheet_in_silence():
    with pytest.raises(ValueError, match="shorter"):
        ls.Points().winners([[1, 99], [1]])


def test_one_position_has_other_plays_under_another_order_of_the_deck():
    position = ls.read_sketch(RULES, {"centre": [["G1@1"]], "players": [{"row": [["G2"], ["G10"]]}]})
    for order, card in [("up", "G2"), ("down", "G10")]:
        moves = ls.legal_moves(ls.Rules(deck=ls.Deck(order=order)), position, 0)
        assert set(moves) == {ls.Play(player=0, card=card, onto="G1@1"), ls.Flip(player=0)}


def test_a_deal_passes_the_earlier_rounds_to_the_handicap():
    position = ls.deal(ls.load_rules({"handicap": "progressive"}), 2, rounds=[[14, 3]])
    assert [len(player.stack) for player in position.players] == [11, 10]


def test_a_deck_that_runs_down_starts_with_its_1():
    assert ls.Deck(ranks=4, order="down").cards[:4] == ("R1", "R4", "R3", "R2")
