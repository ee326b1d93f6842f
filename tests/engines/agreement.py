"""Hold the oracle against a naive engine of Ligretto Dice or Stress, on generated questions."""

import json
import random

import ligretto_spec as ls


def in_any_order(items):
    return sorted(json.dumps(item, sort_keys=True) for item in items)


def essence(op, answer):
    """What two right answers must share."""
    if op == "play":
        players = [{**p, "dice": sorted(p["dice"])} if "dice" in p else p for p in answer["position"]["players"]]
        return [(each["legal"], each.get("code")) for each in answer["rulings"]], {
            **answer["position"],
            "players": players,
        }
    return in_any_order(answer["moves"]) if op == "legal" else answer["scores" if op == "score" else op]


def compare(generate, count):
    """Give the rules and refusals that the questions reached, so that a generator that has gone blunt is noticed."""
    rng, reached = random.Random(count), set()
    for _ in range(count):
        rules = generate.any_rules(rng)
        naive, question = generate.Naive(rules, shuffles=False), {**generate.question(rules, rng), "rules": rules}
        got, op = ls.ask(question), question["op"]
        assert "error" not in got, (got, json.dumps(question))
        if op == "deal":
            assert naive.valid(got["position"]), json.dumps(question)
        else:
            assert essence(op, got) == essence(op, naive(question)), json.dumps(question)
        for ruling in got.get("rulings", ()):
            reached.update([(ruling.get("rule"), ruling.get("code")), *ruling["steps"]])
    return reached


def compare_validity(generate, count):
    """Give the verdicts on damaged positions."""
    rng, verdicts = random.Random(count), set()
    for _ in range(count):
        rules = generate.any_rules(rng)
        position = generate.position(generate.any_rules(rng), rng)
        generate.damage(position, rng)
        question = {"op": "score", "rules": rules, "position": position}
        code = ls.ask(question).get("error", {}).get("code")
        assert code == (None if generate.Naive(rules).valid(position) else "bad-position"), json.dumps(question)
        verdicts.add(code)
    return verdicts
