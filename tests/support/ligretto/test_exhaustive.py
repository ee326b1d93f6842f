"""Every position of small games: the published counts, and rule sets in which every two kinds meet."""

import json
import re
from itertools import combinations, product
from pathlib import Path

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import options_of
from ligretto_spec.spec.ligretto.stalemate import is_dead

from . import naive_search
from .covering import COVERING, FACTORS, a_buried_card, a_hidden_card, a_race, sized

ROOT = Path(__file__).parents[3]
ROWS = re.findall(r"(?m)^\| `(\S+)\.json` \|.*\| ([\d,]+) \|$", (ROOT / "docs/explore.md").read_text(encoding="utf-8"))
PUBLISHED = {name: int(count.replace(",", "")) for name, count in ROWS}


def case(*values, quick, name):
    return pytest.param(*values, marks=() if quick else pytest.mark.verify, id=name)


def test_every_two_kinds_meet():
    kinds = {option.name: option.kinds for option in options_of(ls.Rules) if len(option.kinds) > 1}
    rule_sets = [a_race(options)[0] for options in COVERING]
    for this, that in combinations(kinds, 2):
        met = {(type(getattr(rules, this)), type(getattr(rules, that))) for rules in rule_sets}
        assert met == set(product(kinds[this], kinds[that])), (this, that)


def test_every_two_settings_meet():
    def setting(options, name):
        option, _, key = name.partition(".")
        return FACTORS[name].index(options[option][key] if key else options[option])

    for this, that in combinations(FACTORS, 2):
        met = {(setting(options, this), setting(options, that)) for options in COVERING}
        assert len(met) == len(FACTORS[this]) * len(FACTORS[that])


def test_every_choice_that_bears_on_a_move_is_a_setting():
    for option in (option for option in options_of(ls.Rules) if option.name != "win"):
        policies = [getattr(a_race(options)[0], option.name) for options in COVERING]
        for key in (key for kind in option.kinds for key in keys_of(kind) if key.choices and not key.is_list):
            assert {getattr(each, key.name) for each in policies if hasattr(each, key.name)} == set(key.choices)


def test_the_starts_meet_every_remedy_alive_and_dead():
    tables = [start(options) for options in COVERING for start in (a_hidden_card, a_buried_card)]
    met = {(rules.stalemate.kind, is_dead(rules, start)) for rules, start in tables if ls.is_stuck(rules, start)}
    assert met >= set(product(FACTORS["stalemate.kind"], [False, True])) - {("rotate-stack", True)}


@pytest.mark.parametrize(
    ("start", "options"),
    [
        case(start, options, name=f"{start.__name__}-{index}", quick=quick(options, index))
        for start, quick in [
            (a_buried_card, lambda options, index: options["misplay"] != "under-stack" or index < 4),
            (a_hidden_card, lambda options, index: options["misplay"] != "under-stack" and index % 3 == 0),
            (a_race, lambda options, index: index in (1, 8)),
        ]
        for index, options in enumerate(COVERING)
    ],
)
def test_all_holds_at_every_position_and_the_naive_engine_counts_as_many(start, options):
    rules, position = start(options)
    result = ls.explore(rules, start=position)
    assert (result.violations, result.complete) == ((), True)
    if result.positions < 3000:
        assert result.positions == naive_search.count(ls.to_json(rules), ls.to_json(position))


@pytest.mark.verify
@pytest.mark.parametrize("index", range(len(COVERING)))
def test_all_holds_near_a_deal_for_three(index):
    result = ls.explore(sized(COVERING[index], ranks=3, stack=2, slots=2), players=3, seed=index, max_positions=3000)
    assert result.violations == ()


def test_each_example_has_a_published_count():
    assert sorted(PUBLISHED) == sorted(path.stem for path in ROOT.glob("examples/explore/*.json"))


@pytest.mark.verify
@pytest.mark.parametrize("name", PUBLISHED)
def test_both_engines_give_the_published_count(name):
    example = json.loads((ROOT / f"examples/explore/{name}.json").read_text(encoding="utf-8"))
    rules = ls.load_rules(example["rules"])
    result = ls.explore(rules, start=example)
    assert (result.positions, result.complete, result.violations) == (PUBLISHED[name], True, ())
    assert naive_search.count(ls.to_json(rules), example["position"]) == PUBLISHED[name]
