"""A report of `check` as JUnit XML: one test case for each rule."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ligretto_spec.spec.core.errors import printable

from .report import Report
from .text import failure_lines


def junit_xml(report: Report) -> str:
    """The text of the file."""
    suite = Element("testsuite", name=printable(report.program) or "ligretto-spec check")

    def case(name: str, result: str = "", message: str = "", text: str = "") -> None:
        element = SubElement(suite, "testcase", classname=report.rules.game, name=name)
        if result:
            SubElement(element, result, message=printable(message)).text = text

    for failure in report.failures:
        lines = [line.plain for line in failure_lines(report.rules, failure)]
        case(failure.rule, "failure", repr(failure)[1:-1], "\n".join(lines))
    for rule in report.passed:
        case(rule)
    for failure in report.accepted:
        case(failure.rule, "skipped", "an accepted departure")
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
