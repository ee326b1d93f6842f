"""`check_policy` passes sound kinds, and names the law that each broken one breaks."""

from itertools import count

import pytest

import ligretto_spec as ls
from ligretto_spec import idiot, testing
from ligretto_spec.spec.core.rule_set import options_of
from tests import own_kinds as own

pytestmark = pytest.mark.slow

BUILT_IN = [kind() for option in options_of(ls.Rules) for kind in option.kinds]


def name(value):
    return value if isinstance(value, str) else type(value).__name__


@pytest.mark.parametrize("policy", [own.FromBelow(), own.Teams(), own.Unnamed(), idiot.Rules().effects], ids=name)
def test_a_sound_kind_passes(policy):
    assert testing.check_policy(policy) is None


@pytest.mark.verify
@pytest.mark.parametrize("policy", BUILT_IN, ids=name)
def test_every_built_in_kind_keeps_the_laws(policy):
    assert testing.check_policy(policy, "ligretto-expert") is None


class Moody(ls.Scoring):
    calls = count()

    def score(self, count):
        return next(self.calls)


@pytest.mark.parametrize(
    ("policy", "law"),
    [
        (own.Confiscate(), "keeps-valid"),
        (own.DropDiscards(), "keeps-valid"),
        (own.CopyIntoGap(), "keeps-valid"),
        (own.TakeBackAPile(), "keeps-centre"),
        (own.Doubling(), "keeps-cards"),
        (own.Peek(), "keeps-cards"),
        (own.OnlyTheFirst(), "orders-every-play"),
        (own.Halves(), "whole-numbers"),
        (own.HalfACard(), "whole-numbers"),
        (own.CountsFromOne(), "winners-are-seats"),
        (Moody(), "pure"),
    ],
    ids=name,
)
def test_a_broken_law_is_named(policy, law):
    with pytest.raises(AssertionError, match=f"^{law}: "):
        testing.check_policy(policy)


@pytest.mark.parametrize(
    ("policy", "rules", "words"),
    [(own.Teams, None, r"Write Teams\(\)"), ("fine", None, 'not "fine"'), (own.Squares(), "idiot", "game's options")],
)
def test_what_is_not_a_policy_of_the_rules_is_bad_input(policy, rules, words):
    with pytest.raises(ls.InvalidInput, match=words):
        testing.check_policy(policy, rules)


def test_the_shrunk_case_has_its_position_on_one_line():
    with pytest.raises(AssertionError) as failure:
        testing.check_policy(own.Confiscate())
    lines = "\n".join(failure.value.__notes__).splitlines()
    assert any("position=Position(" in line and "singles=" in line for line in lines)
