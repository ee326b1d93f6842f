"""A report of `check`, for people."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from rich.text import Text

from ligretto_spec.conformance.inference.words import house_rule_lines, house_rules, rules_label
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.render.terminal import coloured, indented, labelled, paragraph, scene_lines
from ligretto_spec.spec.core.errors import counted, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.drawing import answer_words, question_words, scenes

from .report import Failure, Report
from .run import log_lines

Footer: TypeAlias = Callable[[Failure], Sequence[tuple[str, str]]]
_MOST_DIFFERENCES = 4
_ORIGINS = {"given": "", "claimed": ", as it claims", "identified": ", going by its answers"}


def report_lines(report: Report, footer: Footer = lambda _: ()) -> Iterator[Text]:
    """The rules that were assumed, each failure, what was and was not checked, and the verdict."""
    if report.verdict == "could-not-run":
        yield coloured("COULD NOT RUN", "bold red")
        yield from indented(map(coloured, report.notes))
        return
    name = quoted(report.program, 100) if report.program else "the program"
    yield from paragraph(f"Checked {name} against {rules_label(report.rules)}{_ORIGINS[report.rules_from]}.")
    if report.rules_from != "given":
        yield from _assumptions(report)
    for failure in report.failures:
        yield Text()
        yield from failure_lines(report.rules, failure)
        yield from indented(labelled(label, words) for label, words in footer(failure))
    yield Text()
    yield from _coverage(report)
    for note in report.notes:
        yield from paragraph(note, "note", 13)
    tally = f"{counted(len(report.failures), 'failure')} in {counted(report.questions, 'question')}"
    yield coloured(f"{report.verdict.upper()}: {tally}.", "bold green" if report else "bold red")


def _assumptions(report: Report) -> Iterator[Text]:
    defaults = registry.default_rules(report.rules.game)
    if lines := list(house_rule_lines(list(house_rules(defaults, report.rules)))):
        yield coloured("House rules assumed. If you did not mean one, it is a bug:", "bold")
        yield from indented(lines)
    else:
        yield coloured("No house rules assumed.")
    if report.undetermined:
        yield from paragraph(f"Its answers leave open, in whole or in part: {', '.join(report.undetermined)}.")


def failure_lines(rules: RuleSet, failure: Failure) -> Iterator[Text]:
    """The rule, the cards that matter, and both answers."""
    request: Data = dict(failure.request)
    expected: Data = dict(failure.expected)
    sentence = registry.game_of(rules).book.rules[failure.rule].text.partition(". ")[0].rstrip(".")
    heading, *rest = paragraph(f"{failure.rule}: {sentence}.", "FAIL  ")
    heading.stylize("bold not dim red", 0, len("FAIL  ") + len(failure.rule))
    yield from (heading, *rest)
    before, _ = scenes(rules, request, expected)
    lines = scene_lines(before) if before else []
    lines += [labelled(label, words) for label, words in question_words(rules, request)]
    lines += _answers(rules, failure, expected)
    lines += [
        labelled("stderr", line.removeprefix("stderr: ")) for line in log_lines(str(failure.got.get("stderr", "")))
    ]
    yield from indented([*lines, *_excuses(failure)])


def _answers(rules: RuleSet, failure: Failure, expected: Data) -> list[Text]:
    shown, more = failure.differences[:_MOST_DIFFERENCES], len(failure.differences) - _MOST_DIFFERENCES
    if "position" not in expected and "moves" not in expected:
        right = [answer_words(rules, expected)]
        got = [f"{part}: {words}" if len(shown) > 1 else words for part, _, words in shown]
    else:
        right = [answer_words(rules, expected)] if "rulings" in expected else []
        right += [f"{part}: {words}" for part, words, _ in shown if not part.startswith(("ruling", "answer"))]
        got = [words if part == "answer" else f"{part}: {words}" for part, _, words in shown]
    got += [f"and {counted(more, 'more difference')}"] * (more > 0)
    return [
        labelled("" if index else label, line)
        for label, lines in (("expected", right or ["an answer"]), ("got", got))
        for index, line in enumerate(lines)
    ]


def _excuses(failure: Failure) -> Iterator[Text]:
    if failure.house_rule:
        flags = " ".join(f"--set {shlex.quote(setting)}" for setting in failure.house_rule)
        yield labelled("or", f"this is the house rule {', '.join(failure.house_rule)}. To accept it: {flags}")
    elif not {"crash", "silence", "error"} & set(failure.got):
        yield labelled("", "No known house rule explains this.")
    for key, value in failure.hello.items():
        yield labelled("or", f'if your engine leaves this to others, add to its hello: "{key}": {json.dumps(value)}')


def _coverage(report: Report) -> Iterator[Text]:
    groups = {
        "passed": report.passed,
        "failed": [failure.rule for failure in report.failures],
        "accepted": [failure.rule for failure in report.accepted],
    }
    for label, rules in groups.items():
        if rules:
            yield from paragraph(", ".join(rules), label, 13)
    for why in dict.fromkeys(report.not_checked.values()):
        rules = [rule for rule, reason in report.not_checked.items() if reason == why]
        yield from paragraph(f"{', '.join(rules)}: {why}", "not checked", 13)
    if report.mended:
        yield from paragraph(
            f"{', '.join(report.mended)}: accepted, but no longer failing. Remove the entry.", "mended", 13
        )
