"""The tools that ask questions, on every registered game."""

import json

import pytest

import ligretto_spec as ls
from ligretto_spec.conformance.rivals import other_kinds
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.rule_set import options_of

pytestmark = pytest.mark.slow

GAMES = [registry.game_named(name) for name in registry.GAMES]
each_game = pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)


@each_game
def test_the_oracle_conforms_and_every_rule_can_be_checked(game):
    passed = set()
    for rules in registry.presets(game):
        report = ls.check(lambda request, rules=rules: ls.ask(request, rules), effort=0.02)
        assert (report.verdict, report.rules) == ("conforms", rules), str(report)
        passed.update(report.passed)
    # The rule of the shuffle needs a full sample of deals.
    passed.update(ls.check(lambda request: ls.ask(request, rules) | {"ops": ["deal"]}).passed)
    assert passed == {rule.id for rule in game.book.rules.values() if rule.checkable}


@each_game
def test_every_kind_has_a_witness(game):
    rules = registry.default_rules(game.name)
    for option in options_of(game.rule_set):
        for policy in other_kinds(option, getattr(rules, option.name)):
            other = rules.replace(**{option.name: policy})
            (difference,) = ls.diff(rules, other).differences
            assert (
                ls.ask(difference.witness, rules) == difference.a != difference.b == ls.ask(difference.witness, other)
            )


@each_game
def test_vectors_are_many_named_once_and_right(game, command, tmp_path):
    assert command("vectors", "--rules", game.preset, "--out", tmp_path / "vectors.jsonl").status == 0
    vectors = [json.loads(line) for line in (tmp_path / "vectors.jsonl").read_text().splitlines()]
    assert len({vector["name"] for vector in vectors}) == len(vectors) >= 1000
    for vector in vectors[::10]:
        assert (vector["game"], vector["rule"] in game.book.rules) == (game.name, True)
        assert "sketch" not in vector["request"]
        assert ls.ask(vector["request"]) == vector["answer"]
