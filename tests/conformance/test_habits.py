"""Habits are modelled, not excused. What a program cannot hold is no evidence against a rule."""

from random import Random

import pytest

import ligretto_spec as ls
from tests.engines.habits import FORMS, IDIOT_HABITS, LIGRETTO_HABITS, reported, with_habits
from tests.engines.idiot import naive as idiot
from tests.engines.ligretto.bugs import BUGS
from tests.engines.ligretto.naive import Naive, read_rules
from tests.engines.live import Live

from .sampling import QUICK, some

pytestmark = pytest.mark.slow

EVERY_HABIT_SHOWS = {"refill": "by-move", "building": "down", "misplay": "take-back"}
OF_THE_ROW = {"first-gap", "refill-is-build"}


def mix(seed, without=()):
    """Some habits, each in one of its forms."""
    rng = Random(seed)
    forms = [[habit, *(form for form in FORMS if FORMS[form] == habit)] for habit in LIGRETTO_HABITS]
    return [rng.choice(each) for each in forms if rng.random() < 0.5 and each[0] not in without]


@pytest.mark.parametrize("habit", some([*LIGRETTO_HABITS, *FORMS], slow=["first-gap", "reuses-places"]))
def test_one_habit_is_named_and_conforms(habit):
    report = ls.check(with_habits(Naive(EVERY_HABIT_SHOWS), [habit]), EVERY_HABIT_SHOWS, effort=0.3)
    assert (report.verdict, sorted(report.habits)) == ("conforms", reported([habit])), str(report)


@pytest.mark.parametrize("seed", some(range(12), [0], range(3)))
def test_any_mix_of_habits_conforms(seed):
    habits = mix(seed)
    report = ls.check(with_habits(Naive(EVERY_HABIT_SHOWS), habits), EVERY_HABIT_SHOWS, seed=seed, effort=0.3)
    assert report.verdict == "conforms", str(report)
    assert set(report.habits) <= set(reported(habits))


def test_both_habits_of_the_row_go_together_where_there_is_no_building():
    report = ls.check(with_habits(Naive("ligretto-2017"), OF_THE_ROW), "ligretto-2017", effort=0.3)
    assert (report.verdict, "first-gap" in report.habits) == ("conforms", True), str(report)


@pytest.mark.parametrize("preset", some(["ligretto", "ligretto-2017", "dutch-blitz", "nerts"], slow=["ligretto"]))
def test_habits_do_not_disturb_the_search_for_the_rules(preset):
    report = ls.check(with_habits(Naive(preset), LIGRETTO_HABITS))
    assert (report.verdict, report.departures) == ("conforms", ()), str(report)


@pytest.mark.parametrize("habits", some([IDIOT_HABITS[:1], IDIOT_HABITS[1:], IDIOT_HABITS], [IDIOT_HABITS]), ids=str)
def test_the_habits_of_idiot_conform(habits):
    report = ls.check(with_habits(idiot.Naive("shithead"), habits), "shithead", effort=QUICK)
    assert (report.verdict, sorted(report.habits)) == ("conforms", reported(habits)), str(report)


BESIDE_HABITS = ["refill-from-stack-bottom", "penalty-goes-on-top-of-stack", "build-up-too", "run-arrives-upside-down"]


@pytest.mark.parametrize("seed", some(range(3), slow=[0]))
@pytest.mark.parametrize("name", BESIDE_HABITS)
def test_a_bug_beside_habits_fails_for_that_bug_alone(name, seed):
    bug = BUGS[name]
    report = ls.check(with_habits(bug.build(), mix(f"{name}{seed}")), bug.rule_set, seed=seed, effort=0.3)
    assert len(report.failures) == 1, str(report)
    assert report.failures[0].rule in bug.rules


def test_one_button_may_be_listed_as_a_flip_alone():
    app = with_habits(Naive("ligretto"), ["one-button"])
    app.hello |= {"ops": ["play"], "moves": ["flip"]}
    report = ls.check(app, "ligretto", effort=0.05)
    assert (report.verdict, report.habits) == ("conforms", ("one-button",)), str(report)


@pytest.mark.parametrize("recycle", some(["and_flip", "shuffle"], slow=["and_flip"]))
@pytest.mark.parametrize("is_live", [False, True])
def test_the_recycle_of_a_button_that_is_listed_as_a_flip_is_identified(recycle, is_live):
    rules = {"recycle": {"and_flip": True} if recycle == "and_flip" else {"kind": "shuffle"}}
    app = with_habits(Naive(rules), ["one-button"])
    app.hello |= {"ops": ["deal", "play"], "moves": ["play", "flip", "call"]}
    report = ls.check(Live(app) if is_live else app, effort=QUICK)
    assert (report.verdict, report.rules.recycle) == ("conforms", ls.load_rules(rules).recycle), str(report)


def test_strict_allows_only_the_declared_habits():
    app = with_habits(Naive("ligretto"), ["one-button"])
    assert ls.check(app, "ligretto", effort=0.05, strict=True).verdict == "fails"
    app.hello["habits"] = ["one-button"]
    ls.check(app, "ligretto", effort=0.05, strict=True).assert_conforms()


def test_a_habit_that_is_followed_only_sometimes_is_a_finding():
    plain, app = Naive("ligretto", rulings=False), with_habits(Naive("ligretto"), ["flip-recycles"])

    def program(request):
        return (plain if any(move.get("player") for move in request.get("moves", ())) else app)(request)

    report = ls.check(program, "ligretto", effort=QUICK)
    assert (report.habits, [failure.rule for failure in report.failures]) == ((), ["hand.flip"])


class OpensOnAFinishedPile(Naive):
    def judge(self, s, m):
        is_finished = any(m.get("onto") in pile and len(pile) == 10 for pile in s["centre"])
        return super().judge(s, {**m, "onto": None} if is_finished and self.opens(m["card"]) else m)


def test_a_one_may_take_the_place_of_a_finished_pile():
    app = OpensOnAFinishedPile("ligretto", rulings=False, hello={"ops": ["play"], "moves": ["play"]})
    report = ls.check(app, "ligretto", effort=0.3)
    assert (report.verdict, report.habits) == ("conforms", ("no-finished-piles",)), str(report)


def test_a_face_down_card_is_not_played_by_name():
    engine, named = idiot.Naive("shithead"), []

    def program(request):
        for move in request.get("moves", ())[:1]:
            own = request["position"]["players"][move["player"]]
            if len(move.get("cards", ())) == 1 and not (own["hand"] or own["up"] or request["position"]["over"]):
                named.append(move["cards"][0] in own["down"])
        return engine(request)

    ls.check(program, "shithead", effort=QUICK).assert_conforms()
    assert not any(named)


class KeepsThreePiles(Naive):
    def read(self, position):
        return super().read({**position, "centre": position["centre"][:3]})


def test_a_position_that_changes_on_loading_counts_against_no_rule():
    report = ls.check(with_habits(KeepsThreePiles("ligretto"), []), "ligretto", effort=QUICK)
    assert (report.verdict, report.unloadable > 0) == ("conforms", True), str(report)
    assert str(report).count("cannot hold") == 1


def test_a_program_that_holds_no_position_could_not_run():
    engine = Naive(read_rules("ligretto"))

    def program(request):
        return {"ops": ["play"]} if request["op"] == "hello" else engine({"op": "deal", "players": 2})

    assert ls.check(program, "ligretto", effort=0.02).verdict == "could-not-run"


def test_a_button_whose_recycle_is_always_wrong_is_still_one_button():
    class LosesACard(Naive):
        def do_recycle(self, s, m):
            ruling = super().do_recycle(s, m)
            del s["players"][m["player"]]["hand"][: ruling["legal"]]
            return ruling

    app = with_habits(LosesACard(rulings=False, hello={"ops": ["play"]}), ["flip-recycles"])
    report = ls.check(app, "ligretto", effort=QUICK)
    assert (report.habits, [each.rule for each in report.failures]) == (("one-button",), ["deck.cards"]), str(report)
