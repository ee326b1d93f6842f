"""`ligretto_spec.testing`, used on a user's own policies."""

import importlib
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import ligretto_spec as ls
from ligretto_spec.testing import check_move, positions, round_machine, rule_sets

CALLS = count(1)


@dataclass(frozen=True, kw_only=True)
class Loses(ls.Misplay):
    kind: str = "test.loses"

    def penalise(self, position, seat, card):
        return position.with_player(seat, position.players[seat].without(card))


@dataclass(frozen=True, kw_only=True)
class Escalates(ls.Misplay):
    kind: str = "test.escalates"

    def penalise(self, position, seat, card):
        return ls.Fine(points=next(CALLS)).penalise(position, seat, card)


def test_a_policy_that_loses_a_card_fails_the_state_machine():
    with pytest.raises(AssertionError, match=r"conservation: seat \d+ has lost"):
        run_state_machine_as_test(round_machine(rule_sets(misplay=Loses())), settings=settings(phases=[Phase.generate]))


def test_a_policy_with_a_memory_is_not_pure():
    rules = ls.Rules(misplay=Escalates())
    position = ls.read_sketch(rules, {"players": [{"row": [["G5"]]}]})
    with pytest.raises(AssertionError, match="purity"):
        check_move(rules, position, ls.Play(player=0, card="G5", onto=None))


@settings(max_examples=10)
@given(rule_sets(deck=ls.Deck(ranks=2)), st.data())
def test_what_is_fixed_stays_fixed(rules, data):
    assert rules.deck == ls.Deck(ranks=2)
    assert len(data.draw(positions(rules, players=5)).players) == 5


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rule_sets(missplay=Loses()), 'Did you mean "misplay"'),
        (lambda: rule_sets(misplay="fine"), "expected a Misplay object"),
        (lambda: positions(ls.Rules(), players=13), "2 to 12 players"),
    ],
)
def test_bad_arguments_are_refused_at_once(call, words):
    with pytest.raises(ls.InvalidInput, match=words):
        call()


def test_without_hypothesis_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "ligretto_spec.testing")
    with pytest.raises(ModuleNotFoundError, match=r"pip install hypothesis$"):
        importlib.import_module("ligretto_spec.testing")


@pytest.mark.slow
def test_a_users_tests_pass_mypy_strict():
    program = Path(__file__).with_name("user_program.py")
    ran = subprocess.run([sys.executable, "-m", "mypy", "--strict", program], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
