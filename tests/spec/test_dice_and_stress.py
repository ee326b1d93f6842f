"""What Ligretto Dice and Stress are both held to: the tools against their naive engines, and their invariants."""

import random
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec import dice, stress
from ligretto_spec.testing import any_moves, check_move, check_position, positions, rule_sets
from tests.engines.agreement import essence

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


@each_game
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data())
def test_every_invariant_holds_under_any_options(game, data):
    rules = data.draw(rule_sets(GAMES[game].Rules), label="rules")
    position = data.draw(positions(rules), label="position")
    check_position(rules, position)
    for _ in range(3):
        position = check_move(rules, position, data.draw(any_moves(rules, position), label="move")).position
        assert GENERATE[game].Naive(ls.to_json(rules)).valid(ls.to_json(position))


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
    assert set(report.not_checked) <= {"dice.conduct"}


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
    # A pickup that shuffles nothing is still one of the shuffles.
    assert report.verdict == ("conforms" if "pickup" in change else "fails")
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


@each_game
def test_another_games_values_are_refused_by_name(game):
    own = GAMES[game]
    rules, theirs = own.load_rules(), ls.load_rules()
    position, move = own.deal(rules, 2), own.Call(player=0)
    for call in (
        lambda: own.deal(theirs, 2),
        lambda: own.judge(theirs, position, move),
        lambda: own.judge(rules, ls.deal(theirs, 2), move),
        lambda: own.apply(rules, position, ls.Call(player=0)),
        lambda: own.shuffled(rules, position, ls.Call(player=0), random.Random(0)),
        lambda: own.legal_moves(theirs, position, 0),
        lambda: own.is_stuck(theirs, position),
        lambda: own.scores(theirs, position),
        lambda: own.winners(theirs, [[0, 1]]),
        lambda: own.read_position(theirs, own.to_json(position)),
        lambda: own.read_sketch(theirs, {}),
        lambda: own.read_move(theirs, own.to_json(move)),
    ):
        with pytest.raises(own.InvalidInput, match=rf'of the game "ligretto"\. Get one from ligretto_spec\.{game}\.'):
            call()
    with pytest.raises(own.InvalidInput, match="these are rules of Ligretto, not of"):
        own.load_rules("ligretto")
    with pytest.raises(own.InvalidInput, match=r'not \{"do": "call"\}\. Get one from .*read_move'):
        own.judge(rules, position, {"do": "call"})


@each_game
def test_apply_raises_with_the_ruling(game):
    own = GAMES[game]
    position = own.read_sketch(own.Rules(), {})
    with pytest.raises(own.IllegalMove) as raised:
        own.apply(own.Rules(), position, own.Call(player=0))
    assert (raised.value.ruling.code, raised.value.ruling.position) == (
        {"dice": "dice-left", "stress": "tops-differ"}[game],
        position,
    )
