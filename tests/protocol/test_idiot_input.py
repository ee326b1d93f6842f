"""Bad input gets a clear error, and good input in any spelling reads as one value."""

import pickle
import re
from dataclasses import dataclass
from random import Random
from typing import Literal

import pytest

import ligretto_spec as ls
from ligretto_spec import idiot
from ligretto_spec.support.idiot.view import VIEW

RULES = idiot.Rules()
DEAL = idiot.deal(RULES, 2, 7)
BLIND = {"hand": [], "up": [], "down": ["S3"]}
OUT = {"hand": [], "up": [], "down": []}
RACE = {"follow_up": "race"}


def refuses(words):
    return pytest.raises(idiot.InvalidInput, match=re.escape(words))


@pytest.mark.parametrize(
    ("options", "sketch", "words"),
    [
        ({}, {"players": [{}] * 6}, "players: these rules are for 2 to 5 players, not 6"),
        ({}, {"players": [{"hand": ["S7"]}], "pile": ["7s"]}, "S7 is there twice: in players[0].hand and in pile"),
        ({}, {"players": [{}, {"down": ["G4"]}]}, 'players[1]: down[0]: the pack has no "G4"'),
        ({}, {"pile": ["S4", "S15"]}, 'pile[1]: "S15" is not a card'),
        ({}, {"players": [{"up": ["S3", "S4", "S6", "S7"]}]}, "players[0]: up: at most three"),
        ({}, {"players": [{"down": ["S3", "-", "-", "-"]}]}, "players[0]: down: expected three slots, not 4"),
        ({}, {"players": [{"hand": ["S3"]}], "stock": ["S4"]}, "must have three while there is a stock"),
        ({}, {"pile": ["S10"]}, "pile: with S10 on top it is due to burn"),
        ({}, {"pile": ["S7", "H7", "D7", "C7"]}, "due to burn"),
        ({}, {"players": [OUT, OUT]}, "no seat has cards"),
        ({}, {"players": [OUT, {}, {}], "out": []}, "out: expected the seats with no cards, [0]"),
        ({}, {"players": [OUT, {}, {}], "out": [0, 0]}, "out: expected the seats with no cards, [0]"),
        ({}, {"over": True}, "over: it must be false"),
        ({}, {"players": [OUT], "over": False}, "over: it must be true"),
        ({}, {"players": [OUT], "turn": 1}, "turn must be null"),
        ({}, {"turn": None}, "name the seat that is to move"),
        ({}, {"turn": -1}, "turn: there is no seat -1"),
        ({}, {"players": [OUT, {}, {}], "turn": 0}, "turn: seat 0 is out"),
        ({}, {"phase": "swap"}, "phase: these rules have no swap"),
        ({"swap": "before-play"}, {"phase": "swap", "players": [{"up": []}]}, "three face up"),
        ({}, {"phase": "series", "players": [{"hand": ["S4"]}], "pile": ["S3"]}, "these rules have no series"),
        (
            {"series": "consecutive"},
            {"phase": "series"},
            "no card in the hand of seat 0 continues a series on an empty pile",
        ),
        ({}, {"phase": "follow", "players": [BLIND]}, "a follow-up needs a pile"),
        ({}, {"phase": "follow", "pile": ["S4"]}, "seat 0 with face-down cards and no others"),
        (RACE, {"phase": "follow", "players": [BLIND], "pile": ["S4"]}, 'needs follow_up = "in-turn"'),
        ({}, {"chaser": 0, "players": [BLIND], "pile": ["S4"]}, 'chaser: this needs follow_up = "race"'),
        (RACE, {"chaser": 0, "turn": 2, "players": [BLIND], "pile": ["S4"]}, "the turn at the next player"),
        (RACE, {"chaser": -1}, "chaser: there is no seat -1"),
        ({}, {"phase": "thinking"}, "phase: expected 'play'"),
    ],
)
def test_an_invalid_position_is_named(options, sketch, words):
    with refuses(words):
        idiot.read_sketch(idiot.load_rules(options), sketch)


def test_a_position_needs_all_its_cards():
    data = idiot.to_json(DEAL)
    with refuses(f"lacks 1 card of the 52: {data['stock'][0]}."):
        idiot.read_position(RULES, {**data, "stock": data["stock"][1:]})


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"do": "flip", "player": 0}, "not a move of Idiot"),
        ({"do": "play", "player": 0}, "cards: this key is missing"),
        ({"do": "play", "player": 0, "cards": ["S4", "R4"]}, 'cards[1]: the pack has no "R4"'),
        ({"do": "pick-up", "player": 0, "card": "S0"}, 'card: "S0" is not a card'),
        ({"do": "blind", "player": 0, "slot": 3}, "slot: there is no slot 3"),
        ({"do": "follow", "player": 0, "slot": -1}, "slot: there is no slot -1"),
        ({"do": "pass", "player": 2}, "there is no seat 2"),
    ],
)
def test_a_malformed_move_is_an_error_even_after_the_end(move, words):
    error = ls.ask({"op": "play", "rules": "idiot", "sketch": {"out": [0]}, "moves": [move]})["error"]
    assert error["code"] == "bad-request"
    assert words in error["message"]


def test_a_lone_card_is_not_read_as_its_letters():
    with refuses("Put a lone card in a tuple"):
        idiot.Play(player=0, cards="S4")


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ({"lower": ["2"]}, 'effects: the rank "2" is in both reset and lower'),
        ({"burn": [8, "8"]}, 'the rank "8" is twice in burn'),
        ({"burn": ["11"]}, '"11" is not one of its values'),
    ],
)
def test_a_rank_has_one_effect_at_most(effects, words):
    with refuses(words):
        idiot.load_rules({"effects": effects})


def test_the_order_of_ranks_in_a_list_means_nothing():
    assert idiot.load_rules({"effects": {"burn": ["a", 10]}}) == RULES.replace(effects=idiot.Effects(burn=("10", "A")))


OTHER = ls.load_rules()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: idiot.load_rules("nerts"), "these are rules of Ligretto, not of Idiot"),
        (lambda: ls.load_rules("shithead"), "Use ligretto_spec.idiot.load_rules"),
        (lambda: idiot.deal(OTHER, 2), 'expected rules of Idiot, not a rule set of the game "ligretto"'),
        (lambda: idiot.deal(RULES, 2, "7"), "seed: expected a whole number"),
        (lambda: idiot.read_sketch(OTHER, {}), "expected rules of Idiot"),
        (lambda: idiot.read_position(OTHER, idiot.to_json(DEAL)), "expected rules of Idiot"),
        (lambda: idiot.read_move(OTHER, {"do": "pass", "player": 0}), "expected rules of Idiot"),
        (lambda: idiot.legal_moves("idiot", DEAL, 0), "Get one from ligretto_spec.idiot.load_rules"),
        (lambda: idiot.winners(RULES, ls.deal(OTHER, 2)), "expected a position of Idiot"),
        (lambda: idiot.idiot(RULES, idiot.to_json(DEAL)), "Get one from ligretto_spec.idiot.read_position"),
        (lambda: idiot.judge(RULES, DEAL, ls.Flip(player=0)), 'not a Flip of the game "ligretto"'),
        (lambda: idiot.shuffled(RULES, DEAL, ls.Flip(player=0), Random(0)), "expected a move of Idiot"),
    ],
)
def test_another_games_value_is_named(call, words):
    with refuses(words):
        call()


def test_equal_tables_are_equal_values():
    one = {"players": [{"hand": ["SA", "H2"], "up": ["D9", "S9"], "down": ["-", "C4"]}], "burnt": ["...", "SK", "S3"]}
    other = {"players": [{"hand": ["2h", "S1"], "up": ["S9", "D9"], "down": [None, "c4"]}], "burnt": ["S3", "SK"]}
    position = idiot.read_sketch(RULES, one)
    assert {position} == {idiot.read_sketch(RULES, other), pickle.loads(pickle.dumps(position))}
    assert idiot.to_json(position)["players"][0] == {
        "hand": ["H2", "SA"],
        "up": ["S9", "D9"],
        "down": [None, "C4", None],
    }


def test_a_finished_position_reads_back_from_what_toml_can_hold():
    position = idiot.read_sketch(RULES, {"out": [0]})
    data = {key: value for key, value in idiot.to_json(position).items() if value is not None}
    data["players"][0]["down"] = ["-"] * 3
    assert idiot.read_position(RULES, data) == position


@pytest.mark.parametrize(
    ("sketch", "sizes"),
    [
        ({}, (34, 0, 0)),
        ({"turn": 2}, (25, 0, 0)),
        ({"stock": ["S3"]}, (1, 0, 33)),
        ({"pile": ["...", "S3"]}, (0, 34, 0)),
        ({"players": [{"hand": ["S3"]}]}, (0, 0, 36)),
        ({"players": [{"hand": ["...", "S3"], "down": ["..."]}]}, (36, 0, 0)),
    ],
)
def test_a_sketch_puts_the_other_cards_where_they_can_go(sketch, sizes):
    position = idiot.read_sketch(RULES, sketch)
    assert (len(position.stock), len(position.pile), len(position.burnt)) == sizes


def test_apply_raises_a_refusal_with_its_ruling():
    with pytest.raises(idiot.IllegalMove, match="another player's turn") as raised:
        idiot.apply(RULES, DEAL, idiot.Chance(player=1 - DEAL.turn))
    assert raised.value.ruling.position == DEAL


@dataclass(frozen=True, kw_only=True)
class ChanceAtWill(idiot.Chancing):
    kind: Literal["acme.at-will"] = "acme.at-will"

    def allows(self, *, stuck):
        return True


def test_a_users_own_kind_plugs_in():
    rules = idiot.load_rules({"chance": "acme.at-will"}, kinds=[ChanceAtWill])
    move = idiot.shuffled(rules, DEAL, idiot.Chance(player=DEAL.turn), Random(0))
    assert move in idiot.legal_moves(rules, DEAL, DEAL.turn)
    assert idiot.apply(rules, DEAL, move).stock == DEAL.stock[:-1]


def test_the_view_shows_equal_top_cards_and_hides_face_down_ones():
    position = idiot.read_sketch(RULES, {"players": [BLIND], "pile": ["S7", "S2", "H7", "D7"], "phase": "follow"})
    table, seat, _ = VIEW.scene(RULES, position).areas
    assert [pile.shown for pile in table.piles] == [set(), {2, 3}, set()]
    assert (seat.note, [pile.shown for pile in seat.piles if pile.cards]) == ("may follow up", [set()])
