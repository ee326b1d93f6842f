"""Policies, rule sets and rulings as JSON."""

from ligretto_spec.spec.core.policy import Policy, values_of
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.spec.core.rulings import Ruling

from .data import Data


def write_policy(policy: Policy) -> Data:
    """A policy written out in full."""
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values_of(policy).items()}


def write_rules(rules: RuleSet) -> Data:
    """A rule set written out in full, which reads back."""
    options = {option.name: write_policy(getattr(rules, option.name)) for option in options_of(type(rules))}
    return {"game": rules.game, **({"name": rules.name} if rules.name else {}), **options}


def write_ruling(ruling: Ruling[object]) -> Data:
    """A ruling as the protocol writes it."""
    data: Data = {"legal": ruling.legal}
    if not ruling.legal:
        data |= {"code": ruling.code, "rule": ruling.rule, "message": ruling.message}
    data["steps"] = list(ruling.steps)
    if ruling.plays is not None:
        data["plays"] = [write_ruling(play) for play in ruling.plays]
    return data
