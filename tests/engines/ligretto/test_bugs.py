"""Each planted bug is real, and each partial engine really lacks what it says it lacks."""

import json
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from .bugs import BUGS
from .generate import Questions
from .naive import Naive
from .partial import PARTIAL

pytestmark = pytest.mark.verify
TOO_RARE = "stuck-looks-one-build-deep"


@cache
def source(rules):
    return Questions(json.loads(rules), random.Random(1), possible=True), []


def asked(rules):
    """Questions of three moves at most, with a sound engine's answers, which are worked out once for each rule set."""
    questions, known = source(json.dumps(rules))
    sound = Naive(rules, rulings=False)
    yield from known
    while len(known) < 20_000:
        question = questions.question()
        if question["op"] != "legal":
            known.append((question, sound(question)))
            yield known[-1]


def seat(row, top):
    """All the other cards lie in the stack, under that top."""
    shown = [top, *(card for pile in row for card in pile)]
    others = [card for suit in "RGBY" for number in range(1, 11) if (card := f"{suit}{number}") not in shown]
    return {"stack": [*others, top], "row": row, "hand": [], "discard": []}


def test_a_gap_that_takes_two_builds_shows_a_search_that_stops_at_one():
    """G3 goes onto B4, and then R4 onto G5. Random questions never come to this."""
    tangled = seat([["R4", "G3"], ["Y5", "B4"], ["G5"], ["G10"], ["B10"]], "Y10")
    idle = seat([["R10"], ["G10"], ["B10"], ["Y10"], ["R7"]], "G3")
    question = {"op": "stuck", "position": {"players": [tangled, idle], "centre": [], "over": False}}
    bug = BUGS[TOO_RARE]
    assert (Naive(bug.rule_set)(question), bug.build()(question)) == ({"stuck": False}, {"stuck": True})


@pytest.mark.parametrize("name", [name for name in BUGS if name != TOO_RARE])
def test_a_bug_shows_without_rulings_or_legal_and_never_crashes(name):
    engine = BUGS[name].build(rulings=False)
    shown = False
    for count, (question, answer) in enumerate(asked(BUGS[name].rule_set)):
        shown |= engine(question) != answer
        if shown and count > 1000:
            break
    assert shown


def departs(engine, question, answer):
    try:
        return engine(question) != answer
    except (IndexError, KeyError):
        return True


@pytest.mark.parametrize("name", [name for name in PARTIAL if name not in ("claims", "configurable", "hints")])
def test_a_partial_engine_cannot_answer_everything(name):
    engine = PARTIAL[name](rulings=False)
    assert any(departs(engine, question, answer) for question, answer in asked(engine.rules))


def test_a_bug_is_served_over_standard_input():
    done = subprocess.run(
        [sys.executable, "-m", "tests.engines.ligretto", "--bug", "first-seat-past-the-target-wins"],
        input='{"id": 7, "op": "winners", "rounds": [[100, 120]]}\n',
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout) == {"id": 7, "winners": [0]}


def test_the_engine_that_works_from_hints_reads_neither_card_nor_onto():
    player = {"stack": ["R7", "R8"], "row": [["B5"], ["G2"]], "hand": [], "discard": []}
    position = {"players": [player, player], "centre": [["G1@0"], ["G1@1"]], "over": False}
    move = {"do": "play", "player": 0, "from": "row", "from_slot": 1, "pile": 1}
    answer = PARTIAL["hints"]()({"op": "play", "position": position, "moves": [move]})
    assert answer["position"]["centre"] == [["G1@0"], ["G1@1", "G2@0"]]
