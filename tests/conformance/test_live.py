"""`check` and `identify` on programs that deal for themselves and keep their game."""

import json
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
