"""What is malformed is refused in words that name the place, the fault and the fix. The nearest valid value is not."""

from dataclasses import replace
from functools import partial

import pytest

import ligretto_spec as ls
from tests.spec.errors import refuses_each

RULES = ls.Rules()
DEAL = ls.deal(RULES, 2)
NO_G11 = "the deck has no G11. It has 1 to 10 in the suits R G B Y."
NO_SEAT_2 = "there is no seat 2. The seats at this table are 0 to 1."
NOT_A_RUN = "A pile is one colour in order from its 1, written bottom first."
ONCE = "Each of a seat's 8 cards appears exactly once."

SMALL = ls.Rules(deck=ls.Deck(ranks=2), layout=ls.Layout(stack=2, row=(2,)))
SEAT = {"stack": ["R1", "R2"], "row": [["G1"], ["G2"]], "hand": ["B1", "B2", "Y1"], "discard": ["Y2"]}


def read(seat=None, rules=SMALL, **table):
    """Read a sound position, with these changes to seat 1 and to the table."""
    return ls.read_position(rules, {"players": [SEAT, SEAT | (seat or {})], "centre": [], "over": False} | table)


def judge(move):
    return ls.judge(RULES, DEAL, move)


def play(**changes):
    return ls.Play(**{"player": 0, "card": "G1", "onto": None} | changes)


def race(**changes):
    return judge(ls.Race(plays=[play(**changes)]))


def score(*counts):
    answer = ls.ask({"op": "score", "counts": [{"centre": 0, "stack": 0} | count for count in counts]})
    raise ls.InvalidInput(answer["error"]["message"].removeprefix("counts: "))


RULE_SETS = [
    (
        lambda: ls.BuildDown(sources=()),
        'sources: name at least one of stack, discard and row, or choose the kind "none".',
    ),
    (
        lambda: ls.BuildDown(step="any"),
        'step = "any" cannot go with "row" among the sources, as the search for a stalemate would explode. '
        'Set sources = ["stack", "discard"].',
    ),
    (lambda: ls.Layout(row=()), "row: give from 1 to 31 entries, the first for two players."),
    (lambda: ls.Layout(row=(3,) * 32), "row: give from 1 to 31 entries, the first for two players."),
    (
        lambda: ls.Rules(building=ls.BuildDown(), layout=ls.Layout(row=(7,))),
        'building: with "row" among the sources a row has at most 6 slots, not 7. '
        'Lower layout.row, or set building.sources = ["stack", "discard"].',
    ),
    (
        lambda: replace(SMALL, layout=ls.Layout(stack=6, row=(2, 3))),
        "layout: a stack of 6 and a row of 3 need more than the deck's 8 cards. "
        "Lower layout.stack or layout.row, or raise deck.ranks.",
    ),
]
ARGUMENTS = [
    (lambda: ls.deal(None, 2), "expected rules of Ligretto, not null. Get one from ligretto_spec.load_rules."),
    (
        lambda: ls.scores(RULES, 7),
        "expected a position of Ligretto, not 7. Get one from ligretto_spec.read_position.",
    ),
    (lambda: ls.scores(RULES, replace(DEAL, players=())), "these rules are for 2 to 12 players, not 0."),
    (
        lambda: ls.legal_moves(
            SMALL, ls.read_sketch(RULES, {"players": [{"stack": ["R1"]}, {"stack": ["G1", "G2", "G3"]}]}), 1
        ),
        "the position holds G3, which the deck of these rules lacks. Pass the rules that it was made under.",
    ),
    (lambda: ls.legal_moves(RULES, DEAL, 2), NO_SEAT_2),
    (lambda: ls.deal(RULES, 2, seed=1.5), "seed: expected a whole number, not 1.5."),
    (
        lambda: ls.deal(RULES, 2, rounds=[[1]]),
        "rounds[0] has 1 score, but there are 2 players. Give one score for each seat in every round.",
    ),
    (lambda: ls.Recycle(player=0, hand=7), "hand: expected a list, not 7."),
    (lambda: ls.Remedy(hands=7), "hands: expected a list, not 7."),
    (lambda: ls.Remedy(hands=[8]), "hands: expected a list, not 8."),
    (lambda: ls.Race(plays=7), "plays: expected a list, not 7."),
    (lambda: judge("flip"), '"flip" is not a move of Ligretto. To read one from JSON, use read_move.'),
    (lambda: judge(ls.Race(plays=["flip"])), 'a race holds only plays, not "flip".'),
    (lambda: race(at=float("nan")), "at: expected a number of milliseconds, not NaN."),
    (lambda: race(at="12"), 'at: expected a number of milliseconds, not "12".'),
    (lambda: race(player=2), NO_SEAT_2),
    (lambda: judge(play(card="G11")), NO_G11),
    (lambda: judge(play(onto="G11@1")), NO_G11),
    (lambda: judge(play(onto="G1@2")), NO_SEAT_2),
    (lambda: judge(ls.Build(player=0, card="G11", slot=0)), NO_G11),
    (lambda: judge(ls.Refill(player=0, slot=0.0)), "slot: expected a whole number, not 0.0."),
    (lambda: ls.winners(RULES, 7), "rounds: expected a list with each round's scores, not 7."),
    (lambda: ls.winners(RULES, [[1, 2], 7]), "rounds[1]: expected a list of whole numbers, not 7."),
    (lambda: ls.winners(RULES, [[1, 2.5]]), "rounds[0]: expected a list of whole numbers, not [1, 2.5]."),
    (
        lambda: ls.winners(RULES, [[1, 2], [3]]),
        "rounds[1] has 1 score, but rounds[0] has 2. Give one score for each seat in every round.",
    ),
    (lambda: ls.winners(RULES, [[1]]), "these rules are for 2 to 12 players, not 1."),
]
POSITIONS = [
    (partial(read, players=[SEAT]), "players: these rules are for 2 to 12 players, not 1."),
    (partial(read, caller=0), "caller: only a finished round has a caller. Set over to true, or leave the caller out."),
    (partial(read, caller=2, over=True), f"caller: {NO_SEAT_2}"),
    (partial(read, centre=[["G1@0"], []]), "centre[1]: the pile has no cards. Leave it out."),
    (partial(read, centre=[["SA@0"]]), "centre[0]: the deck has no SA. It has 1 to 2 in the suits R G B Y."),
    (partial(read, centre=[["G2@0"]]), f"centre[0]: G2@0 cannot start a pile. {NOT_A_RUN}"),
    (partial(read, centre=[["G1@0", "R2@1"]]), f"centre[0]: R2@1 cannot lie on G1. {NOT_A_RUN}"),
    (
        partial(read, {"row": [[], ["G2", "G1"]]}),
        "players[1]: row[1]: G1 cannot lie on G2 under rules with no building.",
    ),
    (
        partial(read, {"row": [["G2", "G1"], []]}, replace(SMALL, building=ls.BuildDown())),
        "players[1]: row[0]: G1 cannot lie on G2 under the rules of building.",
    ),
    (
        partial(read, {"row": [["G1"], ["G2"], []]}),
        "players[1]: the row has 3 slots, but with 2 players it has 2. Write a gap as [].",
    ),
    (partial(read, {"fines": -1}), "players[1]: fines are points lost, so never negative. Write 1."),
    (
        partial(read, {"discard": ["Y3"]}),
        "players[1]: discard[0]: the deck has no Y3. It has 1 to 2 in the suits R G B Y.",
    ),
    (
        partial(read, centre=[["G1@1"]]),
        f"players[1]: G1 is both at row[0][0] and at centre[0][0]. {ONCE}",
    ),
    (
        partial(read, {"hand": ["R2"]}),
        f"players[1]: R2 is both at stack[1] and at hand[0], B1 is missing, B2 is missing, Y1 is missing. {ONCE}",
    ),
    (
        partial(read, {"stack": [], "hand": []}),
        f"players[1]: R1 is missing, R2 is missing, B1 is missing, B2 is missing, and 1 more fault. {ONCE}"
        " To name only some of them, give a sketch.",
    ),
]
COUNTS = [
    (partial(score, {}, {"centre": 35, "stack": 6}), "seat 1 has 41 cards in centre and stack, of 40."),
    (partial(score, {"centre": 1, "tens": 2}, {}), "seat 0 cannot have 2 tens among 1 centre cards."),
    (partial(score, {"out": True}, {"out": True}), "only the caller is out, so at most one seat."),
    (partial(score, {"centre": 1, "tens": 1}, {}), "the centre has too few cards to lie beneath 1 ten."),
]
CASES = RULE_SETS + ARGUMENTS + POSITIONS + COUNTS

test_what_is_malformed_is_refused_with_its_reason = refuses_each(CASES)


def test_a_rule_set_may_go_right_up_to_each_limit():
    assert ls.Layout(row=(3,) * 31).slots(32) == ls.Layout(row=(3,)).slots(32) == 3
    assert ls.deal(replace(SMALL, layout=ls.Layout(stack=5, row=(3,))), 2).players[0].hand == ()
    for building, slots in [(ls.BuildDown(), 6), (ls.BuildDown(step="any", sources=("stack", "discard")), 7)]:
        rules = ls.Rules(building=building, layout=ls.Layout(row=(slots,)))
        assert len(ls.deal(rules, 2).players[0].row) == slots


@pytest.mark.parametrize("at", [None, 12, 12.5])
def test_a_time_may_be_any_finite_number(at):
    assert race(at=at).legal
