"""Name the rules that a program follows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.settings import write_toml
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.render.terminal import coloured, indented, paragraph
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet

from .check import Failure
from .check.run import Plan, run
from .check.text import failure_lines
from .inference.infer import closest
from .inference.words import HouseRule, house_rule_lines, house_rules
from .programs.examiner import Subject
from .programs.process import TIMEOUT


@dataclass(frozen=True, kw_only=True)
class Identity:
    """The result of `identify`. `str(identity)` puts it in words."""

    rules: RuleSet
    closest: str
    """The name of the preset that is most like `rules`."""
    departures: tuple[HouseRule, ...]
    """Where its answers show that it differs from that preset."""
    undetermined: tuple[str, ...]
    """Options that its answers could not tell. Their values in `rules` are not the program's word."""
    unexplained: tuple[Failure, ...]
    """Answers that no rule set explains."""

    def to_toml(self) -> str:
        """The rule set as a file that `--rules` reads."""
        doubt = f"# Not told by the program's answers: {', '.join(self.undetermined)}\n" if self.undetermined else ""
        return doubt + write_toml(closest(self.rules), self.rules)

    def to_json(self) -> dict[str, Json]:
        """The result as `identify --json` writes it."""
        return {
            "rules": write_rules(self.rules),
            "closest": self.closest,
            "undetermined": list(self.undetermined),
            "departures": [{"option": each.option, "set": [*each.set], "text": each.text} for each in self.departures],
            "unexplained": [failure.to_json() for failure in self.unexplained],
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
    return identified(program, Plan(rules=start, identifying=True, seed=seed, timeout=timeout, kinds=own))


def identified(program: Subject, plan: Plan) -> Identity:
    """Identify a program, and then check it against the result."""
    report, inference = run(program, plan)
    if report.verdict == "could-not-run" or not inference.likeness:
        raise InvalidInput("\n  ".join(report.notes))
    preset, likeness = inference.likeness
    return Identity(
        rules=preset if preset == report.rules else report.rules,
        closest=preset.name,
        departures=tuple(house_rules(preset, likeness)),
        undetermined=report.undetermined,
        unexplained=report.failures,
    )


def identity_lines(identity: Identity) -> Iterator[Text]:
    """The closest preset, the departures from it, what is in doubt, and what nothing explains."""
    departures = list(house_rule_lines(identity.departures))
    yield coloured(
        f"The closest preset is {identity.closest}" + (", but:" if departures else ", with no departure."), "bold"
    )
    yield from indented(departures)
    if identity.undetermined:
        yield from paragraph(f"Its answers leave open, in whole or in part: {', '.join(identity.undetermined)}.")
    if identity.unexplained:
        yield Text()
        yield coloured("No rule set explains all of its answers:", "bold red")
    for failure in identity.unexplained:
        yield Text()
        yield from failure_lines(identity.rules, failure)
