"""`check` against the naive engine: whole, partial, and with one bug at a time."""

import json
import re

import pytest

import ligretto_spec as ls
from tests.engines.ligretto.bugs import BUGS
from tests.engines.ligretto.naive import PRESETS, Naive, full_rules
from tests.engines.ligretto.partial import PARTIAL

from .sampling import QUICK, some

# Most engines have neither `legal` nor `rulings`.
PLAIN = {"rulings": False, "hello": {"ops": ["hello", "fits", "deal", "play", "stuck", "score", "winners"]}}


def assert_found(name, report):
    assert len(report.failures) == 1, str(report)
    (failure,) = report.failures
    assert report.verdict == "fails"
    assert failure.rule in BUGS[name].rules, str(report)
    assert len(failure.request.get("moves", ())) <= 3
    # A slip in the deal can be exactly some other layout or deck.
    assert not failure.house_rule or failure.request["op"] == "deal"


@pytest.mark.parametrize("name", some(BUGS, slow=["card-takes-the-piles-owner", *list(BUGS)[::7]]))
def test_a_planted_bug_is_one_finding_with_its_rule(name):
    assert_found(name, ls.check(BUGS[name].build(**PLAIN), BUGS[name].rule_set))


@pytest.mark.verify
@pytest.mark.parametrize("name", list(BUGS)[::4])
def test_rulings_and_legal_moves_add_no_second_finding(name):
    assert_found(name, ls.check(BUGS[name].build(), BUGS[name].rule_set, seed=1))


@pytest.mark.parametrize("preset", some(PRESETS, ["ligretto", "nerts"], PRESETS))
def test_an_engine_without_a_bug_conforms(preset):
    ls.check(Naive(PRESETS[preset]), preset, effort=QUICK).assert_conforms()


@pytest.mark.verify
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("preset", PRESETS)
def test_an_engine_without_a_bug_conforms_for_any_seed(preset, seed):
    ls.check(Naive(PRESETS[preset], rulings=seed % 2 == 0, seed=seed), preset, seed=seed).assert_conforms()


@pytest.mark.parametrize("name", some(PARTIAL, ["score-keeper", "owners"], PARTIAL))
def test_a_partial_engine_conforms(name):
    ls.check(PARTIAL[name](PRESETS["ligretto"]), "ligretto", effort=QUICK).assert_conforms()


@pytest.mark.verify
@pytest.mark.parametrize("preset", ["ligretto", "ligretto-2017", "dutch-blitz"])
@pytest.mark.parametrize("name", PARTIAL)
def test_a_partial_engine_conforms_at_full_effort(name, preset):
    ls.check(PARTIAL[name](PRESETS[preset]), preset).assert_conforms()


LACKED = ["ties", "round-over", "final-position"]


@pytest.mark.parametrize("name", some(LACKED, LACKED[:2], LACKED))
def test_a_finding_that_lacks_would_explain_gives_the_line_to_add(name):
    report = ls.check(PARTIAL[name](PRESETS["ligretto"], hello={"lacks": []}), "ligretto", effort=QUICK)
    assert {"lacks": [name]} in [failure.hello for failure in report.failures], str(report)
    assert f'"lacks": ["{name}"]' in str(report)


def undeclared(name):
    return ls.check(PARTIAL[name](PRESETS["ligretto"], hello={"lacks": []}), "ligretto", effort=QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["owners", "finished-piles"])
def test_storing_less_of_the_centre_needs_no_lacks(name):
    report = undeclared(name)
    assert (report.verdict, report.habits) == ("conforms", (f"no-{name}",))


@pytest.mark.slow
def test_a_hand_that_is_reordered_on_loading_cannot_be_held():
    report = undeclared("hand-order")
    assert (report.failures, report.unloadable > 0) == ((), True)
    assert "hand.flip" in report.not_checked


@pytest.mark.slow
def test_a_remedy_at_any_time_is_named_as_a_house_rule():
    assert [failure.house_rule for failure in undeclared("not-stuck").failures] == [("stalemate.trigger=agreement",)]


def test_each_rule_is_passed_failed_or_not_checked_with_a_reason():
    report = ls.check(PARTIAL["score-keeper"](PRESETS["ligretto"]), "ligretto", effort=QUICK)
    assert report.passed == ("score.round", "match.win")
    assert report.not_checked["hand.flip"] == 'the program has no op "play"'
    assert len(report.passed) + len(report.not_checked) == 44


@pytest.mark.parametrize("ops", [[], ["hello"], ["hello", "play", "score"]])
def test_a_program_that_supports_nothing_could_not_run(ops):
    def program(request):
        return {"protocol": 1, "ops": ops} if request["op"] == "hello" else {"unsupported": "not yet"}

    report = ls.check(program, "ligretto", effort=0.02)
    assert report.verdict == "could-not-run"
    assert not report


def asked(engine, rules, **more):
    requests = []
    ls.check(lambda request: requests.append(json.loads(json.dumps(request))) or engine(request), rules, **more)
    return requests


def test_only_what_hello_allows_is_asked():
    limits = {"moves": ["play", "flip"], "players": [3, 4], "piles": 5, "lacks": ["wrong-colour", "round-over"]}
    requests = asked(Naive(PRESETS["ligretto-fr"], hello=limits), "ligretto-fr", effort=QUICK)
    plays = [request for request in requests if request["op"] == "play"]
    assert len(plays) > 100
    assert not any("rules" in request for request in requests)
    for request in plays:
        answer, players = Naive(PRESETS["ligretto-fr"])(request), request["position"]["players"]
        assert {move["do"] for move in request["moves"]} <= {"play", "flip"}
        assert len(players) in (3, 4)
        assert len(answer["position"]["centre"]) <= 5
        assert not {ruling.get("code") for ruling in answer["rulings"]} & {"wrong-colour", "round-over"}
        assert all(0 < len(player["stack"]) <= 10 and [] not in player["row"] for player in players)


def test_hints_are_true_just_before_each_move():
    engine, hinted = Naive(PRESETS["nerts"]), 0
    for request in asked(engine, "nerts", effort=0.05):
        position = request.get("position")
        for move in request.get("moves", ()):
            for act in (each for each in move.get("plays", [move]) if "card" in each):
                place = position["players"][act["player"]][act["from"]]
                assert act["card"] in (place[act["from_slot"]] if act["from"] == "row" else place)
                if "pile" in act:
                    assert act["onto"] in [*position["centre"], [None]][act["pile"]]
                hinted += 1
            position = engine({"op": "play", "position": position, "moves": [move]})["position"]
    assert hinted > 100


def test_only_a_configurable_program_is_sent_the_rules():
    requests = asked(PARTIAL["configurable"](PRESETS["ligretto"]), "ligretto-fr", effort=0.02)
    assert all(request["rules"]["win"]["points"] == 100 for request in requests[1:])


def test_the_same_seed_asks_the_same_questions():
    engine = Naive(PRESETS["ligretto"])
    first, again, other = (asked(engine, "ligretto", seed=seed, effort=0.02) for seed in (1, 1, 2))
    assert first == again != other


def test_a_claim_is_held_against_the_program():
    report = ls.check(Naive(PRESETS["ligretto-mild"], hello={"rules": "ligretto"}), effort=QUICK)
    assert report.rules_from == "claimed"
    assert [(each.rule, each.house_rule) for each in report.failures] == [("misplay.penalty", ("misplay=take-back",))]
    assert "--set misplay=take-back" in str(report)


def test_a_house_rule_with_a_number_is_named():
    report = ls.check(Naive(full_rules(win={"kind": "points", "points": 137})), "ligretto", effort=QUICK)
    assert [each.house_rule for each in report.failures] == [("win.points=137",)]


def test_an_exception_is_a_shrunk_finding():
    engine = Naive(PRESETS["ligretto"])

    def program(request):
        if any(move["do"] == "recycle" for move in request.get("moves", ())):
            raise KeyError("waste")
        return engine(request)

    report = ls.check(program, "ligretto", effort=QUICK)
    (failure,) = report.failures
    assert failure.rule == "hand.recycle"
    assert "KeyError" in failure.got["crash"]
    assert len(failure.request["moves"]) == 1
    with pytest.raises(AssertionError, match=r"FAIL  hand\.recycle"):
        report.assert_conforms()


@pytest.mark.parametrize("junk", [{}, {"position": 7, "fits": 1, "scores": "x", "moves": [3], "winners": None}, None])
def test_answers_of_the_wrong_shape_fail_without_an_exception(junk):
    hello = {"ops": [*PLAIN["hello"]["ops"], "legal"], "moves": ["flip"]}
    report = ls.check(lambda request: hello if request["op"] == "hello" else junk, "ligretto", effort=0.02)
    assert report.verdict == "fails"
    assert "FAIL" in str(report)


def test_other_spellings_of_a_right_answer_pass():
    engine = Naive(PRESETS["ligretto"])

    def program(request):
        answer = engine(request)
        if position := answer.get("position"):
            position["centre"] = [[card.lower() for card in pile] for pile in reversed(position["centre"])]
            position.pop("caller", None)
            for player in position["players"]:
                player["row"] = [pile[0][1:] + pile[0][0] if pile else None for pile in player["row"]]
        return {**answer, "scores": [float(score) for score in answer.get("scores", ())], "log": "hello"}

    ls.check(program, "ligretto", effort=QUICK).assert_conforms()


@pytest.mark.parametrize(
    ("hello", "why"),
    [
        ({"protocol": 2}, "protocol 2"),
        ({"game": "idiot"}, "plays Idiot"),
        ({"ops": "play"}, "expected a list"),
        ({"players": [40, 50]}, "no size of table"),
    ],
)
def test_a_hello_that_cannot_be_used_says_why(hello, why):
    report = ls.check(Naive(PRESETS["ligretto"], hello=hello), "ligretto")
    assert report.verdict == "could-not-run"
    assert why in str(report)


def test_cards_are_sent_in_one_form():
    sent = json.dumps(asked(Naive(PRESETS["ligretto"]), "ligretto", effort=0.02)[1:])
    words = {word for word in sent.split('"')[1::2] if re.search(r"\d", word)}
    assert len(words) > 80
    assert [word for word in words if not re.fullmatch(r"[RGBY](10|[1-9])(@\d+)?", word)] == []
    assert '"slot": -' not in sent


def test_refusal_codes_of_its_own_are_one_finding():
    engine = Naive(PRESETS["ligretto"])

    def program(request):
        return json.loads(json.dumps(engine(request)).replace('"code": "', '"code": "E_'))

    (failure,) = ls.check(program, "ligretto", effort=QUICK).failures
    assert "must be the rule book's" in repr(failure)
    assert not failure.hello


def test_a_rare_bug_gets_no_advice_that_would_hide_it():
    engine = Naive(PRESETS["ligretto"])

    def program(request):
        answer = engine(request)
        moves = request.get("moves", [])
        if moves == [{"do": "flip", "player": 1}] and len(request["position"]["players"]) == 3:
            answer["position"]["players"][1]["hand"].reverse()
        return answer

    (failure,) = ls.check(program, "ligretto", effort=0.5).failures
    assert not failure.hello


@pytest.mark.slow
def test_a_limit_on_piles_gets_no_advice_that_would_hide_it():
    class SixPiles(Naive):
        def why_not_play(self, s, m):
            return super().why_not_play(s, m) or ("needs-one" if m["onto"] is None and len(s["centre"]) > 5 else None)

    engine = SixPiles("ligretto-online", rulings=False, hello={"ops": ["play"], "moves": ["play"]})
    report = ls.check(engine, "ligretto-online", effort=QUICK)
    assert [(each.rule, each.hello) for each in report.failures] == [("centre.opens-with-one", {})]


@pytest.mark.slow
def test_a_rule_of_an_undetermined_option_is_not_said_not_to_apply():
    report = ls.check(Naive(hello={"ops": ["play"], "moves": ["flip", "recycle"]}), effort=0.02)
    assert "building" in report.undetermined
    assert report.not_checked["build.colour"] == "could not determine building"


def test_a_row_that_is_always_three_is_one_house_rule():
    engine = Naive(full_rules(layout={"stack": 10, "row": [3]}))

    def program(request):
        for player in request.get("position", {}).get("players", ()):
            del player["row"][3:]
        return engine(request) if request["op"] != "hello" else {"ops": ["deal", "play"], "moves": ["flip", "recycle"]}

    report = ls.check(program, "ligretto", effort=QUICK)
    assert [(each.rule, each.house_rule) for each in report.failures] == [("setup.row", ("layout.row=3",))]


def test_a_bug_is_not_shown_by_a_case_that_lacks_would_excuse():
    def program(request):
        totals = [sum(scores) for scores in zip(*request.get("rounds", ()), strict=True)]
        return {"ops": ["winners"], "winners": [seat for seat, total in enumerate(totals) if total >= 99][:1]}

    (failure,) = ls.check(program, "ligretto").failures
    seats = list(zip(*failure.request["rounds"], strict=True))
    assert (list(map(sum, seats)), failure.hello) == ([99, 100], {})
    # Nobody can score more in a round than the 40 cards of a deck.
    assert max(map(max, seats)) <= 40


def test_a_list_that_has_only_the_first_pile_for_a_card_is_one_finding():
    class FirstPileOnly(Naive):
        def plays(self, s, seat):
            return list({move["card"]: move for move in reversed(super().plays(s, seat))}.values())

    report = ls.check(FirstPileOnly(PRESETS["ligretto"]), "ligretto", effort=0.5)
    assert [failure.rule for failure in report.failures] == ["centre.shared"]


def test_a_refusal_that_is_missed_for_one_rank_gets_no_advice():
    class TenOpens(Naive):
        def misfit(self, card, top):
            return None if top is None and card.endswith("10") else super().misfit(card, top)

    (failure,) = ls.check(TenOpens(PRESETS["ligretto"]), "ligretto", effort=0.3).failures
    assert (failure.rule, failure.hello) == ("centre.opens-with-one", {})


def test_whether_a_finished_round_is_stuck_is_not_asked():
    requests = asked(Naive(PRESETS["ligretto"], hello={"ops": ["stuck"]}), "ligretto", effort=QUICK)
    assert {request["position"]["over"] for request in requests[1:]} == {False}
