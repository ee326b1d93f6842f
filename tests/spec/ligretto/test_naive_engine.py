"""The oracle and the naive engine, two separate readings of the rules, give the same answers."""

import json
import random

import pytest

import ligretto_spec as ls
from tests.engines.ligretto.generate import Questions, any_rules
from tests.engines.ligretto.naive import PRESETS, Naive
from tests.engines.ligretto.naive.cards import RULE_OF, piles_of

REFUSALS = {
    *RULE_OF.items(),
    ("too-late", "collision.one-stays"),
    ("not-available", "build.sources"),
    ("not-available", "build.run"),
    ("bad-shuffle", "stalemate.remedy"),
}


def verdict(ruling):
    plays = [verdict(play) for play in ruling.get("plays", [])]
    return ruling["legal"], ruling.get("code"), ruling.get("rule"), plays


def shape(position):
    sizes = [[len(pile) for pile in piles_of(player)] for player in position["players"]]
    return {**position, "players": sizes}


def essence(op, answer):
    """What two right answers must share."""
    if "error" in answer:
        return answer
    if op == "play":
        position = {**answer["position"], "centre": sorted(answer["position"]["centre"])}
        return [verdict(ruling) for ruling in answer["rulings"]], position
    if op == "legal":
        return sorted(json.dumps(move, sort_keys=True) for move in answer["moves"])
    if op == "deal":
        return shape(answer["position"])
    return answer["scores" if op == "score" else op]


def outcomes(naive, question, answer):
    """Name what a question reached, so that a generator that has gone blunt is noticed."""
    for ruling in answer.get("rulings", []):
        for each in (ruling, *ruling.get("plays", [])):
            yield each.get("code"), each.get("rule")
    if answer.get("stuck"):
        yield "dead" if naive.hopeless(question["position"]) else "stuck", naive.kind("stalemate")


def compare(rule_sets, rng, each):
    reached = set()
    for rules in rule_sets:
        naive, questions = Naive(rules, shuffles=False), Questions(rules, rng)
        for _ in range(each):
            question = {**questions.question(), "rules": rules}
            expected, got, op = naive(question), ls.ask(question), question["op"]
            assert essence(op, got) == essence(op, expected), json.dumps(question)
            assert op != "deal" or naive.valid(got["position"]), json.dumps(question)
            reached.update(outcomes(naive, question, expected))
    return reached


@pytest.mark.parametrize("count", [300, pytest.param(9000, marks=pytest.mark.verify)])
def test_the_engines_agree_under_any_options(count):
    rng = random.Random(count)
    reached = compare((any_rules(rng) for _ in range(count)), rng, each=10)
    remedies = ("reshuffle", "end-round", "rotate-hand", "rotate-stack", "flip-singles")
    assert reached >= REFUSALS | {(state, remedy) for state in ("stuck", "dead") for remedy in remedies}


@pytest.mark.parametrize("each", [40, pytest.param(1200, marks=pytest.mark.verify)])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_engines_agree_on_a_preset_given_by_name(preset, each):
    assert (None, None) in compare([preset], random.Random(preset), each)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_its_rule_set_written_out(preset):
    assert ls.to_json(ls.load_rules(preset)).items() >= PRESETS[preset].items()


def damage(position, rng):
    """Move, copy or drop one card or pile, or name a caller. What is left may well be valid."""
    seat = rng.randrange(len(position["players"]))
    player = position["players"][seat]
    source, target = rng.choice([piles_of(player), position["centre"] or [[]]]), rng.choice(piles_of(player))
    pile, how = rng.choice(source), rng.randrange(6)
    card = pile.pop(rng.choice([-1, rng.randrange(len(pile))])) if pile and how < 3 else None
    if card and how < 2:
        target.append(card.partition("@")[0])
    elif how == 3:
        target.extend(player["hand"][:1])
    elif how == 4:
        player["hand"] += player["row"].pop()
    elif how == 5:
        position["caller"] = rng.choice([seat, len(position["players"])])


@pytest.mark.parametrize("count", [300, pytest.param(9000, marks=pytest.mark.verify)])
def test_the_engines_agree_on_which_positions_are_valid(count):
    rng, verdicts = random.Random(count), set()
    for _ in range(count):
        rules = any_rules(rng)
        position = Questions(rules, rng).position()
        damage(position, rng)
        question = {"op": "score", "rules": rules, "position": position}
        code = ls.ask(question).get("error", {}).get("code")
        assert code == (None if Naive(rules).valid(position) else "bad-position"), json.dumps(question)
        verdicts.add(code)
    assert verdicts == {None, "bad-position"}
