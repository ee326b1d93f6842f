"""What a user sees in a REPL or a notebook."""

import dataclasses
import pydoc
import re
from importlib import import_module
from xml.etree import ElementTree

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from tests.protocol import samples

every_game = pytest.mark.parametrize("name", registry.GAMES)


@every_game
def test_a_position_prints_as_the_command_line_draws_it(command, name):
    position = samples.played(name)[2]
    request = {"op": "legal", "player": 0, "position": ls.to_json(position), "rules": {"game": name}}
    assert command("ask", request).out.startswith(f"{position}\nquestion ")
    assert repr(position).startswith("Position(players=(Player(")


@every_game
def test_a_position_is_a_picture_that_holds_all_its_parts(name):
    root = ElementTree.fromstring(samples.played(name)[2]._repr_svg_())
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    used = {each.get("href") for each in root.iter()} - {None}
    assert used
    assert used <= {f"#{each.get('id')}" for each in root.iter()}
    assert any((each.text or "").startswith("seat 1") for each in root.iter())


@pytest.mark.parametrize(
    ("result", "arguments"),
    [
        (lambda: ls.explore(max_positions=3), ["explore", "--max-positions", 3]),
        (lambda: ls.simulate("ligretto-dice", rounds=2), ["simulate", "--rules", "ligretto-dice", "--rounds", 2]),
    ],
)
def test_a_result_prints_as_its_report(command, result, arguments):
    assert f"{result()}\n" == command(*arguments).out


@every_game
def test_help_explains_every_field(name):
    module = import_module(registry.game_named(name).module)
    classes = [each for each in (getattr(module, key) for key in module.__all__) if dataclasses.is_dataclass(each)]
    unexplained = [
        f"{cls.__module__}.{cls.__name__}.{field.name}"
        for cls in classes
        for field in dataclasses.fields(cls)
        if not field.name.startswith("_") and not re.search(rf"^    {field.name}: \S", cls.__doc__, re.MULTILINE)
    ]
    assert unexplained == [], "Write a docstring under each field."
    shown = pydoc.render_doc(module.Ruling, renderer=pydoc.plaintext)
    assert "legal: Whether the rules allow the move." in shown
    assert "`if ruling:` is always true" in shown


@pytest.mark.parametrize("name", ["Diff", "Identity", "Replay", "Exploration"])
def test_help_warns_that_a_result_with_a_verdict_is_always_true(name):
    cls = getattr(ls, name)
    assert not hasattr(cls, "__bool__")
    assert "is always true, so test" in " ".join(cls.__doc__.split())


def test_dir_lists_the_tools():
    assert set(ls.__all__) <= set(dir(ls))


def test_the_version_is_the_command_s(command):
    assert command("--version").out.strip() == ls.__version__
