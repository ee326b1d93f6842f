"""No bug hides behind another, or behind an accepted finding."""

import json
from itertools import islice

import pytest

import ligretto_spec as ls
from tests.compatibility.commands import STORED
from tests.engines.combined import combine, usable_combinations
from tests.engines.deep_bugs import DEEP_BUGS
from tests.engines.dice.bugs import BUGS as DICE
from tests.engines.idiot.bugs import BUGS as IDIOT
from tests.engines.ligretto.bugs import BUGS as LIGRETTO
from tests.engines.ligretto.naive import Naive
from tests.engines.stress.bugs import BUGS as STRESS

from .sampling import QUICK, some

BUGS = {"ligretto": LIGRETTO, "idiot": IDIOT, "dice": DICE, "stress": STRESS}
USUAL_OPS = {
    "ligretto": {"ops": ["hello", "fits", "deal", "play", "stuck", "score", "winners"]},
    "idiot": {"ops": ["hello", "deal", "play", "winners"]},
}
RELEASED_BLAME = json.loads((STORED / "accepted/planted-bugs.answer.json").read_text(encoding="utf-8"))
"""For each planted bug, the rules that the first release wrote into a file of accepted departures."""


def check(game, names, **more):
    engine = combine([BUGS[game][name] for name in names], rulings=False, hello=USUAL_OPS.get(game))
    return ls.check(engine, engine.rules, **more)


def accepting(folder, entries):
    path = folder / "accepted.json"
    path.write_text(json.dumps({"format": 1, "departure": entries}), encoding="utf-8")
    return path


def assert_none_hides(game, names, folder):
    """Each bug is reported or its rule is not checked. A file that accepts all the others does not accept it."""
    report = check(game, names, effort=0.5)
    for name in names:
        bug = BUGS[game][name]
        assert not set(getattr(bug, "rules", None) or [bug.rule]) <= set(report.passed), f"{name}\n{report}"
    others = check(game, names[1:], effort=0.5)
    accept = accepting(folder, [{"rule": each.rule, "cause": each.cause} for each in others.failures])
    assert check(game, names, effort=0.5, accept=accept).verdict == "fails"


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1])
def test_two_bugs_that_change_the_same_place_are_both_kept(order, tmp_path):
    assert_none_hides("ligretto", ["refill-from-stack-bottom", "penalty-goes-on-top-of-stack"][::order], tmp_path)


SAMPLES = [(game, size, index) for game in BUGS for size in (2, 3) for index in range(6 if game == "ligretto" else 2)]


@pytest.mark.parametrize("sample", some(SAMPLES, slow=[("ligretto", 3, 0), ("idiot", 2, 0)]), ids=str)
def test_bugs_that_are_planted_together_do_not_hide_each_other(sample, tmp_path):
    game, size, index = sample
    (names,) = islice(usable_combinations(game, BUGS[game], size, seed=index), 1)
    assert_none_hides(game, names, tmp_path)


RELEASED = [(game, name) for game, table in RELEASED_BLAME.items() for name in table if name in BUGS[game]]


@pytest.mark.parametrize("bug", some(RELEASED, slow=RELEASED[::40]), ids="/".join)
def test_a_file_of_the_first_release_still_accepts_its_bug(bug, tmp_path):
    game, name = bug
    accept = accepting(tmp_path, [{"rule": rule} for rule in RELEASED_BLAME[game][name]])
    check(game, [name], accept=accept).assert_conforms()


DEEP = [(game, name) for game, table in DEEP_BUGS.items() for name in table]


@pytest.mark.parametrize("bug", some(DEEP, slow=DEEP), ids="/".join)
def test_a_bug_that_needs_a_rare_position_or_a_long_game_is_found(bug):
    game, name = bug
    planted = DEEP_BUGS[game][name]
    report = ls.check(planted.build(rulings=False, hello=USUAL_OPS[game]), planted.rule_set)
    assert len(report.failures) == 1, str(report)
    assert report.failures[0].rule in (getattr(planted, "rules", None) or [planted.rule])


def test_a_kind_of_move_that_is_only_ever_refused_does_not_pass():
    engine = Naive(hello={"ops": ["play"], "moves": ["call", "flip"]})

    def program(request):
        answer = engine(request)
        made = zip(request.get("moves", ()), answer.get("rulings", ()), strict=True)
        return {"unsupported": "no"} if any(move["do"] == "call" and each["legal"] for move, each in made) else answer

    report = ls.check(program, "ligretto", effort=QUICK)
    assert ("hand.flip" in report.passed, "end.call" in report.passed) == (True, False)


@pytest.mark.slow
def test_a_late_card_that_is_doubled_on_a_pile_just_finished_is_found():
    engine = Naive(hello={"ops": ["play"], "moves": ["play"]})

    def program(request):
        answer, moves = engine(request), request.get("moves", ())
        if len(moves) == 2 and moves[0]["card"].endswith("10") and answer["rulings"][1].get("code") == "too-late":
            answer["position"]["players"][moves[1]["player"]]["hand"] += [moves[1]["card"]]
        return answer

    assert ls.check(program, "ligretto").verdict == "fails"


@pytest.mark.slow
def test_three_bugs_in_plays_are_three_findings_though_two_also_show_in_builds():
    class ThreeBugs(Naive):
        def in_play(self, p):
            return [*super().in_play(p), *p["stack"][-2:-1]]

        def why_not_play(self, s, m):
            return super().why_not_play(s, m) or ("needs-one" if m["onto"] is None and len(s["centre"]) > 3 else None)

        def judge(self, s, m):
            p = s["players"][m["player"]]
            is_from_discard = m.get("card") in p["discard"][-1:]
            ruling = super().judge(s, m)
            if is_from_discard and ruling["legal"] and p["hand"]:
                p["discard"].append(p["hand"].pop())
            return ruling

    engine = ThreeBugs("nerts", rulings=False, hello={"ops": ["play"], "moves": ["play", "build"]})
    report = ls.check(engine, "nerts")
    symptoms = sorted(each.cause.split("/")[1] for each in report.failures)
    assert symptoms == ["accepts-not-available", "refuses", "wrong-result"], str(report)
