"""`make mutants` can fail, for each of its reasons."""

import pytest

from .verdict import ENGINES, Mutant, faults, mutated_text

SURVIVOR = Mutant("deal.deal", "a = None")
ENTRY = {"function": "deal.deal", "mutants": ["a = None"], "why": "Nothing reads a."}
JUST_ENOUGH = ["killed"] * 18 + ["timeout", "survived"]
OTHERS = {engine: ["killed"] * 100 for engine in ENGINES}


def test_95_percent_with_the_survivor_explained_passes():
    assert list(faults(OTHERS | {"dice": JUST_ENOUGH}, [SURVIVOR], [ENTRY])) == []


@pytest.mark.parametrize(
    ("statuses", "survivors", "entries", "words"),
    [
        (JUST_ENOUGH[1:], [SURVIVOR], [ENTRY], "Fewer than 95% of the mutants of dice"),
        ([], [], [], "Fewer than 95%"),
        (JUST_ENOUGH, [SURVIVOR], [], "not listed: deal.deal: a = None"),
        (JUST_ENOUGH * 2, [SURVIVOR, SURVIVOR], [ENTRY], "not listed"),
        (["killed"], [], [ENTRY], "no survivor: deal.deal: a = None"),
        (JUST_ENOUGH, [SURVIVOR], [{**ENTRY, "why": " "}], "no reason"),
        (["killed"] * 19 + ["no tests"], [], [], '1 ended as "no tests"'),
        (["killed"] * 19 + ["not checked"], [], [], '1 ended as "not checked"'),
    ],
)
def test_anything_less_in_one_engine_fails(statuses, survivors, entries, words):
    (fault,) = faults(OTHERS | {"dice": statuses}, survivors, entries)
    assert words in fault


def test_a_mutant_is_known_by_the_text_that_it_leaves():
    diff = "--- a.py\n+++ a.py\n@@ -1,2 +1,2 @@\n f(\n-    a,\n"
    assert mutated_text(diff + "+    None,\n") == "None,"
    assert mutated_text(diff) == "without: a,"
