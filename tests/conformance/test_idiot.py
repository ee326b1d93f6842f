"""`check`, `identify` and `diff` against the naive Idiot engine, sound and with one planted bug at a time."""

from itertools import permutations
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec import idiot
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.idiot.game import GAME
from tests.engines.idiot.bugs import BUGS
from tests.engines.idiot.generate import KINDS, random_rules
from tests.engines.idiot.naive import PRESETS, Naive, read_rules
from tests.spec.idiot.test_naive_engine import plain

pytestmark = pytest.mark.slow

BARE = {"rulings": False, "hello": {"ops": ["hello", "deal", "play", "winners"]}}
"""Most real engines have no rulings, and no `fits` or `legal`."""


def mostly_verify(cases, *quick):
    return [pytest.param(case, marks=[] if case in quick else [pytest.mark.verify]) for case in cases]


def assert_found(name, report):
    assert [failure.rule for failure in report.failures] == [BUGS[name].rule], str(report)
    assert len(report.failures[0].request.get("moves", ())) <= 3
    assert not report.failures[0].house_rule


def test_every_rule_has_a_planted_bug():
    assert {bug.rule for bug in BUGS.values()} == set(GAME.book.rules)


@pytest.mark.parametrize("name", ["ace-is-low", "taker-leads", "refused-move-ends-the-race", "several-eights-skip-one"])
def test_a_short_check_finds_these_bugs(name):
    assert_found(name, ls.check(BUGS[name].build(**BARE), BUGS[name].rule_set, effort=0.1))


@pytest.mark.verify
@pytest.mark.parametrize("switches", [{}, BARE], ids=["whole", "bare"])
@pytest.mark.parametrize("name", BUGS)
def test_check_finds_a_bug_once_and_names_its_rule(name, switches):
    assert_found(name, ls.check(BUGS[name].build(**switches), BUGS[name].rule_set))


@pytest.mark.parametrize("preset", mostly_verify(PRESETS, "shithead-common"))
def test_a_short_check_passes_the_sound_engine(preset):
    assert ls.check(Naive(preset), preset, effort=0.1).verdict == "conforms"


@pytest.mark.verify
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("preset", PRESETS)
def test_the_sound_engine_conforms(preset, seed):
    report = ls.check(Naive(preset), preset, seed=seed)
    assert report.verdict == "conforms", str(report)


class Forgetful(Naive):
    """Keeps no burnt cards, and reads `phase` and `chaser` but never sends them."""

    def op_play(self, request):
        position = super().op_play(request)["position"]
        return {"position": {key: position[key] for key in position if key not in ("phase", "chaser")} | {"burnt": []}}


@pytest.mark.verify
def test_an_engine_need_not_keep_burnt_cards():
    rules = read_rules({"follow_up": "race", "series": "consecutive"})
    assert ls.check(Forgetful(rules, hello={"lacks": ["burnt"]}), rules).verdict == "conforms"
    undeclared = ls.check(Forgetful(rules), rules)
    assert (undeclared.verdict, undeclared.habits) == ("conforms", ("no-burnt",))


class Silent(Naive):
    """Never sends `phase`, not even with a deal."""

    def write(self, s):
        return {key: value for key, value in super().write(s).items() if key != "phase"}


def test_a_deal_need_not_have_a_phase():
    report = ls.check(Silent("idiot-swap", **BARE))
    assert (report.verdict, report.rules) == ("conforms", idiot.load_rules("idiot-swap"))


def test_an_engine_without_play_is_known_by_its_legal_moves():
    report = ls.check(Naive("shithead", hello={"ops": ["fits", "deal", "legal", "winners"]}))
    assert (report.verdict, report.rules.pick_up) == ("conforms", idiot.PickUpAnyTime(add_face_up=True))


def test_fits_alone_does_not_tell_a_reset_from_a_burn():
    found = ls.identify(Naive(read_rules({"effects": {"burn": ["8", "10"]}}), hello={"ops": ["fits"]}))
    assert "effects" in found.undetermined
    assert found.unexplained == ()


@pytest.mark.verify
@pytest.mark.parametrize("seed", range(40))
def test_identify_recovers_a_random_rule_set(seed):
    written = random_rules(Random(seed))
    found = ls.identify(Naive(written, **(BARE if seed % 2 else {})), seed=seed)
    assert conformance_of(GAME).canonical(found.rules) == conformance_of(GAME).canonical(idiot.load_rules(written))
    assert (found.undetermined, found.unexplained) == ((), ())


@pytest.mark.verify
@pytest.mark.parametrize("name", BUGS)
def test_a_bug_is_not_taken_for_a_house_rule(name):
    found = ls.identify(BUGS[name].build(rulings=False))
    # A face-down card usually fits, so this bug undoes its house rule in most positions.
    nearest = "idiot" if name == "face-down-card-makes-one-able" else BUGS[name].rule_set
    assert found.rules == idiot.load_rules(nearest)
    assert [failure.rule for failure in found.unexplained] == [BUGS[name].rule]


def test_the_special_ranks_are_measured_through_play_alone():
    written = read_rules({"effects": {"reset": ["3", "K"], "burn": ["2"], "lower": ["7", "A"]}, "series": "any-higher"})
    assert ls.identify(Naive(written, **BARE)).rules.effects == idiot.load_rules(written).effects


def assert_witnessed(a, b):
    found = ls.diff(a, b)
    assert [each.option for each in found.differences] == [key for key in a if a[key] != b[key]]
    assert not found.isolated
    for each in found.differences:
        assert len(each.witness.get("moves", ())) <= 1
        ours, theirs = (Naive(rules)(each.witness) for rules in (a, b))
        if each.witness["op"] == "deal" and each.option == "start":
            turns = [answer["position"]["turn"] for answer in (each.a, each.b)]
            assert turns == [Naive(rules).starter(each.a["position"]) for rules in (a, b)]
            assert turns[0] != turns[1]
            continue
        assert ours != theirs
        if each.witness["op"] == "deal":  # The engines shuffle differently.
            assert [answer["position"].get("phase") for answer in (ours, theirs)] == [
                answer["position"].get("phase") for answer in (each.a, each.b)
            ]
        else:
            assert [plain(ours), plain(theirs)] == [
                {key: value for key, value in plain(answer).items() if key != "code"} for answer in (each.a, each.b)
            ]


@pytest.mark.parametrize("pair", mostly_verify(permutations(PRESETS, 2), ("shithead", "idiot-series")), ids="/".join)
def test_diff_has_a_witness_for_each_option_of_two_presets(pair):
    assert_witnessed(*map(read_rules, pair))


CHANGES = [
    *(({option: a}, {option: b}) for option, kinds in KINDS.items() for a, b in permutations(kinds, 2)),
    ({}, {"pick_up": "any-time"}),
    ({}, {"pick_up": {"add_face_up": True}}),
    ({}, {"pick_up": {"blind": True}}),
    ({}, {"effects": {"skip": ["8"]}}),
    ({}, {"effects": {"lower_fits": "in-order"}}),
    ({}, {"effects": {"burn_on_lower": False}}),
    ({}, {"effects": {"reset": [], "see_through": ["2"]}}),
    tuple({"effects": {"see_through": ["3"], "four_through": value}} for value in (False, True)),
    ({}, {"effects": {"reset": []}}),
    ({}, {"effects": {"lower": ["7"]}}),
    ({}, {"effects": {"reset": ["2", "10"], "burn": []}}),
    tuple({"series": "consecutive", "effects": {"reset": [], "lower": [], key: ["A"]}} for key in ("reset", "lower")),
]


@pytest.mark.verify
@pytest.mark.parametrize(("a", "b"), CHANGES, ids=str)
def test_diff_has_a_witness_for_each_kind_and_key(a, b):
    assert_witnessed(read_rules(a), read_rules(b))


def test_an_ace_that_asks_for_a_lower_card_only_resets():
    a, b = (read_rules({"effects": {"reset": [], "lower": [], key: ["A"]}}) for key in ("reset", "lower"))
    assert ls.diff(a, b).masked == ("effects",)


def test_the_special_ranks_are_measured_through_legal_alone():
    written = read_rules({"effects": {"reset": ["3"], "lower": ["7"]}})
    report = ls.check(Naive(written, hello={"ops": ["legal"]}), effort=0.2)
    assert (report.verdict, report.rules.effects) == ("conforms", idiot.load_rules(written).effects)


def test_a_refusal_that_it_says_it_lacks_is_not_held_against_an_engine():
    """Only that refusal tells `never` from `race`."""
    engine = Naive(read_rules({"follow_up": "never"}), hello={"lacks": ["not-your-turn"]})
    ls.check(engine, effort=0.2).assert_conforms()


@pytest.mark.parametrize("key", [{"four_through": True}, {"lower_fits": "in-order"}, {"burn_on_lower": False}], ids=str)
def test_a_key_of_effects_changes_nothing_without_its_ranks(key):
    a, b = (read_rules({"effects": {"lower": [], **keys}}) for keys in ({}, key))
    assert ls.diff(a, b).masked == ("effects",)


class NoSwaps(Naive):
    def do_swap(self, s, i, p, m):
        raise ValueError("unknown move")


def test_an_engine_in_which_seat_0_starts_is_not_taken_to_swap():
    report = ls.check(NoSwaps({"start": "first-seat"}, **BARE), effort=0.2)
    assert (report.verdict, report.rules, report.undetermined) == ("conforms", idiot.Rules(start=idiot.FirstSeat()), ())


def test_a_program_of_idiot_that_names_no_game_is_told_to():
    engine = Naive("idiot")
    report = ls.check(lambda request: BARE["hello"] if request["op"] == "hello" else engine(request), effort=0.05)
    assert any('give "game" in its hello' in note for note in report.notes), str(report)


def test_a_move_out_of_turn_is_shown_with_the_seat_whose_turn_it_is():
    class SwapsAtOnce(Naive):
        def why_not(self, s, m):
            return super().why_not(s | {"turn": m["player"]} if m["do"] == "swap" else s, m)

    report = ls.check(SwapsAtOnce("idiot-swap", **BARE), "idiot-swap", effort=0.1)
    assert "to swap" in str(report)
