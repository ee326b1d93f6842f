"""`diff`, with every witness confirmed by the naive engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import pytest

import ligretto_spec as ls
from tests.engines.ligretto.naive import PRESETS, Naive

from .test_check import some
from .test_identify import house_rules

CHANGES = [
    *({"collision": kind} for kind in ("first-to-reach", "both-back", {"reroute": True})),
    *({"misplay": kind} for kind in ("take-back", "fine")),
    *({"stalemate": kind} for kind in ("end-round", "rotate-hand", "rotate-stack", "flip-singles")),
    *({"win": kind} for kind in ("rounds", {"points": 137}, {"ties": "play-on"})),
    *({"scoring": {key: 7}} for key in ("centre", "stack", "ten", "out")),
    *({"flip": keys} for keys in ({"count": 4}, {"when": "stuck"}, {"short": "top-up"}, {"shows": "first"})),
    *({"recycle": kind} for kind in ("shuffle", {"and_flip": True})),
    *({"stack_play": kind} for kind in ("no-ones", "never")),
    *({"deck": keys} for keys in ({"suits": "SHDC"}, {"ranks": 9}, {"order": "down"})),
    *({"layout": keys} for keys in ({"stack": 11}, {"row": [5, 4, 3, 3, 2]})),
    {"refill": "by-move"},
    {"ending": "on-empty"},
    {"building": "down"},
]
PAIRS = list(combinations(PRESETS, 2))
IDIOT_PAIRS = list(combinations(ls.presets(game="idiot"), 2))


def gist(answer):
    """What any engine must agree on. A deal is judged by its shape."""
    rulings = [(each["legal"], each.get("code")) for each in answer.get("rulings", ())]
    values = {key: answer[key] for key in ("fits", "stuck", "scores", "winners", "position") if key in answer}
    return rulings, values, sorted(map(str, map(sorted, map(dict.items, answer.get("moves", ())))))


def shape(answer):
    return [shape_of_seat(player) for player in answer["position"]["players"]]


def shape_of_seat(player):
    cards = player["stack"] + player["hand"] + [card for pile in player["row"] for card in pile]
    return len(player["stack"]), len(player["row"]), sorted(cards)


def assert_confirmed(result):
    for each in result.differences:
        assert each.witness, each.option
        assert "rules" not in each.witness
        assert len(each.witness.get("moves", ())) <= 1
        if "error" in each.a or "error" in each.b:
            assert each.witness["players"] == min(each.rules_a.deck.max_players, each.rules_b.deck.max_players) + 1
            continue
        read = shape if each.witness["op"] == "deal" else gist
        naive = [Naive(ls.to_json(rules), shuffles=False)(dict(each.witness)) for rules in (each.rules_a, each.rules_b)]
        assert [read(answer) for answer in naive] == [read(each.a), read(each.b)]
        assert read(each.a) != read(each.b)
    assert str(result)


def assert_shows_its_option(each):
    """The two answers are those of one rule set, with and without a change to that option alone."""
    a, b = ls.to_json(each.rules_a), ls.to_json(each.rules_b)
    crossed = [own | {each.option: other[each.option]} for own, other in ((a, b), (b, a))]
    answers = [gist(Naive(rules, shuffles=False)(dict(each.witness))) for rules in crossed]
    assert answers[0] == gist(each.b) or answers[1] == gist(each.a), each.option


def assert_can_be_scored(rules, scores):
    """Each score is that of some number of cards in the centre and in the stack, and at most one seat is out."""
    points, cards = rules.scoring, len(rules.deck.cards)
    dealt = [(centre, stack) for stack in range(rules.layout.stack + 1) for centre in range(cards - stack + 1)]
    usual = {points.centre * centre + points.stack * stack for centre, stack in dealt}
    out = {points.centre * centre + points.out for centre in range(cards + 1)}
    unusual = [score for score in scores if score not in usual]
    assert len(unusual) <= 1
    assert set(unusual) <= out


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_each_kind_and_key_has_a_witness(change):
    result = ls.diff("ligretto", change)
    assert [each.option for each in result.differences] == list(change)
    assert_confirmed(result)


@pytest.mark.parametrize(
    "pair", some(PAIRS, [("ligretto", "nerts"), ("ligretto", "ligretto-2017")], PAIRS), ids="/".join
)
def test_any_two_presets_have_a_witness_for_each_option(pair):
    result = ls.diff(*pair)
    first, second = (PRESETS[name] for name in pair)
    differing = {option for option in first if first[option] != second[option]} - {"name"}
    assert {each.option for each in result.differences} | set(result.masked) == differing
    assert result.isolated == (
        first["deck"]["suits"] != second["deck"]["suits"] or first["deck"]["ranks"] != second["deck"]["ranks"]
    )
    assert_confirmed(result)
    for each in (each for each in result.differences if each.option not in ("deck", "layout")):
        assert_shows_its_option(each)
        for scores in each.witness.get("rounds", ()):
            assert_can_be_scored(ls.load_rules(pair[0]), scores)
            assert_can_be_scored(ls.load_rules(pair[1]), scores)


@pytest.mark.parametrize("pair", some(IDIOT_PAIRS, [("idiot", "shithead")], IDIOT_PAIRS), ids="/".join)
def test_a_witness_for_two_presets_of_idiot_shows_only_its_option(pair):
    for each in ls.diff(*pair).differences:
        for own, other, expected in ((each.rules_a, each.rules_b, each.b), (each.rules_b, each.rules_a, each.a)):
            assert ls.ask(each.witness, own.replace(**{each.option: getattr(other, each.option)})) == expected


def test_an_option_that_another_one_hides_is_shown_without_that_one():
    result = ls.diff({"stalemate": "rotate-hand"}, {"stalemate": "end-round", "recycle": "shuffle"})
    found = result.differences[-1]
    assert found.rules_b == ls.load_rules({"stalemate": "end-round"})
    assert (found.a["position"]["over"], found.b["position"]["over"], found.also) == (False, True, ())
    assert "B is shown with A's recycle" in str(result)


@pytest.mark.parametrize(
    "change", [{"refill": "by-move"}, {"misplay": "fine"}, {"recycle": "shuffle"}, {"flip": {"count": 2}}], ids=str
)
def test_a_witness_has_nothing_that_it_does_not_need(change):
    (found,) = ls.diff("ligretto", change).differences
    position, (move,) = found.witness["position"], found.witness["moves"]
    assert (position["centre"], move["player"]) == ([], 0)
    assert [len(player["stack"]) for player in position["players"]] == [10, 10]
    others = [card for player in position["players"] for (card,) in player["row"] if card != move.get("card")]
    assert {card[1:] for card in others} == {"9", "10"}


@pytest.mark.parametrize("seed", some(range(20), [0]))
def test_any_two_rule_sets_have_a_witness_for_each_option(seed):
    result = ls.diff(house_rules(200 + seed), house_rules(300 + seed))
    # Two remedies have no witness where the other options make every stalemate dead under both.
    found = [each for each in result.differences if each.witness or each.option != "stalemate"]
    assert_confirmed(replace(result, differences=tuple(found)))


@pytest.mark.parametrize(
    ("base", "win", "rounds"),
    [
        ("ligretto", {"points": 137}, [[33, 0]] * 3),
        ("nerts-nna", {"points": 50}, [[50, 0]]),
        ("ligretto-dice", "rounds", [[1, -1]] * 5),
        ("stress", {"kind": "points", "points": 2}, [[1, 0]]),
    ],
    ids=str,
)
def test_the_witness_for_a_goal_has_the_fewest_rounds_that_can_be_scored(base, win, rounds):
    (difference,) = ls.diff(base, {"extends": base, "win": win}).differences
    assert difference.witness["rounds"] == rounds


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({"flip": {"count": 1}}, {"flip": {"count": 1, "shows": "first", "short": "top-up"}}),
        ({"flip": {"count": 1}}, {"stalemate": "end-round"}),
        ({"recycle": "shuffle"}, {"stalemate": "rotate-hand"}),
        ({"flip": {"count": 2, "shows": "first"}}, {"stalemate": "flip-singles"}),
        ({"stack_play": "never", "stalemate": "end-round"}, {"stalemate": "rotate-stack"}),
        ({}, {"layout": {"row": [5, 4, 3, 3]}}),
    ],
    ids=str,
)
def test_an_option_that_cannot_show_is_masked(base, change):
    result = ls.diff(base, base | change)
    assert (result.differences, result.masked) == ((), tuple(change))
    assert "masked" in str(result)


@dataclass(frozen=True, kw_only=True)
class LeadByTen(ls.Win):
    kind: Literal["acme.lead-by-ten"] = "acme.lead-by-ten"

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        second, first = sorted(map(sum, zip(*rounds, strict=True)))[-2:]
        return self.leaders(rounds) if first >= second + 10 else ()


@dataclass(frozen=True, kw_only=True)
class Forgiven(ls.Misplay):
    kind: Literal["acme.forgiven"] = "acme.forgiven"

    def penalise(self, position, seat, card):
        return position


def test_a_users_own_kind_has_a_witness():
    (difference,) = ls.diff("ligretto", {"win": "acme.lead-by-ten"}, kinds=[LeadByTen]).differences
    assert difference.a != difference.b


def test_no_witness_is_never_called_the_same():
    result = ls.diff("ligretto-mild", ls.Rules(misplay=Forgiven()))
    assert [(each.option, each.witness) for each in result.differences] == [("misplay", None)]
    assert "No witness was found" in str(result)


def test_the_command_has_the_contracts_keys_and_statuses(command):
    ran = command("diff", "ligretto", "ligretto-mild", "--json")
    assert ran.status == 1
    assert {"option", "witness", "a", "b"} <= set(ran.json["differences"][0])
    assert command("diff", "ligretto-mild", "--set", "misplay=take-back").status == 0
    across = command("diff", "ligretto", "idiot")
    assert across.status == 2
    assert "different games" in across.err
