"""The test of shuffles, on planted bugs in every game."""

import json
import sys
from functools import cmp_to_key
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.conformance import shuffles
from ligretto_spec.conformance.check.run import run
from ligretto_spec.conformance.check.settings import Settings
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.protocol import registry
from tests.engines.dice.naive import Naive as NaiveDice
from tests.engines.ligretto.naive import Naive
from tests.engines.ligretto.partial import PARTIAL
from tests.engines.live import Live
from tests.engines.stress.naive import Naive as NaiveStress

RULES = {"ligretto": "setup.stack", "idiot": "setup.deal", "dice": "dice.draw", "stress": "stress.deal"}
each_game = pytest.mark.parametrize("game", RULES)


def fair(cards, rng):
    rng.shuffle(cards)


def never(cards, rng):
    pass


def coin_flips(cards, rng):
    cards.sort(key=cmp_to_key(lambda one, other: rng.random() - 0.5))


def only_a_cut(cards, rng):
    cut = rng.randrange(len(cards))
    cards[:] = cards[cut:] + cards[:cut]


def never_in_its_own_place(cards, rng):
    for index in reversed(range(1, len(cards))):
        other = rng.randrange(index)
        cards[index], cards[other] = cards[other], cards[index]


def dealer(game, mix, *, one_seed=False, **hello):
    """A program that deals with this shuffle, and ignores `seed`."""
    rules, rng = registry.default_rules(game), Random(1)

    class Shuffler(Random):
        def shuffle(self, cards):
            mix(cards, Random(str(self.getstate())) if one_seed else rng)

        def sample(self, cards, k):
            self.shuffle(cards := list(cards))
            return cards

    def program(request):
        if request["op"] == "hello":
            return {"game": game, "rules": {"game": game}, "ops": ["deal"], **hello}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys.modules[f"ligretto_spec.spec.{game}.deal"], "Random", Shuffler)
            return ls.ask(request, rules)

    return program


def causes(report):
    return [failure.cause for failure in report.failures]


def sampled(game, mix, effort=1, **how):
    """Only the sample of deals that `check` would ask for, which is much quicker."""
    rules = registry.default_rules(game)
    return run(dealer(game, mix, **how), Settings(rules=rules, cases=(shuffles.sample_for(Judge(rules), 0, effort),)))


@pytest.mark.slow
@each_game
def test_a_fair_shuffle_passes_though_it_ignores_the_seed(game):
    report = ls.check(dealer(game, fair))
    assert report.verdict == "conforms"
    assert RULES[game] in report.passed


@each_game
def test_a_deck_that_is_never_shuffled_is_found_from_a_small_sample(game):
    report = sampled(game, never, effort=0.2)
    assert (report.verdict, causes(report)) == ("fails", [f"{RULES[game]}/not-shuffled"])
    assert RULES[game] not in (*report.passed, *report.not_checked)
    assert "the same order" in str(report)


def test_seats_that_share_one_order_are_found():
    assert causes(sampled("ligretto", fair, effort=0.2, one_seed=True)) == ["setup.stack/shared-order"]


@pytest.mark.parametrize(
    ("game", "mix"),
    [
        *((game, coin_flips) for game in ("ligretto", "idiot", "stress")),
        ("ligretto", only_a_cut),
        ("stress", only_a_cut),
        ("ligretto", never_in_its_own_place),
    ],
)
def test_a_bias_is_found(game, mix):
    assert causes(sampled(game, mix)) == [f"{RULES[game]}/biased"]


@pytest.mark.slow
def test_a_rare_wrong_deal_in_the_sample_is_a_finding_too():
    def doubles_a_card(request):
        if request["op"] == "hello":
            return {"ops": ["deal"], "rules": "ligretto"}
        answer = ls.ask(request)
        if request["seed"] > 2 * 10**9:
            hand = answer["position"]["players"][0]["hand"]
            hand[0] = hand[1]
        return answer

    report = ls.check(doubles_a_card, effort=0.3)
    assert [failure.rule for failure in report.failures] == ["deck.cards"]
    assert "setup.stack" not in report.passed


def test_a_right_shape_alone_does_not_pass():
    report = ls.check(dealer("stress", coin_flips), effort=0.2)
    assert (report.verdict, report.not_checked["stress.deal"]) == ("conforms", "too few deals to test the shuffle")
    assert "stress.deck" in report.passed


def test_lacking_a_shuffle_waives_the_rule():
    report = ls.check(dealer("dice", never, lacks=["shuffle"]), effort=0.2)
    assert (report.verdict, report.not_checked["dice.draw"], report.notes) == ("conforms", "waived", ())


@pytest.mark.parametrize(("cause", "verdict"), [("not-shuffled", "conforms"), ("biased", "fails")])
def test_a_finding_is_accepted_by_its_cause(cause, verdict, tmp_path):
    path = tmp_path / "accepted.toml"
    path.write_text(f'[[departure]]\nrule = "dice.draw"\ncause = "dice.draw/{cause}"\n')
    report = ls.check(dealer("dice", never), effort=0.2, accept=path)
    assert (report.verdict, len(report.accepted), report.mended) == (verdict, int(verdict == "conforms"), ())


class KeepsTheOrder(Naive):
    def shuffled(self, cards):
        return list(cards)


class StressKeepsTheOrder(NaiveStress):
    def shuffle(self, given, pile):
        return pile[::-1]


class NeverRolls(NaiveDice):
    def rolled(self, dice):
        return [die if die[1:] else f"{die}1" for die in dice]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "rules", "broken"),
    [
        (KeepsTheOrder, {"recycle": "shuffle", "stalemate": "end-round"}, {"hand.recycle"}),
        (KeepsTheOrder, {}, {"stalemate.remedy"}),
        (StressKeepsTheOrder, {"game": "stress", "pickup": {"kind": "under"}}, {"stress.gather"}),
        (StressKeepsTheOrder, {"game": "stress"}, {"stress.call", "stress.gather"}),
        (NeverRolls, {"game": "dice"}, {"dice.roll-all"}),
    ],
)
def test_a_move_that_does_not_shuffle_is_found(engine, rules, broken):
    report = ls.check(engine(rules), rules)
    assert {failure.rule for failure in report.failures} == broken
    assert all("/not-shuffled" in cause for cause in causes(report))


class SortsByCoinFlips(Naive):
    def decks(self, players, rng):
        decks = [sorted(deck) for deck in super().decks(players, rng)]
        for deck in decks:
            coin_flips(deck, rng)
        return decks


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "rules", "expected"),
    [
        (Naive, {}, []),
        (SortsByCoinFlips, {}, ["setup.stack/biased"]),
        (KeepsTheOrder, {"recycle": "shuffle", "stalemate": "end-round"}, ["hand.recycle/not-shuffled"]),
    ],
)
def test_a_program_with_only_start_and_move_is_tested_too(engine, rules, expected):
    report = ls.check(Live(engine(rules), seeded=False), rules)
    assert ["/".join(cause.split("/")[:2]) for cause in causes(report)] == expected
    assert ("setup.stack" in report.passed) == (engine is not SortsByCoinFlips)


@pytest.mark.parametrize("with_position", [False, True])
def test_an_old_order_in_a_logs_move_is_found_but_not_in_a_records(with_position):
    rules = ls.load_rules({"recycle": "shuffle"})
    before = ls.to_json(ls.read_sketch(rules, {"players": [{"hand": []}], "centre": [["G1@1"]]}))
    move = {"do": "recycle", "player": 0, "hand": before["players"][0]["discard"][::-1]}
    after = {"position": ls.ask({"op": "play", "position": before, "moves": [move]}, rules)["position"]}
    report = ls.check_log([{"position": before}, {"move": move, **(after if with_position else {})}], rules)
    assert [(each.rule, each.line) for each in report.failures] == [("hand.recycle", 2)]
    assert "nearly the old order" in str(report)
    record = {"format": 1, "rules": ls.to_json(rules), "rounds": [{"position": before, "moves": [move]}]}
    assert ls.check_log(record).verdict == "conforms"


@each_game
@pytest.mark.parametrize("mix", [fair, never])
def test_a_logs_deals_never_pass_on_shape_and_one_order_is_a_note(game, mix):
    program = dealer(game, mix)
    report = ls.check_log([program({"op": "deal", "players": 2}) for _ in range(24)], {"game": game})
    assert (report.verdict, report.not_checked[RULES[game]]) == ("conforms", "a log does not test the shuffle")
    assert any("in 24 of 24 deals" in note for note in report.notes) == (mix is never)


def test_fair_decks_give_the_statistic_that_the_test_assumes(monkeypatch):
    """In standard deviations it should centre on 0, and spread by 1."""
    rng, seen = Random(0), []
    measure = shuffles._deviations
    monkeypatch.setattr(shuffles, "_deviations", lambda *given: seen.append(measure(*given)) or 0)
    slots = [("hand", None, None, height) for height in range(4)] + [("up", None, None, None)] * 2
    for _ in range(300):
        decks = [tuple(zip(slots, rng.sample("ABCDEE", 6), strict=True)) for _ in range(60)]
        assert not list(shuffles._favoured_places(decks))
    assert abs(sum(seen) / len(seen)) < 0.2
    assert 0.8 < sum(each**2 for each in seen) / len(seen) < 1.25


ADAPTER = """
import json, sys
import ligretto_spec as ls
for line in sys.stdin:
    request = json.loads(line)
    answer = {"ops": ["deal"], "rules": "ligretto"} if request["op"] == "hello" else ls.ask(request | {"seed": 0})
    print(json.dumps(answer | {"id": request["id"]}), flush=True)
"""


@pytest.mark.slow
def test_the_saved_case_runs_the_test_again(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = ("--", sys.executable, "-c", ADAPTER)
    assert command("check", "--effort", "0.2", "--junit", "junit.xml", *program).status == 1
    assert "the same order" in (tmp_path / "junit.xml").read_text()
    again = command("check", "--json", "--case", "failures/setup.stack.jsonl", *program)
    assert [each["cause"] for each in json.loads(again.out)["failures"]] == ["setup.stack/not-shuffled"]


@pytest.mark.slow
def test_a_hand_that_is_kept_sorted_is_no_sign_of_a_bad_shuffle():
    report = ls.check(PARTIAL["hand-order"]("ligretto", hello={"ops": ["deal"]}), "ligretto")
    assert (report.verdict, "setup.stack" in report.passed) == ("conforms", True), str(report)
