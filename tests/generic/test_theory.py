"""Every game keeps its invariants, and its values behave as values."""

import pickle
from importlib import import_module
from itertools import islice
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import options_of
from ligretto_spec.support.properties import properties_of
from ligretto_spec.testing import any_moves, check_move, check_position, positions, round_machine, rule_sets

EXAMPLES = settings().max_examples


@pytest.fixture(scope="module", params=registry.GAMES)
def game(request):
    return registry.game_named(request.param)


@settings(max_examples=EXAMPLES // 5)
@given(data=st.data())
def test_any_move_keeps_the_invariants_is_pure_and_survives_json_and_pickle(game, data):
    rules = data.draw(rule_sets(game.rule_set), label="rules")
    position = data.draw(positions(rules), label="position")
    move = data.draw(any_moves(rules, position), label="move")
    check_position(rules, position)
    ruling = check_move(rules, position, move)
    assert registry.any_rules(ls.to_json(rules)) == rules
    for value in (rules, position, move, ruling):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
    assert properties_of(game).identity(pickle.loads(pickle.dumps(position))) == properties_of(game).identity(position)


def test_whole_rounds_keep_the_invariants(game):
    machine = round_machine(rule_sets(game.rule_set))
    run_state_machine_as_test(machine, settings=settings(max_examples=EXAMPLES // 30, stateful_step_count=12))


def test_random_play_through_the_public_module_ends_with_nothing_legal(game):
    module, rules, chance = import_module(game.module), registry.default_rules(game.name), Random(0)
    position = game.deal(rules, 2, 0)
    for _ in range(5000):
        legal = [move for seat in range(2) for move in module.legal_moves(rules, position, seat)]
        if position.over:
            break
        if not legal or (game.is_stuck and game.is_stuck(rules, position)):
            legal += [
                move for move in islice(properties_of(game).moves_from(rules, position), 20) if move.do == "stalemate"
            ]
        move = chance.choice([move for move in legal if move.do == "play"] or legal)
        position = module.apply(rules, position, game.shuffled(rules, position, move, chance))
    assert (position.over, legal) == (True, [])


def test_rule_sets_reach_every_kind_and_every_choice(game):
    drawn = []

    @settings(max_examples=80, phases=[Phase.generate])
    @given(rule_sets(game.rule_set))
    def draw(rules):
        drawn.append(rules)

    draw()
    for option in options_of(game.rule_set):
        policies = [getattr(rules, option.name) for rules in drawn]
        assert set(map(type, policies)) == set(option.kinds)
        for key in {key for kind in option.kinds for key in keys_of(kind) if key.choices and not key.is_list}:
            assert {getattr(each, key.name) for each in policies if hasattr(each, key.name)} >= set(key.choices)


def test_a_little_of_each_preset_explores_without_a_violation(game):
    for rules in registry.presets(game):
        result = ls.explore(rules, max_positions=60)
        assert result.violations == ()
        assert result.complete or result.positions == 60
