"""Each check can fail: break the engine in one way, and `explore` names the theorem."""

from dataclasses import replace

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.core.cards import owned
from ligretto_spec.spec.ligretto import invariants, race, referee, stalemate
from ligretto_spec.spec.ligretto.position import ended
from ligretto_spec.spec.ligretto.rulings import allowed
from ligretto_spec.support.ligretto.game import GAME
from ligretto_spec.support.ligretto.properties import PROPERTIES, memory, search

from .covering import late_in_the_round

RULES = ls.load_rules({"extends": "ligretto-mild", "deck": {"ranks": 3}, "layout": {"stack": 1, "row": [1]}})
RUNNING = late_in_the_round(RULES, "R3 | R2 | G3", "B3 R2 | G3 | R3")
STUCK = late_in_the_round(RULES, "R2 | R3 | B2 R1 B3", "G1 B1 G2 | G3 |")


def after(change):
    """A judge whose rulings are changed afterwards."""
    return lambda real: lambda rules, before, move, *more: change(real(rules, before, move, *more), before, move)


def moved(change):
    return after(lambda ruling, before, move: replace(ruling, position=change(ruling.position, move)))


def turned(position, seat):
    player = position.players[seat]
    return position.with_player(seat, replace(player, stack=player.stack[::-1]))


def tells_colours_apart(real):
    return lambda rules, before, move: replace(real(rules, before, move), steps=(move.card.suit,))


def back_to_the_stack(position, move):
    player = position.players[move.player]
    return position.with_player(move.player, replace(player, stack=player.discard + player.stack, discard=()))


JUDGES = vars(referee)
FAULTS = [
    ("legal-is-accepted", RUNNING, vars(memory), "legal_moves", lambda real: lambda *args: real(*args)[1:]),
    ("legal-is-accepted", RUNNING, vars(memory), "legal_moves", lambda real: lambda *args: real(*args) * 2),
    ("legal-is-accepted", RUNNING, JUDGES, "judge_call", after(lambda ruling, before, move: allowed(before, ()))),
    ("refusal-changes-nothing", RUNNING, JUDGES, "judge_call", moved(lambda position, move: turned(position, 1))),
    ("centre-grows", RUNNING, JUDGES, "judge_flip", moved(lambda position, move: replace(position, centre=()))),
    ("commutation", RUNNING, JUDGES, "judge_flip", moved(lambda position, move: turned(position, 1))),
    ("score-bounds", RUNNING, JUDGES, "judge_flip", moved(back_to_the_stack)),
    ("renaming", RUNNING, JUDGES, "judge_play", tells_colours_apart),
    ("score-bounds", RUNNING, vars(invariants), "scores", lambda real: lambda *args: (13, 0)),
    ("race-is-an-order", RUNNING, vars(race), "judge_play", after(lambda ruling, *_: replace(ruling, code="x"))),
    ("stuck-by-search", RUNNING, vars(search), "is_stuck", lambda real: lambda *args: True),
    ("stuck-by-search", STUCK, vars(stalemate), "showable", lambda real: lambda rules, player, singles: player.hand),
    ("dead-by-search", STUCK, vars(search), "is_dead", lambda real: lambda *args: True),
    ("progress", STUCK, vars(stalemate), "same_cards", lambda real: lambda *args: False),
]


@pytest.mark.parametrize(("name", "start", "home", "key", "broken"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_planted_fault_breaks_its_theorem(monkeypatch, name, start, home, key, broken):
    monkeypatch.setitem(home, key, broken(home[key]))
    assert name in [fault.name for fault in ls.explore(RULES, start=start, max_positions=200).violations]


def test_the_order_of_two_plays_is_checked(monkeypatch):
    """The fault stays within the mover's own cards, so only trying both orders shows it."""

    def fined_by_the_centre(position, move):
        player = replace(position.players[move.player], fines=sum(map(len, position.centre)))
        return position.with_player(move.player, player)

    monkeypatch.setitem(JUDGES, "judge_flip", moved(fined_by_the_centre)(JUDGES["judge_flip"]))
    (fault,) = ls.explore(RULES, start=RUNNING, max_positions=200).violations
    assert (fault.name, len(fault.moves)) == ("commutation", 2)


def test_a_move_after_the_end_breaks_frozen():
    over = ended(RUNNING, None)
    assert [fault.name for fault in PROPERTIES(GAME, RULES).of_move(over, ls.Flip(player=0), allowed(over, ()))] == [
        "frozen"
    ]


*OTHERS, BLUE, YELLOW = sorted(RUNNING.centre, key=lambda pile: (pile[0] == "Y1@0", pile[0] == "B1@0"))
SWAPPED_TOPS = (*OTHERS, (*BLUE[:-1], YELLOW[-1]), (*YELLOW[:-1], BLUE[-1]))


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("conservation", replace(RUNNING, centre=(*RUNNING.centre, (owned(ls.Card("R1"), 0),)))),
        ("piles-ascend", replace(RUNNING, centre=tuple(pile[::-1] for pile in RUNNING.centre))),
        ("piles-ascend", replace(RUNNING, centre=SWAPPED_TOPS)),
        ("preservation", replace(RUNNING, caller=0)),
    ],
)
def test_an_invalid_position_is_named(name, position):
    assert [fault.name for fault in PROPERTIES(GAME, RULES).of_position(position)] == [name]
