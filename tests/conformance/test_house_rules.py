"""`check`, `identify` and `diff` under a handicap, a remedy by agreement and an open match, and with users' kinds."""

import pytest

import ligretto_spec as ls
from tests import own_kinds as own
from tests.engines.ligretto.naive import Naive

pytestmark = pytest.mark.slow

FIXED = {"handicap": {"kind": "fixed", "extra": [3, -2, 0, 40]}, "misplay": "take-back"}
PROGRESSIVE = {"handicap": {"kind": "progressive", "step": 2}, "misplay": "take-back"}
AGREEMENT = {"stalemate": {"kind": "reshuffle", "trigger": "agreement"}}
OPEN = {"win": "open"}
QUICK = 0.3


def only(*ops):
    return {"hello": {"ops": list(ops)}}


@pytest.mark.parametrize("rules", [FIXED, PROGRESSIVE | AGREEMENT | OPEN], ids=["fixed", "the-others"])
def test_a_right_engine_conforms(rules):
    report = ls.check(Naive(rules), rules, effort=QUICK)
    assert report.verdict == "conforms"
    assert {"setup.handicap", "stalemate.when", "match.win"} <= set(report.passed)


@pytest.mark.parametrize(
    ("rules", "ops", "settings"),
    [
        ({"handicap": {"kind": "fixed", "extra": [3, -2]}}, ["deal"], ["handicap=fixed", "handicap.extra=3,-2"]),
        ({"handicap": {"kind": "progressive", "step": 3}}, ["deal"], ["handicap=progressive", "handicap.step=3"]),
        ({}, ["deal"], []),
        (OPEN, ["winners"], ["win=open"]),
        (AGREEMENT, ["deal", "play"], ["stalemate.trigger=agreement"]),
    ],
    ids=["fixed", "progressive", "none", "open", "agreement"],
)
def test_identify_names_the_house_rule(rules, ops, settings):
    found = ls.identify(Naive(rules, rulings=False, **only(*ops)))
    assert [setting for each in found.departures for setting in each.set] == settings
    assert not found.unexplained
    assert not set(found.undetermined) & {*rules, *(["handicap"] if "deal" in ops else [])}


class OnlyTheFirstOfEqualsGetsMore(Naive):
    def tops_round(self, seat, scores):
        return seat == scores.index(max(scores))


class TheMatchLeaderGetsMore(Naive):
    def extra(self, seat, rounds):
        return super().extra(seat, [self.totals(rounds[:count]) for count in range(1, len(rounds) + 1)])


class TheStackEatsTheRow(Naive):
    def stack_size(self, players, seat, rounds):
        return min(super().stack_size(players, seat, rounds), len(self.deck()) - 5)


class IgnoresTheRounds(Naive):
    def extra(self, seat, rounds):
        return super().extra(seat, [])


class AnAgreedRemedyCanBeDead(Naive):
    def dead(self, s):
        return self.hopeless(s)


class StillWaitsForAStalemate(Naive):
    def why_not_stalemate(self, s):
        return None if self.stuck(s) else "not-stuck"


class StillStopsAt99(Naive):
    def due(self, rounds, totals):
        return max(totals) >= 99


@pytest.mark.parametrize(
    ("engine", "rules", "op", "fair"),
    [
        (OnlyTheFirstOfEqualsGetsMore, PROGRESSIVE, "deal", ["setup.handicap"]),
        (TheMatchLeaderGetsMore, PROGRESSIVE, "deal", ["setup.handicap"]),
        (TheStackEatsTheRow, FIXED, "deal", ["setup.handicap"]),
        (IgnoresTheRounds, PROGRESSIVE, "deal", ["setup.handicap"]),
        (AnAgreedRemedyCanBeDead, AGREEMENT, "play", ["stalemate.dead", "stalemate.remedy"]),
        (StillWaitsForAStalemate, AGREEMENT, "play", ["stalemate.when"]),
        (StillStopsAt99, OPEN, "winners", ["match.win"]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_bug_in_a_house_rule_is_one_finding(engine, rules, op, fair):
    (failure,) = ls.check(engine(rules, rulings=False, **only(op)), rules, effort=QUICK).failures
    assert failure.rule in fair


def test_a_program_that_ignores_the_rounds_has_no_handicap():
    (failure,) = ls.check(Naive(**only("deal")), {"handicap": "progressive"}).failures
    assert failure.house_rule == ("handicap=none",)


@pytest.mark.parametrize(
    ("rules", "op"),
    [
        ({"handicap": FIXED["handicap"]}, "deal"),
        ({"handicap": "progressive"}, "deal"),
        (AGREEMENT, "play"),
        (OPEN, "winners"),
    ],
)
def test_diff_has_a_witness_that_the_naive_engine_confirms(rules, op):
    (found,) = ls.diff("ligretto", rules).differences
    assert ([found.option], found.witness["op"]) == (list(rules), op)
    assert Naive()(found.witness) != Naive(rules)(found.witness)


@pytest.mark.parametrize(
    ("a", "b"),
    [({}, {"handicap": {"kind": "fixed", "extra": [0, 0]}}), (OPEN, {"win": {"kind": "open", "ties": "play-on"}})],
)
def test_a_setting_that_can_never_show_is_masked(a, b):
    found = ls.diff(a, b)
    assert (found.differences, list(found.masked)) == ((), list(b))


@pytest.mark.parametrize(
    ("option", "policy"),
    [
        ("misplay", own.Confiscate()),
        ("stalemate", own.DropDiscards()),
        ("flip", own.Peek()),
        ("scoring", own.Halves()),
        ("handicap", own.HalfACard()),
        ("win", own.CountsFromOne()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_kind_that_breaks_an_invariant_is_named_as_the_cause(option, policy):
    rules = ls.Rules(**{option: policy})
    for tool in (lambda: ls.diff("ligretto", rules), lambda: ls.check(Naive(), rules)):
        with pytest.raises(ls.InvalidInput, match=f'^your kind "{policy.kind}" of {option} breaks the invariant'):
            tool()


def test_the_command_names_a_broken_kind_with_no_traceback(command):
    ran = command("simulate", "--plugin", own.__file__, "--set", "recycle=bad.doubling")
    assert ran.status == 2
    assert ran.err.startswith('error: your kind "bad.doubling" of recycle breaks the invariant conservation: seat 0')


def test_the_tools_keep_to_the_tables_that_a_kind_serves():
    rules, sizes = ls.Rules(win=own.Teams()), set()

    def program(request):
        if request["op"] == "hello":
            return {"ops": ["deal", "winners"]}
        sizes.add(request.get("players") or len(request["rounds"][0]))
        return ls.ask(request, rules)

    assert (ls.check(program, rules, effort=QUICK).verdict, sizes) == ("conforms", {6, 8})
    (found,) = ls.diff("ligretto", rules).differences
    assert len(found.witness["rounds"][0]) == 6


def test_reports_take_a_subclass_that_cannot_be_saved():
    rules = ls.Rules(scoring=own.Unnamed())
    report, found = ls.check(Naive(**only("score")), rules, effort=QUICK), ls.diff("ligretto", rules)
    assert [failure.rule for failure in report.failures] == ["score.round"]
    assert report.to_json()["rules"]["scoring"]["kind"] == "tests.own_kinds.Unnamed"
    assert found.to_json()["differences"][0]["option"] == "scoring"
    assert all("tests.own_kinds.Unnamed" in str(each) for each in (report, found))


def test_identify_tries_the_kinds_that_it_is_given():
    rules = ls.Rules(win=own.Teams())

    def program(request):
        return {"ops": ["winners"], "players": [6, 8]} if request["op"] == "hello" else ls.ask(request, rules)

    found = ls.identify(program, kinds=[own.Teams])
    assert (found.rules.win, found.unexplained) == (own.Teams(), ())
    assert ls.identify(program).unexplained
