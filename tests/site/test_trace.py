"""Reading what stands behind a rule. `sitegen.trace` needs Markdown, which only the `dev` dependencies bring."""

from importlib import import_module

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def trace():
    return import_module("sitegen.trace")


def test_functions_are_found_by_their_docstrings(trace):
    source = 'class A:\n    @staticmethod\n    def f():\n        """Uses x.y. Rules: a.one, a.two."""\n'
    source += 'def g():\n    "a.one"\n'
    [found] = trace.read_functions(source, "a.py")
    assert (found.name, found.rules, found.where) == ("A.f", ("a.one", "a.two"), "a.py:2")
    assert found.text.startswith("@staticmethod\ndef f():")


def test_a_theorem_belongs_to_the_game_of_its_test(trace):
    text = "## No card is lost\n\nRules: `a.one`, [a.two](rules/x.md#a.two)\n\nTest: tests/spec/ligretto/test_a.py\n"
    [found] = trace.read_theorems(text, "ligretto")
    assert (found.rules, found.where) == (("a.one", "a.two"), "theorems.md#no-card-is-lost")
    assert list(trace.read_theorems(text, "another")) == []
