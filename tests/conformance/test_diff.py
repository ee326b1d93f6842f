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


def gist(answer):
    """What any engine must agree on. A deal is judged by its shape."""
    rulings = [(each["legal"], each.get("code")) for each in answer.get("rulings", ())]
    values = {key: answer[key] for key in ("fits", "stuck", "scores", "winners", "position") if key in answer}
    return rulings, values, sorted(map(str, map(sorted, map(dict.items, answer.get("moves", ())))))


def shape(answer):
    player = answer["position"]["players"][0]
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


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_each_kind_and_key_has_a_witness(change):
    result = ls.diff("ligretto", change)
    assert [each.option for each in result.differences] == list(change)
    assert_confirmed(result)


@pytest.mark.parametrize("pair", some(combinations(PRESETS, 2), [("ligretto", "nerts")]), ids="/".join)
def test_any_two_presets_have_a_witness_for_each_option(pair):
    result = ls.diff(*pair)
    first, second = (PRESETS[name] for name in pair)
    differing = {option for option in first if first[option] != second[option]} - {"name"}
    assert {each.option for each in result.differences} | set(result.masked) == differing
    assert result.isolated == (
        first["deck"]["suits"] != second["deck"]["suits"] or first["deck"]["ranks"] != second["deck"]["ranks"]
    )
    assert_confirmed(result)


@pytest.mark.parametrize("seed", some(range(20), [0]))
def test_any_two_rule_sets_have_a_witness_for_each_option(seed):
    result = ls.diff(house_rules(200 + seed), house_rules(300 + seed))
    # Two remedies have no witness where the other options make every stalemate dead under both.
    found = [each for each in result.differences if each.witness or each.option != "stalemate"]
    assert_confirmed(replace(result, differences=tuple(found)))


def test_the_witness_for_a_target_is_one_round():
    (difference,) = ls.diff("ligretto", {"win": {"points": 137}}).differences
    assert sorted(*difference.witness["rounds"]) == [0, 99]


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
