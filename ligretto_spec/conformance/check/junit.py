"""A report of `check` as JUnit XML: one test case for each rule."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ligretto_spec.spec.core.errors import printable

from .failure import Failure, failure_lines
from .report import Report


def junit_xml(report: Report) -> str:
    """The text of the file."""
    suite = Element("testsuite", name=printable(report.program) or "ligretto-spec check")

    def case(name: str, result: str = "", message: str = "", text: str = "") -> None:
        element = SubElement(suite, "testcase", classname=report.rules.game, name=name)
        if result:
            SubElement(element, result, message=printable(message)).text = text

    def name_of(failure: Failure) -> str:
        first = next(each for each in report.failures + report.accepted if each.rule == failure.rule)
        return failure.rule if failure is first else failure.cause

    for failure in report.failures:
        lines = [line.plain for line in failure_lines(report.rules, failure)]
        case(name_of(failure), "failure", repr(failure)[1:-1], "\n".join(lines))
    for rule in report.passed:
        case(rule)
    for failure in report.accepted:
        case(name_of(failure), "skipped", "an accepted departure")
    if report.verdict == "could-not-run":
        case("hello", "error", report.notes[0], "\n".join(map(printable, report.notes)))
    for rule, why in report.not_checked.items():
        case(rule, "skipped", why)
    suite.set("tests", str(len(suite)))
    for key, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(key, str(len(suite.findall(f"testcase/{tag}"))))
    suites = Element("testsuites")
    suites.append(suite)
    indent(suites)
    return tostring(suites, encoding="unicode", xml_declaration=True) + "\n"
