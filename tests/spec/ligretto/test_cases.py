"""Situations that engines often get wrong, with answers written from the rules, put to both engines."""

import pytest

import ligretto_spec as ls
from tests.engines.ligretto.naive import Naive, full_rules
from tests.engines.ligretto.naive.cards import piles_of

# Three ranks and two slots keep a whole position short enough to read.
SMALL = {"deck": {"ranks": 3}, "layout": {"stack": 2, "row": [2]}}
DECK = [f"{suit}{rank}" for suit in "RGBY" for rank in (1, 2, 3)]


@pytest.fixture(params=["oracle", "naive"])
def ask(request):
    answer = ls.ask if request.param == "oracle" else Naive(shuffles=False, hello={"configurable": True})

    def ask(op, position, options=None, **more):
        return answer({"op": op, "rules": full_rules(**SMALL, **(options or {})), "position": position, **more})

    return ask


def table(*, centre=(), seats=2, rest="stack", **own):
    """Seat 0 holds `own`, over its other cards in `rest`. The other seats show only 3s, and have no hand."""
    centre = [pile.split() for pile in centre]
    players = []
    for seat in range(seats):
        named = {"row": ["B3", "Y3"], **(own if seat == 0 else {"stack": "G3"})}
        player = {place: named.get(place, "").split() for place in ("stack", "hand", "discard")}
        player["row"] = [pile.split() for pile in named["row"]]
        held = [card for pile in piles_of(player) for card in pile]
        left = [card for card in DECK if card not in held and not any(f"{card}@{seat}" in pile for pile in centre)]
        player[rest if seat == 0 else "stack"][:0] = left
        players.append(player)
    return {"players": players, "centre": centre, "over": False}


def play(card, onto=None):
    return {"do": "play", "player": 0, "card": card, "onto": onto}


def codes(answer):
    return [ruling.get("code") for ruling in answer["rulings"]]


FLIP, RECYCLE, CALL = ({"do": do, "player": 0} for do in ("flip", "recycle", "call"))
BY_MOVE = {"refill": "by-move", "ending": "on-empty"}


def test_a_finished_pile_stays_while_its_neighbour_grows(ask):
    answer = ask("play", table(centre=["R1@1 R2@0 R3@1", "G1@1"], discard="G2"), moves=[play("G2", "G1@1")])
    assert sorted(answer["position"]["centre"]) == [["G1@1", "G2@0"], ["R1@1", "R2@0", "R3@1"]]


def test_flipping_through_and_recycling_restores_the_hand(ask):
    before = table(hand="R1 R2 R3 G1 G2")
    assert ask("play", before, moves=[FLIP, FLIP, RECYCLE])["position"] == before


def test_a_gap_waits_in_its_own_slot_for_the_refill(ask):
    moves = [play("R1"), {"do": "refill", "player": 0, "slot": 0}]
    answer = ask("play", table(stack="G2", row=["R1", "Y3"]), BY_MOVE, moves=moves)
    assert answer["position"]["players"][0]["row"] == [["G2"], ["Y3"]]


def test_twelve_piles_leave_room_for_another(ask):
    centre = [f"{suit}1@{seat}" for suit in "RGBY" for seat in (1, 2, 3)]
    answer = ask("play", table(centre=centre, seats=4, discard="B1"), moves=[play("B1")])
    assert sorted(answer["position"]["centre"]) == sorted([card] for card in [*centre, "B1@0"])


def test_a_card_that_the_second_flip_shows_prevents_a_stalemate(ask):
    before = table(stack="G3", hand="R1 R2 R3 G2 B2 Y2")
    answer = ask("play", before, {"stalemate": "end-round"}, moves=[{"do": "stalemate"}])
    assert (codes(answer), answer["position"]) == (["not-stuck"], before)


def test_a_card_that_no_flip_shows_leads_to_a_reshuffle(ask):
    hand = ["R1", "Y2", "B2", "G2", "R3", "R2"]
    before = table(stack="G3", hand="R2 R1 R3 G2 B2 Y2")
    answer = ask("play", before, moves=[{"do": "stalemate", "hands": [hand, []]}])
    assert (answer["position"]["players"][0]["hand"], answer["position"]["over"]) == (hand, False)


def test_the_last_stack_card_ends_the_round_from_the_row(ask):
    before = table(stack="G3", row=["B3", ""], rest="hand")
    after = ask("play", before, BY_MOVE, moves=[{"do": "refill", "player": 0, "slot": 1}])["position"]
    assert (after["over"], after["caller"]) == (True, 0)


def test_a_top_up_follows_the_last_hand_card_with_the_oldest_discards(ask):
    answer = ask("play", table(hand="R1", discard="G1 G2 G3"), {"flip": {"short": "top-up"}}, moves=[FLIP])
    player = answer["position"]["players"][0]
    assert (player["hand"], player["discard"]) == (["G3"], ["R1", "G1", "G2"])


def test_an_empty_discard_does_not_put_the_hand_in_play(ask):
    before = table(hand="R1")
    answer = ask("play", before, moves=[play("R1")])
    assert (codes(answer), answer["position"]) == (["not-available"], before)


def test_a_repeated_play_lands_once(ask):
    answer = ask("play", table(discard="R1"), moves=[play("R1"), play("R1")])
    assert (codes(answer), answer["position"]["centre"]) == ([None, "not-available"], [["R1@0"]])


def test_a_finished_pile_scores_for_each_owner(ask):
    # Seat 1 has one card in the centre and two in the row, so nine in the stack.
    assert ask("score", table(centre=["R1@0 R2@1 R3@0"], rest="hand"))["scores"] == [2, 1 - 2 * 9]


def test_an_empty_stack_leaves_a_play_a_flip_and_the_call(ask):
    moves = ask("legal", table(row=["R1", ""], rest="hand"), player=0)["moves"]
    assert sorted(moves, key=lambda move: move["do"]) == [CALL, FLIP, play("R1")]


def test_a_rematch_starts_from_nothing():
    """Asked in one process, so that totals which are kept between questions would show."""
    for answer in (ls.ask, Naive(hello={"configurable": True})):
        matches = ([[28, 7], [26, 9], [22, 12]], [[9, 25], [8, 24], [10, 27]])
        found = [answer({"op": "winners", "rules": "dutch-blitz", "rounds": rounds}) for rounds in matches]
        assert found == [{"winners": [0]}, {"winners": [1]}]
