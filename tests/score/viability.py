"""Which mutants are bugs, judged against the unchanged engine and never by the checker.

Only what docs/check.md says is compared counts. A mutant that none of these questions shows is left out, so the
rarest bugs are under-represented.
"""

import gc
import json
import re
import signal
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from tests.engines.habits import FORMS, IDIOT_HABITS, LIGRETTO_HABITS, with_habits
from tests.engines.questions import NAIVE, compared, questions
from tests.engines.stress.naive import cards

from .labels import FAIR

QUESTIONS = 4000
QUESTIONS_PER_METHOD = 1000
HANG_SECONDS = 1
OPTIONAL = ("caller", "singles", "phase", "chaser", "fines")
RANDOM_METHODS = {"shuffled", "shuffle", "rolled"}
HABITS = {"ligretto": [*LIGRETTO_HABITS, *FORMS], "idiot": IDIOT_HABITS}
CARD = re.compile(r'"([RGBYSHDC][0-9AJQK]*)(?:@\d+)?"')


def kinds(**options):
    return {option: {"kind": kind} for option, kind in options.items()}


RULE_SETS = {
    "ligretto": {
        **{name: name for name in ("ligretto", "ligretto-2017", "dutch-blitz", "nerts-nna", "rasender-teufel")},
        "house-a": {
            **kinds(stack_play="no-ones", misplay="fine", stalemate="rotate-stack"),
            "collision": {"kind": "first-to-reach", "reroute": True},
            "flip": {"short": "top-up"},
            "scoring": {"ten": 2},
        },
        "house-b": {
            **kinds(collision="both-back", stalemate="flip-singles"),
            "flip": {"when": "stuck", "shows": "first"},
            "recycle": {"and_flip": True},
            "building": {"kind": "down", "step": "any", "colour": "different", "sources": ["stack", "discard"]},
        },
    },
    "idiot": {
        **{name: name for name in ("idiot", "shithead", "idiot-series")},
        "house": kinds(follow_up="race", series="any-higher"),
    },
    "dice": {
        "ligretto-dice": {},
        "house": {**kinds(roll="stuck", ending="on-call"), "win": {"kind": "rounds", "ties": "play-on", "rounds": 4}},
    },
    "stress": {
        "stress": {},
        "house": {
            **kinds(fits="adjacent-or-equal", pairs="at-once", pickup="under", lone="both-piles"),
            "win": {"kind": "points", "ties": "play-on", "points": 3},
        },
    },
}
"""A mutant runs under the first of these in which it changes an answer."""


def build(engine, game, under):
    """Like most apps, the engine sends no rulings and lists no legal moves."""
    ops = [op for op in NAIVE[game]().hello["ops"] if op != "legal"]
    return engine(RULE_SETS[game][under], rulings=False, hello={"ops": ops})


def answer_in_time(engine, request):
    def give_up(*_):
        raise TimeoutError("the engine hangs")

    gc.disable()  # With many cases in memory, one collection takes long enough to look like a hang.
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        return engine(request)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        gc.enable()


@dataclass(frozen=True)
class Case:
    question: dict
    answer: dict
    shuffles: bool


def traced(game, called):
    """Return a subclass of the naive engine that adds each method that it runs to `called`."""

    def tracing(name, method):
        def run(*args):
            called.add(name)
            return method(*args)

        return run

    naive = NAIVE[game]
    names = [name for name in (*FAIR[game], *RANDOM_METHODS) if hasattr(naive, name)]
    return type("Traced", (naive,), {name: tracing(name, getattr(naive, name)) for name in names})


@cache
def cases(game, under):
    """Return the questions that reach each method. A move that shuffles is its question's last."""
    called, reaching = set(), defaultdict(list)
    engine = build(traced(game, called), game, under)
    for whole in questions(engine.rules, QUESTIONS):
        moves = whole.get("moves", ())
        for question in [{**whole, "moves": moves[: end + 1]} for end in range(len(moves))] or [whole]:
            called.clear()
            case = Case(question, engine(question), bool(called & RANDOM_METHODS))
            if case.shuffles:
                break
        for method in called:
            reaching[method].append(case)
    return reaching


def all_cards(s):
    found = sorted(CARD.findall(json.dumps({**s, "board": None})))
    return len(found) + sum(s["board"].values()) if "board" in s else found


def unshuffled(game, s):
    """Return what is left of a position when the outcome of a roll or shuffle is taken out."""
    if game == "dice":
        return {**s, "players": [{"dice": [re.sub("[1-6]$", "#", die) for die in p["dice"]]} for p in s["players"]]}
    if game == "stress":
        seats = [{"cards": len(cards(p)), "gaps": p["row"].count([])} for p in s["players"]]
        return {**s, "players": seats, "centre": [len(pile) for pile in s["centre"]], "cards": all_cards(s)}
    seats = [{**p, "hand": len(p["hand"]), "discard": sorted(p["hand"] + p["discard"])} for p in s["players"]]
    return {**s, "players": seats}


def deal_shape(game, naive, s):
    if game == "idiot" and s["turn"] == naive.starter(s) and naive.kind("swap") == "never":
        s = {**s, "turn": "the starter"}
    shape = unshuffled(game, s) if game == "stress" else s
    return all_cards(s), CARD.sub("card", json.dumps(shape, sort_keys=True))


def only_sent(expected, got):
    return {key: value for key, value in expected.items() if key in got or key not in OPTIONAL}


def agrees(game, naive, case, expected, got):
    if "position" not in expected:
        return expected == got
    right, found = expected["position"], got["position"]
    if case.question["op"] == "deal":
        return deal_shape(game, naive, right) == deal_shape(game, naive, found)
    seats = [only_sent(*pair) for pair in zip(right["players"], found["players"], strict=True)]
    right = {**only_sent(right, found), "players": seats}
    if case.shuffles:
        right, found = unshuffled(game, right), unshuffled(game, found)
    return compared(game, {"position": right}) == compared(game, {"position": found})


def try_under(mutant, under):
    """Return what is known of a mutant under one rule set, or None if it changes no answer."""
    game = mutant.game
    engine, naive = build(mutant.engine(), game, under), build(NAIVE[game], game, under)
    asked, wrong, raises = [], [], False
    for case in cases(game, under)[mutant.method][:QUESTIONS_PER_METHOD]:
        try:
            got = answer_in_time(engine, case.question)
            if not agrees(game, naive, case, case.answer, got):
                wrong.append((case, got))
            asked.append((case, got))
        except TimeoutError:
            return {"left_out": "hangs"}
        except Exception:
            raises = True
    if not wrong and not raises:
        return None
    for habit in () if raises else HABITS.get(game, ()):
        app = with_habits(naive, [habit])
        if all(agrees(game, naive, case, app(case.question), got) for case, got in wrong + asked):
            return {"left_out": f"is the habit {habit}"}
    positions = [(case.answer["position"], got["position"]) for case, got in wrong if "position" in got]
    loses = any(all_cards(right) != all_cards(found) for right, found in positions)
    return {"under": under, "raises": raises, "loses_cards": loses, "wrong": len(wrong), "asked": len(asked)}


def viability(mutant):
    """Return the rule set under which a mutant is a bug and how it shows, or why it is `left_out`."""
    results = (try_under(mutant, under) for under in RULE_SETS[mutant.game])
    return next(filter(None, results), {"left_out": "changes no answer"})
