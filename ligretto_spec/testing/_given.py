"""The `rules` that a test is given."""

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.core.rule_set import RuleSet


def loaded(rules: RulesSource | RuleSet) -> RuleSet:
    """The rule set that a preset's name, a path or a mapping stands for."""
    with error_context("rules"):
        return rules if isinstance(rules, RuleSet) else registry.any_rules(rules)
