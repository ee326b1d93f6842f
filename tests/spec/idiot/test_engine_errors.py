"""What is malformed is refused in words that name the place, the fault and the fix. The nearest valid value is not."""

from functools import partial

from ligretto_spec import idiot
from tests.spec.errors import refuses_each

RULES = idiot.Rules()
DEAL = idiot.deal(RULES, 2)
NO_SEAT_2 = "there is no seat 2. The seats at this table are 0 to 1."
BURNT = "Cards that have left the game go in burnt; a sketch need name only those that matter."
ONE_EFFECT = "A rank has one effect at most: remove one."
NO_SERIES = "Leave the phase out, or change the pile or the hand."
THREE_EACH = "phase: during the swaps every seat has three cards in hand and three face up."
OVER = "the game is over, so turn must be null, with no phase and no chaser."

PACK = [suit + rank for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "SHDC"]
SEATS = [
    {"hand": [f"{suit}3", f"{suit}4", f"{suit}6"], "up": [f"{suit}7", f"{suit}8", f"{suit}9"], "down": down}
    for suit, down in (("S", ["SJ", "SQ", "SK"]), ("H", ["HJ", "HQ", "HK"]))
]
BLIND = {"hand": [], "up": []}
OUT = {**BLIND, "down": [None] * 3}
ENDED = {"out": [1], "over": True, "turn": None}


def read(seat=None, rules=None, *, missing=0, **table):
    """Read a sound position, with these changes to seat 1 and to the table. The other cards are burnt."""
    players = [SEATS[0], SEATS[1] | (seat or {})]
    table = {"players": players, "stock": [], "pile": [], "turn": 0, "out": [], "over": False} | table
    piles = [table["stock"], table["pile"], *(pile for player in table["players"] for pile in player.values())]
    burnt = [card for card in PACK if not any(card in pile for pile in piles)]
    return idiot.read_position(idiot.load_rules(rules or {}), {"burnt": burnt[missing:]} | table)


ARGUMENTS = [
    (lambda: idiot.deal(None, 2), "expected rules of Idiot, not null. Get one from ligretto_spec.idiot.load_rules."),
    (
        lambda: idiot.winners(RULES, None),
        "expected a position of Idiot, not null. Get one from ligretto_spec.idiot.read_position.",
    ),
    (
        lambda: idiot.judge(RULES, DEAL, None),
        "expected a move of Idiot, not null. Get one from ligretto_spec.idiot.read_move.",
    ),
    (lambda: idiot.deal(RULES, 2, seed=1.5), "seed: expected a whole number, not 1.5."),
    (lambda: idiot.Play(player=0, cards="S3"), 'expected several cards, not "S3". Put a lone card in a tuple.'),
    (lambda: idiot.Play(player=0, cards=7), "cards: expected a list, not 7."),
    (lambda: idiot.Blind(player=0, slot=3), "there is no slot 3. The face-down slots are 0 to 2."),
    (lambda: idiot.Follow(player=0, slot=-1), "there is no slot -1. The face-down slots are 0 to 2."),
    (lambda: idiot.Effects(skip=("8", "8")), f'the rank "8" is twice in skip. {ONE_EFFECT}'),
    (lambda: idiot.Effects(skip=("2",)), f'the rank "2" is in both reset and skip. {ONE_EFFECT}'),
]
CARDS = [
    (partial(read, players=SEATS[:1]), "players: these rules are for 2 to 5 players, not 1."),
    (partial(read, {"up": ["S3"]}), "S3 is there twice: in players[0].hand and in players[1].up. Keep one."),
    (partial(read, stock=["HJ"]), "HJ is there twice: in players[1].down and in stock. Keep one."),
    (partial(read, pile=["D3"], burnt=["D3"]), "D3 is there twice: in pile and in burnt. Keep one."),
    (partial(read, missing=1), f"the table lacks 1 card of the 52: S2. {BURNT}"),
    (partial(read, missing=6), f"the table lacks 6 cards of the 52: S2, H2, D2, C2, D3, C3. {BURNT}"),
    (partial(read, missing=7), f"the table lacks 7 cards of the 52: S2, H2, D2, C2, D3, C3 and 1 more. {BURNT}"),
    (partial(read, {"down": ["HJ"]}), "players[1]: down: expected three slots, not 1. A used slot is null."),
    (partial(read, {"up": ["H7", "H8", "H9", "HA"]}), "players[1]: up: at most three cards lie face up, not 4."),
    (
        partial(read, {"hand": ["H3", "H4"]}, stock=["DA"]),
        "players[1]: hand: it has 2 cards, but must have three while there is a stock.",
    ),
    (partial(read, pile=["D3", "D10"]), "pile: with D10 on top it is due to burn. Move its cards to burnt."),
]
TURNS = [
    (partial(read, players=[OUT, OUT]), "players: no seat has cards. The Idiot keeps theirs."),
    (partial(read, OUT, out=[0]), "out: expected the seats with no cards, [1] in some order, not [0]."),
    (partial(read, OUT, out=[1]), "over: it must be true with cards at 1 seat."),
    (partial(read, over=True), "over: it must be false with cards at 2 seats."),
    (partial(read, OUT, **ENDED | {"turn": 0}), OVER),
    (partial(read, OUT, **ENDED, phase="swap"), OVER),
    (partial(read, OUT, **ENDED, chaser=0), OVER),
    (partial(read, turn=None), "turn: the game is not over, so name the seat that is to move."),
    (partial(read, turn=2), f"turn: {NO_SEAT_2}"),
    (partial(read, players=[OUT, *SEATS], out=[0]), "turn: seat 0 is out. Name a seat that has cards."),
]
PHASES = [
    (partial(read, phase="swap"), 'phase: these rules have no swap. Leave the phase out, or set swap = "before-play".'),
    (partial(read, {"hand": ["H3"]}, "idiot-swap", phase="swap"), THREE_EACH),
    (partial(read, {"up": ["H7"]}, "idiot-swap", phase="swap"), THREE_EACH),
    (
        partial(read, phase="series", pile=["D3"]),
        'phase: these rules have no series. Leave the phase out, or set series = "consecutive".',
    ),
    (
        partial(read, {}, "idiot-series", phase="series", pile=["D7"]),
        f"phase: no card in the hand of seat 0 continues a series on D7. {NO_SERIES}",
    ),
    (
        partial(read, {}, "idiot-series", phase="series"),
        f"phase: no card in the hand of seat 0 continues a series on an empty pile. {NO_SERIES}",
    ),
    (
        partial(read, BLIND, phase="follow", turn=1),
        "phase: a follow-up needs a pile, and seat 1 with face-down cards and no others.",
    ),
    (
        partial(read, BLIND, phase="follow", pile=["D3"]),
        "phase: a follow-up needs a pile, and seat 0 with face-down cards and no others.",
    ),
    (
        partial(read, BLIND, {"follow_up": "race"}, phase="follow", turn=1, pile=["D3"]),
        'phase: this needs follow_up = "in-turn", and no chaser.',
    ),
    (partial(read, chaser=2), f"chaser: {NO_SEAT_2}"),
    (
        partial(read, BLIND, chaser=1, pile=["D3"]),
        'chaser: this needs follow_up = "race", phase "play", and the turn at the next player.',
    ),
]
CASES = ARGUMENTS + CARDS + TURNS + PHASES

test_what_is_malformed_is_refused_with_its_reason = refuses_each(CASES)
