"""What is malformed is refused in words that name the place, the fault and the fix. The nearest valid value is not."""

from functools import partial

import ligretto_spec as ls
from ligretto_spec import stress
from tests.spec.errors import refuses_each

RULES = stress.Rules()
DEAL = stress.deal(RULES)
ONCE = "Each of the 52 cards appears exactly once."
A_SKETCH = " To name only some of them, give a sketch."
TWO_PILES = "centre: there are two piles, seat 0's and then seat 1's, and each has a card."
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SPADES, HEARTS, DIAMONDS, CLUBS = ([suit + rank for rank in RANKS] for suit in "SHDC")
SEATS = [{"hand": suit[4:], "row": [[card] for card in suit[:4]]} for suit in (SPADES, HEARTS)]
OUT = {"hand": [], "row": [[]] * 4}


def read(seat=None, **table):
    """Read a sound position, with these changes to seat 1 and to the table."""
    players = [SEATS[0], SEATS[1] | (seat or {})]
    return stress.read_position(RULES, {"players": players, "centre": [DIAMONDS, CLUBS], "over": False} | table)


def score(*counts):
    answer = ls.ask({"op": "score", "counts": [{"cards": count} for count in counts]}, RULES)
    if "error" in answer:
        raise ls.InvalidInput(answer["error"]["message"].removeprefix("counts: "))
    return answer["scores"]


CASES = [
    (lambda: stress.deal(None), "expected rules of Stress, not null. Get one from ligretto_spec.stress.load_rules."),
    (
        lambda: stress.scores(RULES, None),
        "expected a position of Stress, not null. Get one from ligretto_spec.stress.read_position.",
    ),
    (
        lambda: stress.judge(RULES, DEAL, None),
        "expected a move of Stress, not null. Get one from ligretto_spec.stress.read_move.",
    ),
    (lambda: stress.deal(RULES, 3), "these rules are for 2 players, not 3."),
    (lambda: stress.deal(RULES, seed=1.5), "seed: expected a whole number, not 1.5."),
    (
        lambda: stress.judge(RULES, DEAL, stress.Merge(player=0, card="SA", slot=0.0)),
        "slot: expected a whole number, not 0.0.",
    ),
    (lambda: stress.Call(player=0, hand=7), "hand: expected a list, not 7."),
    (lambda: stress.Remedy(hands=7), "hands: expected a list, not 7."),
    (lambda: stress.Remedy(hands=[8]), "hands: expected a list, not 8."),
    (
        lambda: stress.Play(player=0, card="G4", onto="SA"),
        'the pack has no G4. Its suits are S, H, D and C: "SA", "H10", "DK".',
    ),
    (partial(read, players=SEATS[:1]), "players: these rules are for 2 players, not 1."),
    (partial(read, centre=[DIAMONDS + CLUBS]), TWO_PILES),
    (partial(read, centre=[DIAMONDS + CLUBS, []]), TWO_PILES),
    (partial(read, {"row": [["HA"]]}), "players[1]: the row has 1 slot, not 4. Write a gap as []."),
    (
        partial(read, {"row": [["HA"], [], ["H3"], ["H4"]]}),
        "players[1]: row[1]: gaps fill at once while there is a hand. Move its top card here.",
    ),
    (
        partial(read, {"hand": [], "row": [[], ["HA", "H2"], ["H3"], ["H4"]]}),
        "players[1]: row[1]: H2 cannot share a slot with HA. A slot holds one rank.",
    ),
    (
        partial(read, {"hand": [*HEARTS[4:], "H2"]}),
        f"H2 is both at players[1].hand[9] and at players[1].row[1][0]. {ONCE}",
    ),
    (
        partial(read, {"hand": [*HEARTS[4:-1], "C2"]}),
        f"C2 is both at centre[1][1] and at players[1].hand[8], HK is missing. {ONCE}",
    ),
    (
        partial(read, {"hand": [*HEARTS[4:], "G4"]}),
        f"the pack has no G4, which is at players[1].hand[9]. {ONCE}",
    ),
    (
        partial(read, centre=[DIAMONDS[4:], CLUBS]),
        f"DA is missing, D2 is missing, D3 is missing, D4 is missing. {ONCE}{A_SKETCH}",
    ),
    (
        partial(read, centre=[DIAMONDS[5:], CLUBS]),
        f"DA is missing, D2 is missing, D3 is missing, D4 is missing, and 1 more. {ONCE}{A_SKETCH}",
    ),
    (
        partial(read, over=True),
        "over: the round is over exactly when a player has no cards. They have 13 and 13, so set it to false.",
    ),
    (
        partial(read, OUT, centre=[DIAMONDS, CLUBS + HEARTS]),
        "over: the round is over exactly when a player has no cards. They have 13 and 0, so set it to true.",
    ),
    (
        partial(read, players=[OUT, OUT], centre=[DIAMONDS + SPADES, CLUBS + HEARTS], over=True),
        "players: neither player has a card, but the round ends when the first is out. Give one a card.",
    ),
    (partial(score, 25, 26), "the players have 51 cards, but 2 of the 52 always lie in the centre."),
]

test_what_is_malformed_is_refused_with_its_reason = refuses_each(CASES)


def test_one_player_may_hold_all_but_the_two_centre_cards():
    assert score(0, 50) == [1, 0]
