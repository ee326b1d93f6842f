"""The score keeps a mutant only if it is a bug, and grades the checker's report of it."""

import pytest

from .__main__ import blamed_rules, fair_rules, grade
from .mutants import mutants
from .viability import viability


def mutant(method, text):
    (found,) = (each for each in mutants("dice").values() if each.method == method and text in each.source)
    return found


def test_a_mutant_that_changes_only_the_odds_of_a_roll_is_left_out():
    assert viability(mutant("rolled", "randint(2, 6)")) == {"left_out": "changes no answer"}


def test_a_die_that_stays_in_the_hand_is_a_bug_that_the_checker_finds():
    stays = mutant("lift", "pass")
    known = viability(stays)
    assert fair_rules(stays, known) == ["dice.ascending", "dice.set"]
    assert grade(blamed_rules((stays, known)), fair_rules(stays, known)) == "fair"


@pytest.mark.parametrize(
    ("blamed", "expected"), [([], "missed"), (["dice.end"], "unfair"), (["dice.set", "dice.set"], "several")]
)
def test_only_one_finding_with_a_fair_rule_is_fair(blamed, expected):
    assert grade(blamed, ["dice.set"]) == expected
