"""Parts of the engine that no example of the rule book reaches: the Python side, and what is refused as malformed."""

import re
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


def read(change):
    """Read the deal, changed in place."""
    data = ls.to_json(DEAL)
    change(data, data["players"][0])
    return ls.read_position(RULES, data)


def scored(*counts):
    answer = ls.ask({"op": "score", "counts": [{"centre": 0, "stack": 0, **count} for count in counts]})
    raise ls.InvalidInput(answer["error"]["message"])


REFUSED = {
    "at least one of stack": lambda: ls.BuildDown(sources=()),
    "would explode": lambda: ls.BuildDown(step="any"),
    "from 1 to 31 entries": lambda: ls.Layout(row=()),
    "at most 6 slots": lambda: ls.Rules(building=ls.BuildDown(), layout=ls.Layout(row=(7,))),
    "need more than the deck's 8 cards": lambda: ls.Rules(deck=ls.Deck(ranks=2)),
    "not a move of Ligretto": lambda: ls.judge(RULES, DEAL, "flip"),
    "a race holds only plays": lambda: ls.judge(RULES, DEAL, ls.Race(plays=[ls.Flip(player=0)])),
    "a number of milliseconds": lambda: ls.judge(
        RULES, DEAL, ls.Race(plays=[ls.Play(player=0, card="G1", onto=None, at=float("nan"))])
    ),
    "the deck has no G11": lambda: ls.judge(RULES, DEAL, ls.Play(player=0, card="G11", onto=None)),
    "only a finished round has a caller": lambda: read(lambda data, seat: data.update(caller=0)),
    "the pile has no cards": lambda: read(lambda data, seat: data.update(centre=[[]])),
    "centre[0]: the deck has no SA": lambda: read(lambda data, seat: data.update(centre=[["SA@0"]])),
    "G2@0 cannot start a pile": lambda: read(lambda data, seat: data.update(centre=[["G2@0"]])),
    "rules with no building": lambda: read(lambda data, seat: seat["row"][0].append(seat["hand"].pop())),
    "the row has 6 slots": lambda: read(lambda data, seat: seat["row"].append([])),
    "never negative": lambda: read(lambda data, seat: seat.update(fines=-1)),
    "hand[0]: the deck has no R11": lambda: read(lambda data, seat: seat.update(hand=["R11"])),
    "G1 is both at": lambda: read(lambda data, seat: data.update(centre=[["G1@0"]])),
    "45 cards in centre and stack": lambda: scored({"centre": 35, "stack": 10}, {}),
    "cannot have 2 tens among 1": lambda: scored({"centre": 1, "tens": 2}, {}),
    "at most one seat": lambda: scored({"out": True}, {"out": True}),
    "too few cards to lie beneath": lambda: scored({"centre": 1, "tens": 1}, {}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_is_malformed_is_refused_with_its_reason(words):
    with pytest.raises(ls.InvalidInput, match=re.escape(words)):
        REFUSED[words]()


def test_a_position_that_is_no_stalemate_is_not_dead():
    assert not is_dead(RULES, DEAL.ended(None))
