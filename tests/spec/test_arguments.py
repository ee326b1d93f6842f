"""Every public function of every engine refuses each wrong argument, in a running round and in a finished one."""

import inspect
from dataclasses import fields, replace
from importlib import import_module
from random import Random
from typing import get_args

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry

every_game = pytest.mark.parametrize("name", registry.GAMES)
NONSENSE = (None, "0", 1.5, True, {"do": "call"}, object())
FIELDS = {
    "ligretto": {"card": "G1", "onto": "G1@0", "hand": ["G1"], "hands": [["G1"]], "plays": [], "slot": 0},
    "idiot": {"card": "S2", "cards": ["S2"], "up": ["S2"], "slot": 0},
    "dice": {"die": "R1", "dice": ["R1"]},
    "stress": {"card": "S2", "onto": "S3", "hand": ["S2"], "hands": [["S2"]], "slot": 0},
}
"""A well-formed value for each field of each game's moves, but for the seat."""


def table(name):
    """A game's public module, its rules, a deal, and a legal move there."""
    module, rules = import_module(registry.game_named(name).module), registry.default_rules(name)
    position = module.deal(rules, 2)
    return module, rules, position, [move for seat in (0, 1) for move in module.legal_moves(rules, position, seat)][-1]


def finished(position):
    return replace(position, over=True, **({"out": (0,), "turn": None} if hasattr(position, "out") else {}))


def engine_functions(module):
    exported = (getattr(module, name) for name in module.__all__)
    return [each for each in exported if inspect.isfunction(each) and each.__module__.startswith("ligretto_spec.spec.")]


def wrong_values(name):
    """For each argument's name, the values to refuse and what the message must say."""
    module, rules, position, move = table(name)
    _, other_rules, other_positions, other_moves = zip(
        *(table(each) for each in registry.GAMES if each != name), strict=True
    )
    return {
        "rules": ((*NONSENSE, rules.name, ls.to_json(rules), *other_rules), rf"{module.__name__}\.load_rules"),
        "position": ((*NONSENSE, ls.to_json(position), *other_positions), rf"{module.__name__}\.read_position"),
        "move": ((*NONSENSE, ls.to_json(move), *other_moves), "read_move"),
        "player": ((*NONSENSE, -1, 2), r"The seats at this table are 0 to 1\."),
        "players": ((*NONSENSE, 1, 99), "players, not"),
        "seed": (NONSENSE, "seed: expected a whole number"),
        "chance": ((*NONSENSE, 7), "chance: expected a random.Random"),
        "rounds": ((*NONSENSE, "", [1, 0], [[1, "0"]], [[1, 0], [1]]), "rounds"),
    }


@every_game
@pytest.mark.parametrize("over", [False, True])
def test_each_wrong_argument_is_refused(name, over):
    module, rules, position, move = table(name)
    move = module.shuffled(rules, position, move, Random(0))
    right = {"rules": rules, "position": finished(position) if over else position, "move": move, "player": 0}
    right |= {"players": 2, "seed": 0, "chance": Random(0), "rounds": [[1, 0]]}
    functions, wrong = engine_functions(module), wrong_values(name)
    assert {"apply", "deal", "judge", "legal_moves", "shuffled", "winners"} <= {each.__name__ for each in functions}
    for function in functions:
        arguments = {key: right[key] for key in inspect.signature(function).parameters}
        if not (over and function is module.apply):
            function(**arguments)
        for key in arguments:
            values, message = wrong[key]
            for value in values:
                with pytest.raises(ls.InvalidInput, match=message):
                    function(**arguments | {key: value})


@every_game
@pytest.mark.parametrize("over", [False, True])
def test_each_wrong_field_of_a_move_is_refused(name, over):
    module, rules, position, _ = table(name)
    position = finished(position) if over else position
    for kind in get_args(module.Move):
        right = {each.name: (FIELDS[name] | {"player": 0})[each.name] for each in fields(kind) if each.name != "at"}
        module.judge(rules, position, kind(**right))
        for key in right:
            for value in ("X9", 1.5, True, object(), [object()]):
                with pytest.raises(ls.InvalidInput):
                    module.judge(rules, position, kind(**right | {key: value}))
                with pytest.raises(ls.InvalidInput):
                    module.shuffled(rules, position, kind(**right | {key: value}), Random(0))


@every_game
def test_a_table_with_no_players_is_refused(name):
    module, rules, position, move = table(name)
    with pytest.raises(ls.InvalidInput):
        module.judge(rules, replace(position, players=()), move)


@every_game
def test_load_rules_narrows_a_rule_set_to_its_game(name):
    module, rules, _, _ = table(name)
    assert module.load_rules(rules) is rules
    with pytest.raises(ls.InvalidInput, match="these are rules of"):
        module.load_rules(next(registry.default_rules(other) for other in registry.GAMES if other != name))
