"""Policies, rule sets and rulings as JSON."""

from ligretto_spec.spec.core.errors import InvalidInput, printable
from ligretto_spec.spec.core.policy import Policy, kind_of, values_of
from ligretto_spec.spec.core.rule_set import Option, RuleSet, options_of
from ligretto_spec.spec.core.rulings import Ruling

from .data import Data


def write_policy(policy: Policy) -> Data:
    """A policy written out in full."""
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values_of(policy).items()}


def _passes_for_built_in(option: Option, policy: Policy) -> bool:
    """Whether it is of a user's class that has no kind of its own, so that its keys would be read as a built-in one."""
    is_built_in = any(
        issubclass(kind, type(policy)) for kind in option.kinds
    )  # Stress extends the shared kinds of win.
    return not is_built_in and values_of(policy).get("kind") in [*map(kind_of, option.kinds)]


def written_kind(option: Option, policy: Policy) -> object:
    """A policy's kind, if any. A user's class without its own goes by its dotted path, which no reader accepts."""
    if _passes_for_built_in(option, policy):
        return f"{type(policy).__module__}.{type(policy).__name__}"
    return values_of(policy).get("kind")


def write_option(option: Option, policy: Policy) -> Data:
    """A policy written out in full, so that it is never read back as another."""
    kind = written_kind(option, policy)
    return write_policy(policy) if kind is None else write_policy(policy) | {"kind": kind}


def save_rules(rules: RuleSet) -> Data:
    """A rule set written out in full, which reads back. One that would not is refused."""
    for option in options_of(type(rules)):
        if _passes_for_built_in(option, policy := getattr(rules, option.name)):
            raise InvalidInput(
                f"{option.name}: {printable(type(policy).__name__)} cannot be saved, because it has no kind of its own "
                "and would be read back as the built-in rule. Make it a frozen dataclass with a field such as "
                'kind: Literal["acme.my-rule"] = "acme.my-rule".',
                "bad-rules",
            )
    return write_rules(rules)


def write_rules(rules: RuleSet) -> Data:
    """A rule set written out in full, for a report. Unlike `save_rules`, it takes any rule set."""
    options = {option.name: write_option(option, getattr(rules, option.name)) for option in options_of(type(rules))}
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
