"""The compiled model and the engine give the same answers, and a fault in either one is noticed."""

import json
import os
import random
from itertools import islice

import pytest

import ligretto_spec as ls
from tests.engines.ligretto.generate import Questions, any_rules
from tests.engines.ligretto.naive import Naive
from tests.spec.ligretto.test_naive_engine import REFUSALS, damage, essence, outcomes

from .project import PROGRAM, PROOFS, ask, copy_with, lake

pytestmark = pytest.mark.proofs
QUESTIONS = int(os.environ.get("QUESTIONS", "10000"))
BATCH = 2000
DEFAULTS = {"fines": 0, "caller": None, "singles": False}


def questions(seed):
    """Yield questions for ever: twenty under each random rule set, with one view and one damaged position."""
    rng = random.Random(seed)
    while True:
        rules = any_rules(rng)
        source = Questions(rules, rng)
        damaged = source.position()
        damage(damaged, rng)
        asked = [source.question() for _ in range(18)]
        asked += [{"op": "view", "position": source.position(), "player": 0}, {"op": "score", "position": damaged}]
        yield from ({**question, "rules": rules} for question in asked)


def without_defaults(value):
    """The model writes each optional key, and the oracle leaves it out while it has its default."""
    if isinstance(value, list):
        return [without_defaults(each) for each in value]
    if isinstance(value, dict):
        return {key: without_defaults(each) for key, each in value.items() if (key, each) not in DEFAULTS.items()}
    return value


def comparable(op, answer):
    if "error" in answer:
        return answer["error"]["code"]
    if op == "fits":
        return answer["fits"], answer.get("code"), answer.get("rule")
    return essence(op, without_defaults(answer))


def disagreements(asked, answers):
    for question, answer in zip(asked, answers, strict=True):
        if comparable(question["op"], answer) != comparable(question["op"], ls.ask(question)):
            yield question


def test_the_model_and_the_oracle_agree_under_any_options():
    source, reached = questions(seed=1), set()
    for start in range(0, QUESTIONS, BATCH):
        asked = list(islice(source, min(BATCH, QUESTIONS - start)))
        answers = ask(PROOFS, asked)
        for question in disagreements(asked, answers):
            pytest.fail(f"They disagree on {json.dumps(question)}")
        for question, answer in zip(asked, answers, strict=True):
            reached.update(outcomes(Naive(question["rules"]), question, answer))
            reached.add(answer.get("error", {}).get("code"))
    remedies = ("reshuffle", "end-round", "rotate-hand", "rotate-stack", "flip-singles")
    assert reached >= REFUSALS | {(state, remedy) for state in ("stuck", "dead") for remedy in remedies}
    assert {each for each in reached if isinstance(each, str)} == {"bad-position"}


@pytest.mark.parametrize("preset", ls.presets(game="ligretto"))
def test_the_model_conforms(command, tmp_path, preset):
    ran = command("check", "--strict", "--rules", preset, "--failures", tmp_path, "--json", "--", PROOFS / PROGRAM)
    assert (ran.status, ran.json["verdict"]) == (0, "conforms"), ran.out
    unchecked = {rule for rule, why in ran.json["not_checked"].items() if why != "not applicable"}
    assert {rule for rule in unchecked if not rule.startswith("conduct.")} == set()
    assert {"centre.ascending", "collision.one-stays", "stalemate.when", "score.round"} <= set(ran.json["passed"])


def test_a_fault_in_the_engine_is_noticed(monkeypatch):
    """The engine now lets a 1 leave the stack under `no-ones`."""
    asked = list(islice(questions(seed=1), BATCH))
    answers = ask(PROOFS, asked)
    monkeypatch.setattr(ls.NoOnesFromStack, "allows", lambda self, number: True)
    assert {question["rules"]["stack_play"]["kind"] for question in disagreements(asked, answers)} == {"no-ones"}


def test_a_fault_in_the_model_is_noticed(command, tmp_path):
    """The model now leaves the fines out of a score. The comparison, the checker and a proof all fail."""
    faulty = copy_with(tmp_path, "Model/Score.lean", " - n.fines", "")
    assert lake(faulty, "build", "model").returncode == 0
    asked = list(islice(questions(seed=1), BATCH))
    assert {question["op"] for question in disagreements(asked, ask(faulty, asked))} == {"score"}
    ran = command("check", "--set", "misplay=fine", "--failures", tmp_path, "--json", "--", faulty / PROGRAM)
    assert (ran.status, ran.json["verdict"]) == (1, "fails")
    assert "error: Proofs/Score.lean" in lake(faulty, "build", "Proofs.Score").stdout
