"""The public modules, as a Python programmer meets them."""

import dataclasses
import doctest
import inspect
import pickle
import pkgutil
import re
import runpy
import subprocess
import sys
from importlib import import_module
from typing import get_args, get_origin, get_overloads

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from tests.conftest import ROOT

from .protocol import samples

PUBLIC = [*(registry.game_named(name).module for name in registry.GAMES), "ligretto_spec.testing"]
PROGRAM = ROOT / "examples/typed_program.py"
every_game = pytest.mark.parametrize("name", registry.GAMES)


def public_objects(module):
    """What `__all__` names, and the public methods and properties that its classes have from this package."""
    for name in module.__all__:
        yield name, (value := getattr(module, name))
        for base in value.__mro__ if inspect.isclass(value) else ():
            if base.__module__.startswith("ligretto_spec."):
                yield name, base
                for key, member in vars(base).items():
                    if not key.startswith("_"):
                        yield f"{name}.{key}", getattr(member, "fget", getattr(member, "func", member))


def public_hints(module):
    """Every annotation that a user meets, those of overloads too, each with its place."""
    for name, value in public_objects(import_module(module)):
        forms = [value, *get_overloads(value)] if inspect.isfunction(value) else [value] * inspect.isclass(value)
        for form in forms:
            yield from (
                (f"{name}: {key}", hint) for key, hint in inspect.get_annotations(form).items() if key[0] != "_"
            )


def parts(hint):
    yield get_origin(hint) or hint
    for inner in hint if isinstance(hint, list) else get_args(hint):
        yield from parts(inner)


@pytest.mark.parametrize("module", PUBLIC)
def test_no_public_signature_holds_any(module):
    hints = list(public_hints(module))
    assert hints
    assert [place for place, hint in hints if re.search(r"\b(Any|Data|AnyGame|_OfItsGame)\b", str(hint))] == []


def test_every_class_that_a_public_signature_mentions_is_public():
    modules = [import_module(name) for name in PUBLIC]
    exported = [getattr(module, name) for module in modules for name in module.__all__]
    mentioned = [(place, part) for module in PUBLIC for place, hint in public_hints(module) for part in parts(hint)]
    ours = [(place, part) for place, part in mentioned if inspect.isclass(part) and "ligretto_spec" in part.__module__]
    assert ours
    assert [(place, part) for place, part in ours if part not in exported] == []


@pytest.mark.parametrize(
    ("result", "arguments"),
    [
        (lambda: ls.replay(ROOT / "examples/records/small.toml"), ["replay", ROOT / "examples/records/small.toml"]),
        (lambda: ls.explore(max_positions=3), ["explore", "--max-positions", 3]),
        (lambda: ls.simulate("ligretto-dice", rounds=2), ["simulate", "--rules", "ligretto-dice", "--rounds", 2]),
        (lambda: ls.diff("ligretto", "ligretto"), ["diff", "ligretto", "ligretto"]),
    ],
)
def test_a_tools_result_turns_into_what_its_command_prints(command, result, arguments):
    assert ls.to_json(result()) == command(*arguments, "--json").json


def test_to_json_takes_a_report_and_refuses_what_has_no_json():
    report = ls.Report(verdict="conforms", rules=ls.Rules())
    assert ls.to_json(report)["verdict"] == "conforms"
    for value in (ls.Report, "G4", {}):
        with pytest.raises(ls.InvalidInput, match="is not a position, a move, a ruling, a rule set or"):
            ls.to_json(value)


@pytest.mark.parametrize("module", PUBLIC)
def test_public_names_have_docstrings_and_constructors_take_keywords(module):
    for name in import_module(module).__all__:
        value = getattr(import_module(module), name)
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, name
            assert not value.__doc__.startswith(f"{name}("), name  # what a dataclass gets by default
        if dataclasses.is_dataclass(value):
            assert all(field.kw_only for field in dataclasses.fields(value)), name


def test_the_examples_in_docstrings_run():
    names = [each.name for each in pkgutil.walk_packages(ls.__path__, "ligretto_spec.")]
    results = [doctest.testmod(import_module(name), verbose=False) for name in ["ligretto_spec", *names]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


@every_game
def test_values_pickle_hash_and_turn_into_json(name):
    game, rules, (first, moves, _) = registry.game_named(name), registry.default_rules(name), samples.played(name)
    for value in (rules, first, *moves, game.judge(rules, first, moves[0])):
        again = pickle.loads(pickle.dumps(value))
        assert (again, hash(again), ls.to_json(again)) == (value, hash(value), ls.to_json(value))


def test_an_illegal_move_pickles_with_its_ruling():
    with pytest.raises(ls.IllegalMove, match=r"stack-not-empty, rule end\.call") as raised:
        ls.apply(ls.Rules(), ls.deal(ls.Rules(), 2), ls.Call(player=0))
    assert pickle.loads(pickle.dumps(raised.value)).ruling == raised.value.ruling


def test_reprs_are_short_and_read_as_code():
    play = ls.Play(player=0, card="g1", onto=None)
    ruling = ls.judge(ls.Rules(), ls.deal(ls.Rules(), 2), ls.Flip(player=0))
    assert repr(play) == "Play(player=0, card='G1', onto=None)"
    assert repr(ruling) == "Ruling(legal=True, steps=('hand.flip',), position=...)"
    assert repr(ls.load_rules("ligretto-mild")) == "Rules(name='ligretto-mild', misplay=TakeBack(kind='take-back'))"
    for value in (ls.Race(plays=[play]), ruling.position, ls.load_rules("nerts")):
        assert eval(repr(value), vars(ls).copy()) == value


def test_moves_of_different_kinds_differ():
    assert ls.Flip(player=0) != ls.Call(player=0)


def test_a_program_with_its_own_kinds_runs(capsys):
    runpy.run_path(str(PROGRAM))
    assert capsys.readouterr().out.splitlines() == [
        "the card that stays: G2@1",
        "needs-one costs 7",
        "fits: True winners: (1,) first move: True",
    ]


@pytest.mark.slow
def test_a_program_with_its_own_kinds_passes_mypy_and_a_wrong_one_does_not(tmp_path):
    (wrong := tmp_path / "wrong.py").write_text("import ligretto_spec as ls\nls.replay(1)\nls.nothing\n")
    files = [PROGRAM, ROOT / "examples/lead_by_ten.py", ROOT / "examples/server.py", wrong]
    mypy = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "--cache-dir", tmp_path, *files]
    out = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"(\w+\.py:\d+): error", out) == ["wrong.py:2", "wrong.py:3"], out
