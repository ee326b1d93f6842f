"""Every game keeps its invariants, and its values behave as values."""

import inspect
import pickle
from importlib import import_module
from itertools import islice
from pathlib import Path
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

ROOT = Path(__file__).parents[2]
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
    properties = properties_of(game)(game, rules)
    assert properties.identity(pickle.loads(pickle.dumps(position))) == properties.identity(position)


def invariants_in(part):
    functions = inspect.getmembers(import_module(f"ligretto_spec.spec.{part}.invariants"), inspect.isfunction)
    own = {name: each for name, each in functions if each.__module__.endswith(f"{part}.invariants")}
    return {name: each for name, each in own.items() if each.__annotations__["return"] is bool and name[0] != "_"}


@pytest.mark.parametrize("part", ["core", *registry.GAMES])
def test_each_invariant_has_a_property_test_of_its_name(part):
    tests = import_module(f"tests.spec.{part}.test_invariants")
    assert invariants_in(part)
    for name in invariants_in(part):
        test = getattr(tests, f"test_{name}")
        assert test._hypothesis_internal_use_settings.max_examples >= 200
        assert f"assert invariants.{name}(" in inspect.getsource(test)


def test_each_invariant_is_in_explore_the_state_machine_and_the_docs(game):
    properties, shared = properties_of(game), invariants_in("core")
    if game.name == "ligretto":  # It has `only_misplays_are_penalised` instead.
        del shared["refusals_change_nothing"]
    checked = [*properties.card_invariants, *properties.position_invariants, *properties.move_invariants]
    assert {each.holds.__name__: each.holds for each in checked} == invariants_in(game.name) | shared
    in_machine = {each.function.__name__ for each in round_machine(game.rule_set()).setup_state().invariants}
    page = ROOT / ("docs/theorems.md" if game.name == "ligretto" else f"docs/formal/{game.name}.md")
    rows = [line for line in page.read_text(encoding="utf-8").splitlines() if line.startswith("|")]
    for each in checked:
        assert each.holds.__name__ in in_machine
        assert any(f"`{each.name}`" in row and f"`{each.holds.__name__}`" in row for row in rows), each


def test_whole_rounds_keep_the_invariants(game):
    machine = round_machine(rule_sets(game.rule_set))
    run_state_machine_as_test(machine, settings=settings(max_examples=EXAMPLES // 10, stateful_step_count=12))


def test_random_play_through_the_public_module_ends_with_nothing_legal(game):
    module, rules, rng = import_module(game.module), registry.default_rules(game.name), Random(0)
    position = game.deal(rules, 2, 0)
    for _ in range(5000):
        legal = [move for seat in range(2) for move in module.legal_moves(rules, position, seat)]
        if position.over:
            break
        if not legal or (game.is_stuck and game.is_stuck(rules, position)):
            onward = islice(properties_of(game)(game, rules).moves_from(position), 20)
            legal += [move for move in onward if move.do == "stalemate"]
        move = rng.choice([move for move in legal if move.do == "play"] or legal)
        position = module.apply(rules, position, game.shuffled(rules, position, move, rng))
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
