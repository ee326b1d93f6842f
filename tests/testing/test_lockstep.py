"""`lockstep`, `assert_same` and possible positions, on engines that share no code with the oracle."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import ligretto_spec as ls
from ligretto_spec import testing
from ligretto_spec.protocol import registry
from tests.engines.dice.naive import Naive as NaiveDice
from tests.engines.idiot.naive import Naive as NaiveIdiot
from tests.engines.ligretto.naive.engine import Naive
from tests.engines.stress.naive import Naive as NaiveStress

RULES = ls.Rules()
DEAL = ls.deal(RULES, players=2, seed=1)
FLIP = ls.Flip(player=0)


def stepper(program):
    def step(engine, move):
        engine["position"] = program({"op": "play", "position": engine["position"], "moves": [move]})["position"]
        return engine["position"]

    return step


def run(rules, step, examples=100, **keywords):
    machine = testing.lockstep(rules, lambda position: {"position": position}, step, **keywords)
    run_state_machine_as_test(machine, settings=settings(machine.TestCase.settings, max_examples=examples))


@pytest.mark.parametrize(
    ("game", "engine"), [("ligretto", Naive), ("idiot", NaiveIdiot), ("dice", NaiveDice), ("stress", NaiveStress)]
)
def test_a_right_engine_passes(game, engine):
    step, kinds = stepper(engine()), set()
    run(registry.default_rules(game), lambda engine, move: kinds.add(move["do"]) or step(engine, move), examples=6)
    assert "play" in kinds


def test_a_bug_is_one_drawn_move_with_its_rule():
    step = stepper(Naive({"flip": {"count": 2}}))
    with pytest.raises(AssertionError, match=r"FAIL  hand\.flip") as failure:
        run(RULES, step)
    assert str(failure.value).count("  move ") == 1
    assert "seat 0 flips" in str(failure.value)


def test_a_wrong_card_in_a_race_is_shown_alone():
    class TakesAnyColour(Naive):
        def why_not_play(self, s, m):
            code = super().why_not_play(s, m)
            return None if code == "wrong-colour" else code

    right, wrong, raced = stepper(Naive()), stepper(TakesAnyColour()), []

    def wrong_from_the_first_race(engine, move):
        raced.extend(move.get("plays", ()))
        return (wrong if move["do"] == "race" or any(move["card"] == each["card"] for each in raced) else right)(
            engine, move
        )

    with pytest.raises(AssertionError, match=r"FAIL  centre\.same-colour"):
        run(RULES, wrong_from_the_first_race, moves=["play", "race"])


def test_a_fault_in_hidden_state_is_said_to_be_one():
    right = stepper(Naive())

    def flips_once(engine, move):
        if engine.get("has flipped"):
            return engine["position"]
        engine["has flipped"] = True
        return right(engine, move)

    with pytest.raises(AssertionError, match=r"turns on the .* before it"):
        run(RULES, flips_once, moves=["flip"])


def test_an_exception_is_drawn_with_its_move():
    with pytest.raises(AssertionError, match=r"(?s)FAIL.*the engine raised KeyError"):
        run(RULES, lambda engine, move: engine["missing"])


def test_an_unknown_kind_of_move_is_bad_input():
    with pytest.raises(ls.InvalidInput, match="flip"):
        testing.lockstep(RULES, dict, dict.get, moves=["flop"])


def test_assert_same_takes_a_position_or_its_json():
    after = Naive()({"op": "play", "position": ls.to_json(DEAL), "moves": [ls.to_json(FLIP)]})["position"]
    testing.assert_same(RULES, DEAL, FLIP, after)
    testing.assert_same(RULES, DEAL, FLIP, ls.read_position(RULES, after))
    for unchanged in (DEAL, ls.to_json(DEAL)):
        with pytest.raises(AssertionError, match=r"(?s)FAIL  hand\.flip.*the move was not made"):
            testing.assert_same(RULES, DEAL, FLIP, unchanged)
    after["players"][0]["hand"].pop()
    with pytest.raises(AssertionError, match=r"FAIL  deck\.cards"):
        testing.assert_same(RULES, DEAL, FLIP, after)


@pytest.mark.parametrize("got", [None, {}, {"players": 3}, {"players": [object()]}])
def test_what_is_not_a_position_is_not_the_same(got):
    with pytest.raises(AssertionError, match="position"):
        testing.assert_same(RULES, DEAL, FLIP, got)


@pytest.mark.parametrize(("before", "move"), [(ls.to_json(DEAL), FLIP), (DEAL, ls.Flip(player=9)), (DEAL, "flip")])
def test_a_bad_question_is_bad_input(before, move):
    with pytest.raises(ls.InvalidInput):
        testing.assert_same(RULES, before, move, DEAL)


@given(testing.positions(RULES, possible=True))
def test_plain_ligretto_has_no_fines_gaps_or_single_flips(position):
    assert not position.singles
    for player in position.players:
        assert not player.fines
        assert all(player.row) or not player.stack


@settings(max_examples=30)
@given(testing.rule_sets().flatmap(lambda rules: st.tuples(st.just(rules), testing.positions(rules, possible=True))))
def test_possible_positions_are_valid(table):
    rules, position = table
    assert ls.read_position(rules, ls.to_json(position)) == position
