"""The test of leaks, on planted bugs in every game."""

import json
from itertools import count
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.conformance import leaks
from ligretto_spec.conformance.check.cases import checked_cases, read_cases, write_case
from ligretto_spec.conformance.check.run import run
from ligretto_spec.conformance.check.settings import Settings
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.protocol import registry


def viewer(game, extra):
    """A program that sends the oracle's view, and whatever `extra` makes of the position and the seat."""
    rules = registry.default_rules(game)

    def program(request):
        if request["op"] == "hello":
            return {"game": game, "rules": {"game": game}, "ops": ["view", "deal"]}
        answer = ls.ask(request, rules)
        if request["op"] != "view":
            return answer
        return {"view": {"table": answer["view"], **extra(request["position"], request["player"])}}

    return program


def check(game, extra):
    """Only the views that `check` would ask for, which is much quicker."""
    rules = registry.default_rules(game)
    return run(viewer(game, extra), Settings(rules=rules, cases=tuple(leaks.questions_for(Judge(rules), 0, 0.1))))


def causes(report):
    return [failure.cause for failure in report.failures]


def each_seats(name, pick=lambda cards: cards, key="sent"):
    return lambda position, seat: {key: [pick(player[name]) for player in position["players"]]}


def noise():
    rng, ticks = Random(0), count()

    def extra(position, seat):
        tick = next(ticks)
        keys = {f"id{rng.random()}": 1, "list": [0] * rng.randrange(3)}
        return {"clock": tick // 7, "parity": tick % 2, "coin": rng.random() < 0.5, "id": rng.random(), **keys}

    return extra


@pytest.mark.parametrize("game", ["ligretto", "idiot", "stress"])
def test_a_right_view_with_a_clock_and_random_ids_passes(game):
    assert check(game, noise()).verdict == "conforms"


@pytest.mark.parametrize(
    ("game", "extra"),
    [
        ("ligretto", lambda position, seat: {"mine": position["players"][seat]}),
        ("ligretto", each_seats("discard")),
        ("ligretto", each_seats("hand", len)),
        ("idiot", lambda position, seat: {"mine": position["players"][seat]["hand"]}),
    ],
)
def test_what_a_seat_may_know_is_not_a_leak(game, extra):
    assert check(game, extra).verdict == "conforms"


def test_dice_hides_nothing():
    assert ls.check(viewer("dice", lambda position, seat: position), effort=0.1).verdict == "conforms"


@pytest.mark.parametrize(
    ("game", "extra", "expected"),
    [
        ("ligretto", each_seats("hand"), ["setup.hand/leaks/sent"]),
        ("ligretto", each_seats("hand", sorted), ["setup.hand/leaks/sent"]),
        ("ligretto", each_seats("stack", lambda cards: cards[-2:]), ["setup.stack/leaks/sent"]),
        ("ligretto", each_seats("stack", sorted, "stacks"), ["setup.stack/leaks/stacks"]),
        ("ligretto", each_seats("hand", lambda cards: "R1" in cards), ["setup.hand/leaks/sent"]),
        (
            "ligretto",
            lambda position, seat: position,
            ["setup.stack/leaks/players.stack", "setup.hand/leaks/players.hand"],
        ),
        ("idiot", lambda position, seat: {"next": position["stock"][-1:]}, ["setup.deal/leaks/next"]),
        ("idiot", lambda position, seat: {"mine": position["players"][seat]["down"]}, ["setup.deal/leaks/mine"]),
        ("idiot", each_seats("hand", lambda cards: dict.fromkeys(cards, 1)), ["setup.deal/leaks/sent"]),
        ("stress", lambda position, seat: {"mine": position["players"][seat]["hand"]}, ["stress.deal/leaks/mine"]),
    ],
)
def test_a_leak_is_found_under_the_rule_that_hides_the_cards(game, extra, expected):
    assert causes(check(game, extra)) == expected


def test_a_leak_is_found_beside_a_clock_and_its_path_is_named():
    clock, hands = noise(), each_seats("hand")
    report = ls.check(viewer("ligretto", lambda *asked: clock(*asked) | hands(*asked)), effort=0.1)
    assert causes(report) == ["setup.hand/leaks/sent"]
    assert "view.sent[1][0]" in str(report)
    assert "setup.hand" not in report.passed


def test_accepting_one_path_does_not_accept_another(tmp_path):
    path = tmp_path / "accepted.toml"
    path.write_text('[[departure]]\nrule = "stress.deal"\ncause = "stress.deal/leaks/sent"\n')
    for key, verdict in (("sent", "conforms"), ("debug", "fails")):
        assert ls.check(viewer("stress", each_seats("hand", key=key)), effort=0.1, accept=path).verdict == verdict


def test_the_saved_case_shows_the_leak_until_it_is_fixed(tmp_path):
    report, path = check("ligretto", each_seats("hand", sorted)), tmp_path / "case.jsonl"
    path.write_text(write_case(report.rules, (), report.failures[0]))
    assert json.loads(path.read_text())["op"] == "view"
    rules, requests = read_cases(path, ())
    settings = Settings(rules=rules, cases=checked_cases(path, rules, requests))
    assert causes(run(viewer("ligretto", each_seats("hand", sorted)), settings)) == causes(report)
    assert run(viewer("ligretto", each_seats("hand", len)), settings).verdict == "conforms"


def test_an_answer_without_a_view_is_a_finding():
    report = ls.check(lambda request: {"game": "stress", "ops": ["view"], "rules": "stress"}, effort=0.1)
    assert (report.verdict, causes(report)) == ("fails", ["stress.deal/no-view-malformed"])
