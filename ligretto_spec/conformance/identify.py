"""Name the rules that a program follows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.settings import read_settings, write_settings, write_toml
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.render.terminal import coloured, indented, paragraph
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.properties import own_kinds

from .check.failure import Failure, failure_lines
from .check.report import Report, habit_lines
from .check.run import run
from .check.settings import Settings
from .clients.client import Subject
from .clients.process import TIMEOUT
from .deviations import HouseRule, distance, house_rule_lines, write_house_rules


@dataclass(frozen=True, kw_only=True)
class Identity:
    """The result of `identify`. `str(identity)` is its report. `if identity:` is always true, so test `unexplained`."""

    rules: RuleSet
    """The rule set that explains the most of its answers."""
    closest: str
    """The name of the preset that is most like `rules`."""
    departures: tuple[HouseRule, ...]
    """Where its answers show that it differs from that preset."""
    undetermined: tuple[str, ...]
    """Options that its answers could not tell. Their values in `rules` are not the program's word."""
    unexplained: tuple[Failure, ...]
    """Answers that no rule set explains."""
    habits: tuple[str, ...] = ()
    """The harmless ways in which the program differs from the protocol."""
    presets: tuple[str, ...] | None = None
    """Of a log: the name of every preset that explains all of it."""

    def to_toml(self) -> str:
        """The rule set as a file that `--rules` reads. It sets only values that were observed."""
        presets = registry.presets(registry.game_of(self.rules))
        # Another preset than the closest may be the one that has the values which were only assumed.
        base = min(
            presets, key=lambda each: (len(self._assumed(each)), each.name != self.closest, distance(each, self.rules))
        )
        assumed = self._assumed(base)
        observed = [setting for setting in write_settings(base, self.rules) if setting not in assumed]
        comments = [f"# Could not determine: {', '.join(self.undetermined)}\n"] if self.undetermined else []
        if assumed:
            comments.append(f"# Assumed in the check, and not set here: {', '.join(assumed)}\n")
        return "".join(comments) + write_toml(
            base, registry.reader(self._kinds()).changed(base, read_settings(observed)) if assumed else self.rules
        )

    def _assumed(self, preset: RuleSet) -> list[str]:
        observed = {setting for each in self.departures for setting in each.set}
        settings = write_settings(preset, self.rules)
        return [each for each in settings if re.split("[.=]", each)[0] in self.undetermined and each not in observed]

    def _kinds(self) -> list[type[Policy]]:
        return [type(getattr(self.rules, option)) for option in sorted(own_kinds(self.rules))]

    def to_json(self) -> dict[str, Json]:
        """The result as `identify --json` writes it."""
        return {
            "rules": write_rules(self.rules),
            "closest": self.closest,
            "undetermined": list(self.undetermined),
            "departures": write_house_rules(self.departures),
            "habits": list(self.habits),
            "unexplained": [failure.to_json() for failure in self.unexplained],
            **({} if self.presets is None else {"presets": list(self.presets)}),
        }

    def __str__(self) -> str:
        return "\n".join(line.plain for line in identity_lines(self))


def identify(
    program: Subject,
    rules: RulesSource | RuleSet | None = None,
    *,
    seed: int = 0,
    timeout: float = TIMEOUT,
    kinds: Iterable[type[Policy]] = (),
) -> Identity:
    """Work out a program's rule set from its answers alone. One that cannot be asked raises `InvalidInput`.

    The arguments are those of `check`, but `rules` only say what to assume for options that the answers do not tell.
    Classes in `kinds` are tried beside the built-in kinds, at their defaults.
    """
    own = tuple(kinds)
    start = None if rules is None else registry.any_rules(rules, own)
    return identity_of(run(program, Settings(rules=start, identifying=True, seed=seed, timeout=timeout, kinds=own)))


def identity_of(report: Report) -> Identity:
    """What a check against identified rules says of those rules."""
    if report.verdict == "could-not-run":
        raise InvalidInput("\n  ".join(report.notes))
    preset = registry.preset(report.closest)
    return Identity(
        rules=preset if preset == report.rules else report.rules,
        closest=report.closest,
        departures=report.departures,
        undetermined=report.undetermined,
        unexplained=report.failures,
        habits=report.habits,
    )


def identity_lines(identity: Identity) -> Iterator[Text]:
    """The closest preset, the deviations from it, the habits, what is in doubt, and what nothing explains."""
    departures = list(house_rule_lines(identity.departures))
    yield coloured(
        f"The closest preset is {identity.closest}" + (", but:" if departures else ", with no deviation."), "bold"
    )
    yield from indented(departures)
    if identity.presets:
        yield from paragraph(f"Presets that explain the whole log: {', '.join(identity.presets)}.")
    elif identity.presets is not None and not identity.unexplained:
        yield from paragraph("This rule set explains the whole log. No preset does so unchanged.")
    yield from habit_lines(identity.rules, identity.habits)
    if identity.undetermined:
        yield from paragraph(f"Could not determine: {', '.join(identity.undetermined)}.")
    if identity.unexplained:
        yield Text()
        yield coloured("No rule set explains all of its answers:", "bold red")
    for failure in identity.unexplained:
        yield Text()
        yield from failure_lines(identity.rules, failure)
