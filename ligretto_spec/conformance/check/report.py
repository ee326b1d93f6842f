"""What `check` found, and its report for people: the assumptions, the findings, and one line of counts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from rich.text import Text

from ligretto_spec.conformance.deviations import HouseRule, house_rule_lines, rules_label, write_house_rules
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.render.terminal import coloured, indented, labelled, paragraph
from ligretto_spec.spec.core.errors import quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of

from .failure import Failure, failure_lines

Origin: TypeAlias = Literal["given", "claimed", "identified"]
Footer: TypeAlias = Callable[[Failure], Sequence[tuple[str, str]]]

_COLUMN = 13


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The result of `check`. `str(report)` is the whole report, and it is true only if the program conforms."""

    verdict: Literal["conforms", "fails", "could-not-run"]
    """`conforms` only if every wrong answer belongs to an accepted finding."""
    rules: RuleSet
    """The rules against which it was checked."""
    rules_from: Origin = "given"
    """Whether you gave those rules, the program claimed them, or its answers showed them."""
    program: str = ""
    """The name in its `hello`."""
    undetermined: tuple[str, ...] = ()
    """Options that its answers could not tell, when the rules were identified."""
    failures: tuple[Failure, ...] = ()
    """One for each finding that is not accepted."""
    accepted: tuple[Failure, ...] = ()
    """Findings that the file of accepted departures lists."""
    mended: tuple[str, ...] = ()
    """Rules that the file lists, but that passed."""
    passed: tuple[str, ...] = ()
    """Rules that were exercised, and on which no wrong answer could be blamed."""
    not_checked: Mapping[str, str] = field(default_factory=dict)
    """The other rules, each with the reason."""
    questions: int = 0
    """How many it answered."""
    notes: tuple[str, ...] = ()
    """Why it could not run, or what else its author should know."""
    closest: str = ""
    """The name of the preset that is most like `rules`."""
    departures: tuple[HouseRule, ...] = ()
    """How `rules` deviate from that preset, without the values that were not observed."""
    habits: tuple[str, ...] = ()
    """The harmless ways in which the program differs from the protocol, such as `one-button`."""
    unloadable: int = 0
    """How many positions came back changed from a `play` with no moves. They count against no rule."""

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
            "closest": self.closest,
            "departures": write_house_rules(self.departures),
            "program": self.program,
            "undetermined": list(self.undetermined),
            "habits": list(self.habits),
            "unloadable": self.unloadable,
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
        return "\n".join(line.plain for line in report_lines(self))

    def __repr__(self) -> str:
        details = [*map(repr, self.failures), *(self.notes[:1] if self.verdict == "could-not-run" else ())]
        return f"<Report {' '.join([self.verdict, *details])}>"


def report_lines(report: Report, footer: Footer = lambda _: (), *, verbose: bool = False) -> Iterator[Text]:
    """The report. With `verbose`, it also lists the rules that passed and those that were not checked."""
    if report.verdict == "could-not-run":
        yield coloured("COULD NOT RUN", "bold red")
        yield from indented(map(coloured, report.notes))
        return
    yield from _assumptions(report)
    for failure in report.failures:
        yield Text()
        yield from failure_lines(report.rules, failure)
        yield from indented(labelled(label, words) for label, words in footer(failure))
    yield Text()
    for failure in report.accepted:
        yield from paragraph(failure.cause, "accepted", _COLUMN)
    if report.mended:
        yield from paragraph(
            f"{', '.join(report.mended)}: accepted, but no longer failing. Remove the entry.", "fixed", _COLUMN
        )
    for note in report.notes:
        for index, part in enumerate(note.split("\n")):
            # Keys to paste stay on one line.
            is_json = part.startswith('"')
            yield from (
                [coloured(" " * _COLUMN + part)] if is_json else paragraph(part, "" if index else "note", _COLUMN)
            )
    yield from _coverage(report) if verbose else ()
    accepted = f", {len(report.accepted)} accepted" if report.accepted else ""
    counts = (
        f"{len(report.failures)} failed{accepted}, {len(report.passed)} passed, {len(report.not_checked)} not checked"
    )
    hint = "" if verbose else " (--verbose lists them)"
    yield coloured(f"{report.verdict.upper()}: {counts}{hint}", "bold green" if report else "bold red")


def _assumptions(report: Report) -> Iterator[Text]:
    name = quoted(report.program, 100) if report.program else "the program"
    if report.rules_from == "given":
        yield from paragraph(f"Checked {name} against {rules_label(report.rules)}.")
    else:
        settings = [setting for each in report.departures for setting in each.set]
        changes = f" with {settings[0] if len(settings) == 1 else 'house rules'}" if settings else ""
        origin = "as it claims" if report.rules_from == "claimed" else "going by its answers"
        yield from paragraph(f"Checked {name} against {report.closest}{changes}, {origin}.")
    if report.rules_from != "given" and report.departures:
        yield coloured("House rules assumed. If you did not mean one, it is a bug:", "bold")
        yield from indented(house_rule_lines(report.departures))
    yield from habit_lines(report.rules, report.habits)
    if report.undetermined:
        yield from paragraph(f"Could not determine: {', '.join(report.undetermined)}.")


def habit_lines(rules: RuleSet, names: Sequence[str]) -> Iterator[Text]:
    """The habits that were assumed, each with what it means."""
    texts = {habit.name: habit.text for habit in conformance_of(registry.game_of(rules)).habits}
    if names:
        yield coloured("Habits assumed. These are harmless:", "bold")
    for name in names:
        yield from indented(paragraph(f"It {texts[name]}.", name, max(map(len, names)) + 2))


def _coverage(report: Report) -> Iterator[Text]:
    if report.passed:
        yield from paragraph(", ".join(report.passed), "passed", _COLUMN)
    for why in dict.fromkeys(report.not_checked.values()):
        rules = [rule for rule, reason in report.not_checked.items() if reason == why]
        yield from paragraph(f"{', '.join(rules)}: {why}", "not checked", _COLUMN)
    yield from paragraph(str(report.questions), "questions", _COLUMN)
