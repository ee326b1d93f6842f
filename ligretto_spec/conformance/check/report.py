"""What `check` found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.rule_set import RuleSet

Origin: TypeAlias = Literal["given", "claimed", "identified"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Failure:
    """One bug, as the smallest question that shows it."""

    rule: str
    """The ID of the rule that it breaks."""
    request: Mapping[str, Json]
    """The question, as it was sent."""
    expected: Mapping[str, Json]
    """The oracle's answer."""
    got: Mapping[str, Json]
    """The program's answer; `{"crash": ...}` or `{"silence": ...}`, with its `stderr`, where it gave none."""
    differences: tuple[tuple[str, str, str], ...]
    """Each part of the answer that is wrong, what was expected there, and what came."""
    house_rule: tuple[str, ...] = ()
    """The values of `--set` under which the answer is right, if there are any."""
    hello: Mapping[str, Json] = field(default_factory=dict)
    """The key of `hello` that would excuse it, if there is one."""

    def to_json(self) -> dict[str, Json]:
        """The failure as `check --json` writes it."""
        return {
            "rule": self.rule,
            "request": dict(self.request),
            "expected": dict(self.expected),
            "got": dict(self.got),
            "differences": [{"part": part, "expected": right, "got": got} for part, right, got in self.differences],
            "house_rule": list(self.house_rule),
            "hello": dict(self.hello),
        }

    def __repr__(self) -> str:
        said = "; ".join(f"{part}: expected {right}, got {got}" for part, right, got in self.differences[:1])
        return f"<Failure {self.rule}: {said}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The result of `check`. `str(report)` is the whole report, and it is true only if the program conforms."""

    verdict: Literal["conforms", "fails", "could-not-run"]
    rules: RuleSet
    """The rules against which it was checked."""
    rules_from: Origin = "given"
    program: str = ""
    """The name in its `hello`."""
    undetermined: tuple[str, ...] = ()
    """Options that its answers could not tell, when the rules were identified."""
    failures: tuple[Failure, ...] = ()
    accepted: tuple[Failure, ...] = ()
    """Failures that the file of accepted departures lists."""
    mended: tuple[str, ...] = ()
    """Rules that the file lists, but that passed."""
    passed: tuple[str, ...] = ()
    """Rules on which every question was answered rightly."""
    not_checked: Mapping[str, str] = field(default_factory=dict)
    """The other rules, each with the reason."""
    questions: int = 0
    notes: tuple[str, ...] = ()
    """Why it could not run, or what else its author should know."""

    def assert_conforms(self) -> None:
        """Raise `AssertionError` with the whole report, unless the program conforms."""
        __tracebackhide__ = True
        if not self:
            raise AssertionError(f"\n{self}")

    def to_json(self) -> dict[str, Json]:
        """The report as `check --json` writes it."""
        return {
            "verdict": self.verdict,
            "rules": write_rules(self.rules),
            "rules_from": self.rules_from,
            "program": self.program,
            "undetermined": list(self.undetermined),
            "failures": [failure.to_json() for failure in self.failures],
            "accepted": [failure.to_json() for failure in self.accepted],
            "mended": list(self.mended),
            "passed": list(self.passed),
            "not_checked": dict(self.not_checked),
            "questions": self.questions,
            "notes": list(self.notes),
        }

    def __bool__(self) -> bool:
        return self.verdict == "conforms"

    def __str__(self) -> str:
        from .text import report_lines

        return "\n".join(line.plain for line in report_lines(self))

    def __repr__(self) -> str:
        details = [*map(repr, self.failures), *(self.notes[:1] if self.verdict == "could-not-run" else ())]
        return f"<Report {' '.join([self.verdict, *details])}>"
