"""`check` and `identify` on programs that deal for themselves and keep their game."""

import json
import re
import sys
from pathlib import Path

import pytest

import ligretto_spec as ls
from tests.engines.deep_bugs import DEEP_BUGS
from tests.engines.dice.bugs import BUGS as DICE_BUGS
from tests.engines.habits import FORMS, IDIOT_HABITS, LIGRETTO_HABITS, reported, with_habits
from tests.engines.idiot import naive as idiot
from tests.engines.idiot.bugs import BUGS as IDIOT_BUGS
from tests.engines.ligretto.bugs import BUGS
from tests.engines.ligretto.naive import PRESETS, Naive
from tests.engines.live import Live
from tests.engines.questions import NAIVE
from tests.engines.stress.bugs import BUGS as STRESS_BUGS

from .sampling import QUICK, some

pytestmark = pytest.mark.slow

ENGINES = {
    **dict.fromkeys(PRESETS, Naive),
    **dict.fromkeys(idiot.PRESETS, idiot.Naive),
}
OF_THE_ROW = ("first-gap", "refill-is-build")
PLAIN_MOVES = ["play", "flip", "recycle", "refill", "call"]
SECOND_ROUND = {"handicap": {"kind": "progressive", "step": 2}}


def engine(name, **switches):
    return ENGINES[name](name, **switches) if name in ENGINES else NAIVE[name](**switches)


def checked(app, effort=QUICK, **more):
    return ls.check(app, app.engine.rules, effort=effort, **more)


def rules_of(report):
    return [failure.rule for failure in report.failures]


@pytest.mark.parametrize("name", some([*ENGINES, "dice", "stress"], ["ligretto", "idiot"], ["dice", "stress", "nerts"]))
def test_a_right_engine_conforms_though_it_ignores_the_seed_and_throws(name):
    report = checked(Live(engine(name, rulings=False), seeded=False, throws=True), effort=0.25)
    assert report.verdict == "conforms", str(report)
    assert len(report.passed) >= 7
    assert "ValueError: illegal move" in report.notes[0]


@pytest.mark.parametrize("game", NAIVE)
def test_whole_rounds_reach_nearly_every_rule(game):
    loaded, live = (
        checked(Live(NAIVE[game](), ops=ops), 1) for ops in (NAIVE[game]().hello["ops"], ["winners"][: game != "idiot"])
    )
    assert (loaded.verdict, live.verdict) == ("conforms", "conforms")
    assert len(set(loaded.passed) - set(live.passed)) <= 2


@pytest.mark.parametrize(
    "habit", some([*LIGRETTO_HABITS, *FORMS, *IDIOT_HABITS], ["no-owners"], ["one-button", "no-burnt"])
)
def test_a_habit_is_named_and_is_no_fault(habit):
    rules = {"refill": {"kind": "by-move"}, "building": {"kind": "down"}} if habit in OF_THE_ROW else "ligretto"
    app = with_habits(idiot.Naive() if habit in IDIOT_HABITS else Naive(rules), [habit])
    report = checked(Live(app, scores=False), effort=QUICK if habit == "no-owners" else 0.6)
    assert (report.verdict, list(report.habits)) == ("conforms", reported([habit])), str(report)


def test_a_table_size_that_is_not_supported_is_left_out():
    app = Live(Naive())

    def only_three(request):
        return {"unsupported": "three only"} if request.get("players", 3) != 3 else app(request)

    report = ls.check(only_three, "ligretto", effort=QUICK)
    assert (report.verdict, "centre.ascending" in report.passed) == ("conforms", True)


def test_a_hint_counts_the_piles_as_the_program_lists_them():
    app, piles = Live(Naive()), []

    def with_an_empty_place(request):
        if "pile" in (move := request.get("move", {})):
            piles.append(move["onto"] is None or move["onto"] in app.state["centre"][::-1][move["pile"] - 1])
        answer = app(request)
        if request["op"] == "move":
            answer["position"]["centre"] = [[], *answer["position"]["centre"][::-1]]
        return answer

    assert ls.check(with_an_empty_place, "ligretto", effort=QUICK)
    assert len(piles) > 30
    assert all(piles)


def test_a_new_pile_is_aimed_at_the_first_empty_place():
    """An app with a fixed array of places has none past its end."""
    app, centre = Live(Naive()), []

    def with_fixed_places(request):
        if (move := request.get("move", {})).get("onto", "") is None and centre[move["pile"]]:
            raise ValueError("that place is taken")
        answer = app(request)
        if "position" in answer:
            centre[:] = answer["position"]["centre"] = (answer["position"]["centre"] + [[]] * 49)[:49]
        return answer

    report = ls.check(with_fixed_places, "ligretto", effort=QUICK)
    assert (report.verdict, "centre.opens-with-one" in report.passed) == ("conforms", True), str(report)


@pytest.mark.parametrize("preset", ["ligretto", "nerts"])
def test_what_hello_hides_has_not_passed_and_the_reason_is_given(preset):
    hello = {"lacks": ["not-available", "wrong-colour"], "moves": ["play", "flip", "recycle", "call"]}
    reasons = checked(Live(Naive(preset), hello=hello, scores=False), effort=0.05).not_checked
    assert (reasons.get("play.sources"), reasons.get("centre.same-colour")) == ("waived", "waived")
    assert reasons["collision.one-stays"] == 'the program has no move "race"'
    assert reasons["score.round"].startswith('no live round ended with "scores"')


def test_one_button_that_is_listed_only_as_a_flip_plays_whole_rounds():
    app, recycles = Live(with_habits(Naive(), ["one-button"]), hello={"moves": ["play", "flip", "call"]}), []

    def counting(request):
        if (move := request.get("move")) and move["do"] == "flip":
            recycles.append(not app.state["players"][move["player"]]["hand"])
        return app(request)

    report = ls.check(counting, "ligretto", effort=0.3)
    assert (report.verdict, report.habits) == ("conforms", ("one-button",)), str(report)
    assert {"hand.recycle", "end.call"} <= set(report.passed)
    assert sum(recycles) > len(recycles) / 15  # A hand lasts for at most nine flips.


def test_a_bug_in_the_move_that_a_habit_makes_does_not_disprove_the_habit():
    class OddOnly(Naive):
        def do_recycle(self, s, m):
            return super().do_recycle(s, m) if len(s["players"][m["player"]]["discard"]) % 2 else {"legal": False}

    report = checked(Live(with_habits(OddOnly(), ["one-button"])), effort=0.3)
    assert (report.habits, rules_of(report)) == (("one-button",), ["hand.recycle"]), str(report)


def test_a_habit_that_only_some_seats_have_is_a_finding():
    class Some(Naive):
        def judge(self, s, m):
            is_pressed = m["do"] == "flip" and m["player"] == 0 and not s["players"][0]["hand"]
            return super().judge(s, {"do": "recycle", "player": 0} if is_pressed else m)

    report = checked(Live(Some(rulings=False)), effort=0.3)
    assert (report.habits, rules_of(report)) == ((), ["hand.flip"]), str(report)


def test_a_finding_shows_the_move_that_a_habit_made():
    class LosesACard(Naive):
        def do_recycle(self, s, m):
            ruling = super().do_recycle(s, m)
            del s["players"][m["player"]]["hand"][: ruling["legal"] and m["player"]]
            return ruling

    app = with_habits(LosesACard(), ["flip-recycles"])
    report = checked(Live(app, hello={"moves": ["play", "flip"]}), effort=0.3)
    assert re.search(r"move +seat (\d) flips\n +by habit +seat \1 recycles", str(report)), str(report)


def test_a_wrong_turn_shows_who_is_out():
    bug = IDIOT_BUGS["turn-goes-to-seats-that-are-out"]
    report = checked(Live(bug.engine(bug.under, rulings=False), hello={"players": [4, 4]}), effort=0.3)
    assert rules_of(report) == ["turn.order"]
    assert re.search(r"seat \d .* out first", str(report)), str(report)


PLANTED = {**BUGS, **DEEP_BUGS["ligretto"], **{f"idiot/{name}": bug for name, bug in IDIOT_BUGS.items()}}
PLANTED |= {f"dice/{name}": bug for name, bug in DICE_BUGS.items()}
PLANTED |= {f"stress/{name}": bug for name, bug in STRESS_BUGS.items()}
SAMPLE = [
    "colour-ignored",
    "discard-locks-below-the-packet",
    "idiot/draws-one-card-only",
    "dice/any-higher-number-fits",
    "stress/draws-from-the-bottom",
    "whole-packet-in-play",
    "discard-keeps-played-card",
    "refill-from-stack-bottom",
    "flip-from-hand-bottom",
    "penalty-goes-on-top-of-stack",
    "idiot/ace-is-low",
]


@pytest.mark.parametrize("name", some(SAMPLE, SAMPLE[:1], SAMPLE[1:5]))
def test_a_bug_is_one_finding_of_one_move(name):
    bug = PLANTED[name]
    report = checked(Live(bug.engine(bug.under, rulings=False)), effort=QUICK if name == SAMPLE[0] else 1)
    assert len(report.failures) == 1, str(report)
    (failure,) = report.failures
    assert failure.rule in (getattr(bug, "rules", None) or [bug.rule]), str(report)
    assert (failure.request["op"], len(failure.request["moves"]), failure.replays) == ("play", 1, True)
    assert failure.game[-1]["move"]["do"] == failure.request["moves"][0]["do"]


def test_scores_are_compared_with_the_count_of_the_checker():
    class Generous(Naive):
        def score(self, count):
            return super().score(count) + 1

    assert rules_of(checked(Live(Generous()), effort=0.3)) == ["score.round"]


def test_an_error_in_answer_to_a_legal_move_is_shown():
    class NoRecycle(Naive):
        def do_recycle(self, s, m):
            raise KeyError("waste")

    report = checked(Live(NoRecycle(), hello={"moves": ["play", "flip", "recycle"]}))
    assert rules_of(report) == ["hand.recycle"]
    assert "KeyError: 'waste'" in str(report)


class FlipsRunOut(Naive):
    """It allows 60 flips, and starts to count again whenever a position is loaded."""

    def read(self, position):
        self.flips = 0
        return super().read(position)

    def do_flip(self, s, m):
        self.flips += 1
        return {"legal": False} if self.flips > 60 else super().do_flip(s, m)


def test_a_program_with_both_ways_in_gets_both():
    """A bug that needs no history is shrunk by loading, and one in hidden state keeps its game."""

    class Both(FlipsRunOut, BUGS[SAMPLE[0]].engine):
        def op_play(self, request):
            return super().op_play(request) if len(request["moves"]) < 2 else {"unsupported": "one move at a time"}

    report = checked(Live(Both(rulings=False), ops=["play"], hello={"moves": ["play", "flip", "recycle"]}), effort=1)
    assert {each.request["moves"][0]["do"]: bool(each.game) for each in report.failures} == {
        "play": False,
        "flip": True,
    }


@pytest.mark.parametrize("name", some([*ENGINES, "dice", "stress"], slow=["ligretto-2017", "shithead"]))
def test_a_preset_is_identified(name):
    app = Live(engine(name, rulings=False), ops=["winners"] if name not in idiot.PRESETS else [], seeded=False)
    identity = ls.identify(app)
    assert not identity.unexplained, str(identity)
    found, true = ls.to_json(identity.rules), app.engine.rules
    wrong = {option for option in true if found[option] != true[option]}
    assert wrong <= {*identity.undetermined, "deck"}, str(identity)
    assert len(identity.undetermined) <= 4, str(identity)


@pytest.mark.parametrize(
    ("change", "setting"), [({"deck": {"order": "down"}}, "deck.order=down"), (SECOND_ROUND, "handicap.step=2")]
)
def test_a_house_rule_of_the_deal_or_the_deck_is_identified(change, setting):
    identity = ls.identify(Live(Naive(change)))
    assert setting in [each for departure in identity.departures for each in departure.set]
    assert not identity.unexplained


def test_a_limit_on_piles_is_not_taken_for_a_house_rule():
    class TwoPiles(Naive):
        def why_not_play(self, s, m):
            return super().why_not_play(s, m) or ("needs-one" if m["onto"] is None and len(s["centre"]) > 1 else None)

    report = ls.check(
        Live(TwoPiles("ligretto-online", rulings=False), hello={"moves": ["play", "flip", "recycle", "refill"]}),
        effort=0.5,
    )
    assert (report.departures, rules_of(report)) == ((), ["centre.opens-with-one"]), str(report)


def test_a_house_rule_that_refuses_is_identified_beside_a_bug_that_does():
    class NoFives(Naive):
        def why_not_play(self, s, m):
            return super().why_not_play(s, m) or ("wrong-number" if m["card"][1:] == "5" else None)

    app = Live(NoFives({"stack_play": {"kind": "never"}}, rulings=False), hello={"moves": PLAIN_MOVES})
    identity = ls.identify(app)
    assert ("stack_play=never",) in [each.set for each in identity.departures], str(identity)
    assert len(identity.unexplained) == 1, str(identity)


@pytest.fixture
def saved(command, tmp_path, monkeypatch):
    """Checks a live template that ignores colours, and gives the command for its saved case."""
    monkeypatch.chdir(tmp_path)
    right = command("adapter", "python", "--live").out

    def run(*edits):
        text = right.replace("card.colour == top.colour and ", "")
        for old, new in edits:
            text = text.replace(old, new)
        (tmp_path / "adapter.py").write_text(text)
        (tmp_path / "right.py").write_text(right)
        return command("check", "--rules", "ligretto", "--effort", "0.05", "--", sys.executable, "adapter.py")

    return run


def rerun(command, adapter):
    return command("check", "--case", "failures/centre.same-colour.jsonl", "--", sys.executable, adapter)


def test_a_saved_game_fails_again_until_the_bug_is_fixed(command, saved):
    assert "rerun " in saved().out
    assert (rerun(command, "adapter.py").status, rerun(command, "right.py").status) == (1, 0)


def test_a_wrong_deal_is_saved_as_a_start(command, saved):
    saved(("{2: 5, 3: 4}", "{3: 4}"))
    case = ["check", "--case", "failures/setup.row.jsonl", "--", sys.executable]
    assert json.loads(Path(case[2]).read_text())["op"] == "start"
    assert (command(*case, "adapter.py").status, command(*case, "right.py").status) == (1, 0)


def test_a_game_that_does_not_follow_the_seed_says_so(command, saved):
    out = saved(
        ('request.get("seed")', "os.getpid() + next(GAMES)"),
        ("import json", "import json, os\nGAMES = iter(range(999))"),
    ).out
    assert "cannot be replayed" in out
    assert "rerun " not in out
    ran = rerun(command, "adapter.py")
    assert (ran.status, "cannot be replayed" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ({"op": "move", "move": {"do": "flip", "player": 0}}, 'the last line needs the "checked_as"'),
        ({"op": "move", "move": {"do": "flop"}}, "request 2"),
        ({"op": "deal", "players": 2}, 'request 2: a live game is one "start"'),
    ],
)
def test_a_damaged_saved_game_is_an_error(command, tmp_path, second, words):
    (path := tmp_path / "case.jsonl").write_text(f'{{"op": "start", "players": 2}}\n{json.dumps(second)}\n')
    ran = command("check", "--case", path, "--", "unused")
    assert (ran.status, words in ran.err) == (2, True), ran.err
