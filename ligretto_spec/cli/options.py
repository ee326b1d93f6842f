"""The flags that every command shares."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import read_settings
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable
from ligretto_spec.spec.core.policy import Policy, kind_of
from ligretto_spec.spec.core.rule_set import RuleSet

JsonFlag: TypeAlias = Annotated[bool, Parameter(name="--json", negative="", help="Print one JSON document.")]
Input: TypeAlias = Annotated[str, Parameter(allow_leading_hyphen=True)]
"""An argument that may be `-`."""


@Parameter(name="*", negative="", show_default=False)
@dataclass(frozen=True, kw_only=True)
class RuleFlags:
    """Which rules a command works under."""

    rules: Annotated[str | None, Parameter(help="A preset's name, or a TOML or JSON file.")] = None
    set: Annotated[
        list[str], Parameter(json_list=False, help="Change one option, as in `--set win.points=100`. May be repeated.")
    ] = field(default_factory=list)
    plugin: Annotated[
        list[str], Parameter(json_list=False, help="A Python module or file with kinds of your own. May be repeated.")
    ] = field(default_factory=list)

    @cached_property
    def kinds(self) -> tuple[type[Policy], ...]:
        """The kinds that the plugins define."""
        return tuple(dict.fromkeys(kind for name in self.plugin for kind in _kinds_in(name)))

    def load(self, otherwise: RuleSet | None = None) -> RuleSet:
        """The rules that `--rules` names, else the given ones, else the defaults; with each `--set` applied."""
        if self.rules is not None:
            return self.changed(registry.any_rules(self.rules, self.kinds))
        return self.changed(otherwise or registry.default_rules())

    def changed(self, rules: RuleSet) -> RuleSet:
        """These rules with each `--set` applied."""
        reader = registry.reader(self.kinds)
        with error_context("--set"):
            return reader.changed(rules, read_settings(self.set)) if self.set else rules


NO_FLAGS = RuleFlags()


def _kinds_in(name: str) -> list[type[Policy]]:
    from ligretto_spec.tools.own_code import import_own

    with error_context(f"--plugin {printable(name)}"):
        members = vars(import_own(name)).values()
        policies = [each for each in members if isinstance(each, type) and issubclass(each, Policy)]
        if not (kinds := [each for each in policies if "." in (kind_of(each) or "")]):
            raise InvalidInput(
                "it defines no kind. A kind is a frozen dataclass that extends an option's class, "
                'with a dotted name: kind: Literal["acme.my-rule"] = "acme.my-rule".'
            )
    return kinds
