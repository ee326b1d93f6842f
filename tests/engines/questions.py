"""Seeded questions for any game, and the part of an answer that `check` compares. Nothing here uses the package."""

import json
import random
from functools import cache

from .agreement import in_any_order
from .dice import generate as dice
from .idiot import generate as idiot
from .idiot.naive import PACK
from .ligretto import generate as ligretto
from .stress import generate as stress

NAIVE = {"ligretto": ligretto.Naive, "idiot": idiot.Naive, "dice": dice.Naive, "stress": stress.Naive}


def names_a_landed_card(question):
    acts = [act for move in question.get("moves", ()) for act in move.get("plays", [move]) if "card" in act]
    return any(f"{act['card']}@{act['player']}" in pile for act in acts for pile in question["position"]["centre"])


def ligretto_questions(rules, rng):
    source = ligretto.Questions(rules, rng, possible=True)
    while True:
        question = source.question()
        position = question.get("position", {})
        if "caller" in position and position["players"][position["caller"]]["stack"]:
            continue
        if (question["op"] == "stuck" and position["over"]) or names_a_landed_card(question):
            continue
        longest = max((len(p["stack"]) for p in position.get("players", ())), default=0)
        if longest <= rules["layout"]["stack"] or rules["misplay"]["kind"] == "under-stack":
            yield question


def in_order(p, stock):
    """Table cards go last, and the face-down ones after the face-up ones."""
    return (all(p["down"]) or not p["up"]) and (not stock or (len(p["up"]) == 3 and all(p["down"])))


def idiot_questions(rules, rng):
    naive = idiot.Naive(rules)
    while True:
        deal = {"op": "deal", "players": rng.randint(2, 5), "seed": rng.randrange(1000)}
        dealt = rng.random() < 0.05
        s = naive(deal)["position"] if dealt else idiot.any_table(rng)
        if not naive.valid(s) or not all(in_order(p, s["stock"]) for p in s["players"]):
            continue
        if s.get("phase") == "swap" and not dealt:
            continue
        yield rng.choice([deal, {"op": "fits", "card": rng.choice(PACK), "top": rng.choice([None, *PACK])}])
        for position, move in idiot.walk(rules, s, rng, 60 if dealt else 8):
            yield {"op": "play", "position": position, "moves": [move]}
            if position["over"] or rng.random() < 0.05:
                yield {"op": "winners", "position": position}


def any_questions(rules, rng):
    """The engines roll and shuffle for themselves, so moves carry no order."""
    while True:
        question = {"dice": dice, "stress": stress}[rules["game"]].question(rules, rng)
        for move in question.get("moves", ()):
            for key in ("dice", "hand", "hands"):
                move.pop(key, None)
        yield question


def questions(rules, count):
    """Return questions on positions that a rule set, given in full, can bring about. None asks for legal moves."""
    known, source = _source(json.dumps(rules))
    for index in range(count):
        if index == len(known):
            known.append(next(question for question in source if question["op"] != "legal"))
        yield known[index]


@cache
def _source(text):
    rules = json.loads(text)
    make = {"ligretto": ligretto_questions, "idiot": idiot_questions}.get(rules["game"], any_questions)
    return [], make(rules, random.Random(1))


def compared(game, answer):
    """Return an answer with its unordered parts sorted. An optional key that has its default is left out."""
    if "position" not in answer:
        return answer
    s = {key: value for key, value in answer["position"].items() if (key, value) != ("singles", False)}
    unordered = {"idiot": ("hand", "up"), "dice": ("dice",)}.get(game, ())
    s["players"] = [
        {key: sorted(value) if key in unordered else value for key, value in p.items() if (key, value) != ("fines", 0)}
        for p in s["players"]
    ]
    if game == "ligretto":
        s["centre"] = in_any_order(s["centre"])
    if game == "idiot":
        s["burnt"] = sorted(s["burnt"])
    return s
