"""`check`, `identify` and `diff` against the naive engines of Ligretto Dice and Stress."""

import random
from importlib import import_module

import pytest

import ligretto_spec as ls
from ligretto_spec import dice, stress
from tests.engines.agreement import essence

pytestmark = pytest.mark.slow

GAMES = {"dice": dice, "stress": stress}
GENERATE = {name: import_module(f"tests.engines.{name}.generate") for name in GAMES}
BUGS = {name: import_module(f"tests.engines.{name}.bugs").BUGS for name in GAMES}
QUICK = {"rolls-at-most-six", "caller-takes-the-piles"}
OTHER_POLICIES = {
    "dice": [{"roll": "stuck"}, {"ending": "on-call"}, {"win": "rounds"}, {"win": {"rounds": 4}}],
    "stress": [
        {"fits": "adjacent-or-equal"},
        {"pairs": "at-once"},
        {"pairs": "never"},
        {"pickup": "under"},
        {"lone": "both-piles"},
        {"win": "points"},
        {"win": {"rounds": 137}},
    ],
}
each_game = pytest.mark.parametrize("game", GAMES)
verify = pytest.mark.verify


def seeds(count):
    return [pytest.param(seed, marks=verify if seed else ()) for seed in range(count)]


@pytest.mark.parametrize(
    ("game", "name", "seed"),
    [
        pytest.param(game, name, seed, marks=() if name in QUICK and not seed else verify)
        for game, bugs in BUGS.items()
        for name in bugs
        for seed in range(3)
    ],
)
def test_check_finds_a_planted_bug_as_one_small_failure_of_the_right_rule(game, name, seed):
    """The engine sends rulings, or does not, or also lacks the ops that make blame easy."""
    bug = BUGS[game][name]
    hello = {"ops": ["hello", "deal", "play", "stuck", "score", "winners"]} if seed == 2 else None
    engine = bug.engine(bug.under, rulings=seed == 1, seed=seed, hello=hello)
    (failure,) = ls.check(engine, engine.rules, seed=seed, effort=0.2 if name in QUICK and not seed else 1).failures
    assert failure.rule in bug.rules
    assert len(failure.request.get("moves", ())) <= 3


@each_game
@pytest.mark.parametrize("seed", seeds(20))
def test_an_engine_without_a_bug_conforms(game, seed):
    """Two in three roll and shuffle for themselves."""
    rules = GENERATE[game].any_rules(random.Random(seed)) if seed else None
    engine = GENERATE[game].Naive(rules, rulings=seed % 2, shuffles=seed % 3 < 2, seed=seed)
    report = ls.check(engine, engine.rules, seed=seed, effort=1 if seed else 0.2)
    report.assert_conforms()
    too_few = {rule for rule, why in report.not_checked.items() if why == "too few deals to test the shuffle"}
    assert len(too_few) == (0 if seed else 1)
    assert set(report.not_checked) - too_few <= {"dice.conduct"}


@each_game
@pytest.mark.parametrize("seed", seeds(20))
def test_identify_recovers_a_random_rule_set(game, seed):
    rules = GENERATE[game].any_rules(random.Random(seed))
    found = ls.identify(GENERATE[game].Naive(rules, rulings=seed % 2, seed=seed))
    assert (found.rules, found.undetermined) == (GAMES[game].load_rules(rules), ())


@verify
@pytest.mark.parametrize(("game", "change"), [(game, each) for game in GAMES for each in OTHER_POLICIES[game]], ids=str)
def test_check_calls_another_policy_a_house_rule(game, change):
    theirs = GAMES[game].load_rules(change)
    report = ls.check(GENERATE[game].Naive(ls.to_json(theirs)), GAMES[game].Rules())
    assert report.verdict == "fails"
    assert all(failure.house_rule[0].startswith(*change) for failure in report.failures)


@pytest.mark.parametrize(
    ("game", "change"),
    [(game, each) for game in GAMES for each in [*OTHER_POLICIES[game], {"win": {"ties": "play-on"}}]],
    ids=str,
)
def test_diff_has_a_witness_that_the_naive_engine_confirms(game, change):
    a, b = GAMES[game].Rules(), GAMES[game].load_rules(change)
    (found,) = ls.diff(a, b).differences
    op, answers = (
        found.witness["op"],
        [GENERATE[game].Naive(ls.to_json(x), shuffles=False)(found.witness) for x in (a, b)],
    )
    assert [found.option] == [*change]
    assert game != "stress" or all(sorted(scores) == [0, 1] for scores in found.witness.get("rounds", ()))
    assert len(found.witness.get("moves", ())) <= 1
    assert essence(op, answers[0]) == essence(op, found.a) != essence(op, found.b) == essence(op, answers[1])
