"""What is malformed is refused in words that name the place, the fault and the fix. The nearest valid value is not."""

from functools import partial

import ligretto_spec as ls
from ligretto_spec import dice
from tests.spec.errors import refuses_each

RULES = dice.Rules()
DEAL = dice.deal(RULES, 2)
BOARD = {"R": 5, "G": 4, "B": 6, "Y": 6}
SEATS = [{"dice": ["R1"]}, {"dice": ["G1", "G2"]}]


def read(seat=None, board=None, **table):
    """Read a sound position, with these changes to seat 1, the board and the table."""
    players = [SEATS[0], SEATS[1] if seat is None else {"dice": seat}]
    return dice.read_position(RULES, {"players": players, "board": BOARD | (board or {}), "over": False} | table)


def score(*counts):
    answer = ls.ask({"op": "score", "counts": list(counts)}, RULES)
    raise ls.InvalidInput(answer["error"]["message"].removeprefix("counts: "))


CASES = [
    (
        lambda: dice.deal(None, 2),
        "expected rules of Ligretto Dice, not null. Get one from ligretto_spec.dice.load_rules.",
    ),
    (
        lambda: dice.scores(RULES, None),
        "expected a position of Ligretto Dice, not null. Get one from ligretto_spec.dice.read_position.",
    ),
    (
        lambda: dice.judge(RULES, DEAL, None),
        "expected a move of Ligretto Dice, not null. Get one from ligretto_spec.dice.read_move.",
    ),
    (lambda: dice.deal(RULES, 5), "these rules are for 2 to 4 players, not 5."),
    (lambda: dice.deal(RULES, 2, seed=1.5), "seed: expected a whole number, not 1.5."),
    (lambda: dice.Roll(player=0, dice=7), "dice: expected a list, not 7."),
    (
        lambda: dice.Die("R7"),
        '"R7" is not a die. Write its colour, R, G, B or Y, and once it is rolled its number, 1 to 6: "R4".',
    ),
    (partial(read, players=SEATS[:1]), "players: these rules are for 2 to 4 players, not 1."),
    (partial(read, board={"B": 7}), "board.B: a line's last number is from 0 to 6, not 7."),
    (partial(read, board={"B": -1}), "board.B: a line's last number is from 0 to 6, not -1."),
    (
        partial(read, board={"G": 3}),
        "board.G: the line has 3 and the players hold 2, but a colour has 6 dice."
        " To name only some of them, give a sketch.",
    ),
    (
        partial(read, board={"G": 5}),
        "board.G: the line has 5 and the players hold 2, but a colour has 6 dice. Lower the line, or take some away.",
    ),
    (
        partial(read, ["G", "G2"]),
        "players[1]: some dice have a number and some have none. A roll takes them all, so number each.",
    ),
    (partial(read, over=True), "caller: a finished round has a caller. Name the seat that ended it."),
    (partial(read, caller=0), "caller: only a finished round has a caller. Set over to true, or leave the caller out."),
    (partial(read, caller=2, over=True), "caller: there is no seat 2. The seats at this table are 0 to 1."),
    (partial(read, caller=1, over=True), "players: seat 1 ended the round, so it holds no dice, not 2."),
    (
        partial(read, [], {"G": 6}),
        "players: seat 1 holds no dice, and under these rules a last die ends the round. "
        'Make it the caller, give it a die, or set ending = "on-call".',
    ),
    (partial(score, *[{"dice": 0, "out": True}] * 2), "only the caller is out, so at most one seat."),
    (partial(score, {"dice": 8}, {"dice": 9}, {"dice": 8}), "seat 1 holds 9 dice, but each of 3 players draws 8."),
]

test_what_is_malformed_is_refused_with_its_reason = refuses_each(CASES)
