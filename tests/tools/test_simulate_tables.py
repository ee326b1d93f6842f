"""The tables and default players, against their wording."""

import io
import json
from collections import Counter
from dataclasses import replace
from importlib import import_module
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec import idiot
from ligretto_spec.protocol import registry
from ligretto_spec.spec.ligretto.position import with_hand
from ligretto_spec.support.ligretto.simulation import SIMULATION
from ligretto_spec.tools.simulate.round import seed_of

SMALL = {"deck": {"ranks": 6}, "layout": {"stack": 6, "row": [2]}}
CRAMPED = {"deck": {"ranks": 5}, "layout": {"stack": 9, "row": [1]}}


def recorded(rules, **arguments):
    file = io.StringIO()
    return ls.simulate(rules, record=file, **arguments), json.loads(file.getvalue())


class Forgetful(ls.Bot):
    """Flips past half of its plays, which is how a flip can leave the table stuck."""

    def choose(self, sight, moves, chance):
        rest = [move for move in moves if not isinstance(move, ls.Play | ls.Build)]
        return super().choose(sight, rest if rest and chance.random() < 0.5 else moves, chance)


def worded(player, moves, chance, forgetful):
    rest = [move for move in moves if not isinstance(move, ls.Play | ls.Build)]
    if forgetful and rest and chance.random() < 0.5:
        moves = rest
    for kind in (ls.Call, ls.Play, ls.Refill, ls.Build, ls.Flip, ls.Recycle):
        if those := [move for move in moves if isinstance(move, kind)]:
            assert kind is not ls.Build or all(move.card in player.stack + player.discard for move in those)
            return chance.choice(those)
    return None


def literal_round(rules, players, key, forgetful):
    """The simple table word for word, asking `is_stuck` at every step, on the draws that `simulate` uses."""
    position = ls.deal(rules, players, seed_of(key, "deal"))
    lots, shuffles = Random(seed_of(key, "table")), Random(seed_of(key, "shuffles"))
    own = [Random(seed_of(key, "seat", seat)) for seat in range(players)]
    made, dead = [], False
    while not position.over:
        if ls.is_stuck(rules, position):
            move = ls.Remedy()
        else:
            seat = lots.randrange(players)
            move = worded(position.players[seat], ls.legal_moves(rules, position, seat), own[seat], forgetful)
        if move:
            made.append(ls.shuffled(rules, position, move, shuffles))
            ruling = ls.judge(rules, position, made[-1])
            position, dead = ruling.position, "stalemate.dead" in ruling.steps
    return made, position, dead


RULE_SETS = {
    "default": {},
    "end-round": {"stalemate": "end-round", "refill": "by-move", "ending": "on-empty"},
    "shuffle-top-up": {"recycle": "shuffle", "flip": {"short": "top-up"}},
    "and-flip": {"recycle": {"and_flip": True}, "flip": {"shows": "first"}, "stalemate": "flip-singles"},
    "rotate-stack": {"stalemate": "rotate-stack", "stack_play": "no-ones"},
    "building": {"extends": "ligretto-expert", "refill": "by-move", "stalemate": "rotate-hand"},
}


def check_against_the_literal_loop(rules, players, rounds, forgetful):
    found, record = recorded(rules, players=players, rounds=rounds, seed=5, bots=[Forgetful()] * players * forgetful)
    literal = [literal_round(rules, players, f"5/{number}/0", forgetful) for number in range(rounds)]
    assert [each["moves"] for each in record["rounds"]] == [[*map(ls.to_json, made)] for made, _, _ in literal]
    ends = [(last.caller, ls.scores(rules, last)) for _, last, _ in literal]
    assert found.stalemate == sum(any(move.do == "stalemate" for move in made) for made, _, _ in literal) / rounds
    assert found.dead == sum(dead for _, _, dead in literal) / rounds
    assert found.caller_loses == sum(seat is not None and each[seat] < max(each) for seat, each in ends) / rounds
    assert found.mean_moves == sum(len(made) for made, _, _ in literal) / rounds
    assert found.mean_scores[1] == sum(each[1] for _, each in ends) / rounds
    assert found.round_wins[1] == sum(each[1] == max(each) for _, each in ends) / rounds
    assert found.scores == Counter(score for _, each in ends for score in each)
    assert found.cut_off == found.mean_races == found.mean_late == found.mean_misplays == 0
    return found


@pytest.mark.parametrize("forgetful", [False, True])
@pytest.mark.parametrize("name", RULE_SETS)
def test_the_simple_table_makes_the_moves_of_its_literal_wording(name, forgetful):
    assert check_against_the_literal_loop(ls.load_rules(RULE_SETS[name] | CRAMPED), 2, 8, forgetful).stalemate > 0


@pytest.mark.verify
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("forgetful", [False, True])
@pytest.mark.parametrize("name", RULE_SETS)
def test_the_simple_table_makes_those_moves_at_full_size(name, forgetful, players):
    check_against_the_literal_loop(ls.load_rules(RULE_SETS[name]), players, 40, forgetful)


@pytest.mark.parametrize(
    ("rules", "hand", "discard", "move"),
    [
        ({}, ["G7", "G8"], ["R1"], ls.Flip(player=0)),
        (
            {"recycle": "shuffle", "flip": {"shows": "first", "short": "top-up"}},
            [],
            ["R1", "G6", "G7", "G8"],
            ls.Recycle(player=0, hand=["G6", "R1", "G7", "G8"]),
        ),
    ],
)
def test_a_flip_or_recycle_that_leaves_the_table_stuck_is_not_taken_for_harmless(rules, hand, discard, move):
    rules = ls.load_rules(rules)
    idle = ls.Player(stack=(ls.Card("B9"),), row=((ls.Card("B8"),),), hand=(), discard=())
    player = with_hand(idle, tuple(map(ls.Card, hand)), tuple(map(ls.Card, discard)))
    before = ls.Position(players=(player, idle), centre=())
    assert not ls.is_stuck(rules, before)
    assert ls.is_stuck(rules, ls.apply(rules, before, move))
    assert not SIMULATION.is_harmless(rules, before, move)


def test_the_caller_loses_only_when_strictly_below_the_top_and_of_all_rounds():
    def share(scoring):
        return ls.simulate({**CRAMPED, "stalemate": "end-round", "scoring": scoring}, players=2, rounds=20)

    assert share({"centre": 0, "stack": 0}).caller_loses == 0
    found = share({"centre": 0, "stack": 0, "out": -1})
    assert 0 < found.stalemate < 1
    assert found.caller_loses == pytest.approx(1 - found.stalemate)
    assert 0 < found.dead < found.stalemate


def test_the_default_bot_takes_its_moves_in_the_documented_order():
    rules = ls.load_rules("nerts")
    seat = {"stack": ["S2", "H8"], "row": [["S9"], ["C9"], ["D10"], ["SK"]]}
    sight = ls.view(rules, ls.read_sketch(rules, {"players": [seat, {}]}), 0)
    order = [
        ls.Call(player=0),
        ls.Play(player=0, card="SA", onto=None),
        ls.Refill(player=0, slot=0),
        ls.Build(player=0, card="H8", slot=0),
        ls.Flip(player=0),
    ]
    row_to_row = ls.Build(player=0, card="C9", slot=2)
    for start, move in enumerate(order):
        assert ls.Bot().choose(sight, [row_to_row, *reversed(order[start:])], Random(0)) == move
    assert ls.Bot().choose(sight, [row_to_row], Random(0)) is None


def test_row_to_row_builds_are_made_only_where_the_table_would_be_stuck_without_them():
    rules = ls.load_rules({"extends": "dutch-blitz", "deck": {"ranks": 7}, "layout": {"stack": 8, "row": [3]}})
    without = rules.replace(building=replace(rules.building, sources=("stack", "discard")))
    found, record = recorded(rules, players=2, rounds=20, limit=1000)
    builds = 0
    for each in record["rounds"]:
        position = ls.read_position(rules, each["position"])
        for move in (ls.read_move(rules, data) for data in each["moves"]):
            from_row = move.do == "build" and any(move.card in pile for pile in position.players[move.player].row)
            assert (from_row or move.do == "stalemate") == ls.is_stuck(without, position)
            builds += from_row
            position = ls.apply(rules, position, move)
    assert builds > 0
    assert found.cut_off == 0


TIMED = {"players": 4, "rounds": 12, "reaction": 100}


def test_races_and_late_cards_happen_at_the_timed_table_and_are_counted():
    found, record = recorded(SMALL, **TIMED)
    rulings = [ruling for each in ls.replay(record).rulings for ruling in each]
    cards = [card for ruling in rulings for card in ruling.plays or [ruling]]
    assert found.table == "timed"
    assert found.mean_races == sum(bool(ruling.plays) for ruling in rulings) / 12 > 0
    assert found.mean_late == sum(not card.legal for card in cards) / 12 > found.mean_races
    assert {card.code for card in cards} <= {None, "too-late", "round-over"}
    assert found.mean_misplays == 0


@pytest.mark.parametrize("collision", ["first-to-reach", "both-back", {"reroute": True}])
def test_the_collision_policy_matters_at_the_timed_table_alone(collision):
    rules = SMALL | {"collision": collision}
    assert any(ls.simulate(rules, against=SMALL, **TIMED | {"rounds": 6}).difference.mean_scores)
    assert not any(ls.simulate(rules, against=SMALL, rounds=2).difference.mean_scores)


def test_a_fine_costs_the_careless_seat_its_points_for_each_misplay_and_nobody_else_anything():
    fined, mild = SMALL | {"misplay": {"kind": "fine", "points": 3}}, SMALL | {"misplay": "take-back"}
    found = ls.simulate(fined, against=mild, players=2, rounds=8, errors=[0.3, 0])
    assert found.mean_misplays > 0
    assert found.difference.mean_scores == (-3 * found.mean_misplays, 0)
    assert ls.simulate(SMALL, against=mild, players=2, rounds=8, errors=[0.3, 0]).difference.mean_scores[0] != 0


def test_a_seat_moves_as_often_as_its_reaction_time_allows():
    _, record = recorded("ligretto", players=2, rounds=4, reaction=[200, 600])
    made = Counter(move.get("player") for each in record["rounds"] for move in each["moves"])
    assert made[0] / made[1] == pytest.approx(3, rel=0.15)


def test_idiots_default_bot_lays_whole_ranks_and_plays_rather_than_take_the_pile():
    rules = idiot.load_rules("shithead")
    position = idiot.read_sketch(rules, {"players": [{"hand": ["S7", "H7", "DK"]}], "pile": ["C4"]})
    sight, moves = idiot.view(rules, position, 0), idiot.legal_moves(rules, position, 0)
    assert idiot.PickUp(player=0) in moves
    chosen = {frozenset(idiot.Bot().choose(sight, moves, Random(seed)).cards) for seed in range(20)}
    assert chosen == {frozenset({"S7", "H7"}), frozenset({"DK"})}


def test_a_game_of_idiot_scores_the_players_left_behind():
    found, record = recorded("idiot", players=3, rounds=1)
    assert sorted(found.mean_scores) == [0, 1, 2]
    assert found.mean_scores[ls.replay(record).winners[0]] == 2


@pytest.mark.parametrize("preset", ["nerts", *(registry.game_named(name).preset for name in registry.GAMES)])
def test_a_seat_with_no_bot_plays_as_the_game_s_bot_does(preset):
    bot = import_module(registry.game_of(registry.preset(preset)).module).Bot()
    assert recorded(preset, players=2, rounds=3) == recorded(preset, players=2, rounds=3, bots=[bot, bot])
