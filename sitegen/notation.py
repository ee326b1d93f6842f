"""The plain-text notation of the formal pages, as HTML that assets/formal.css lays out at any width.

Two or more spaces separate the cells of a line, and cells that start in one column stay aligned. A line of `─` and a
name is the bar of an inference rule.
"""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Iterator
from html import escape

BAR = re.compile(r"^─+ ([\w-]+)\n", re.MULTILINE)

_CELL = re.compile(r"(?P<operator>[=⇔∧∨∪+−|](?= ))|(?P<cell>\S+(?: \S+)*)")
_PHONE_WIDTH = 44  # in characters
_UNBROKEN = re.compile(
    r"[(⟨{][^()⟨⟩{}]{1,16}[)⟩}]"  # short brackets
    r"|(?:(?<=\w) )?[≔=≠<>≤≥∈∉≈≉] |[+−·∪∖] "  # an operator and its operands
    r"|\b(?:len|top|rev|num|rank|suit) "
)
_TOKEN = re.compile(
    r"(?P<arrow>─[^─→]+→|═[^═⇒]+⇒)"
    r"|(?P<sub>[ᵢₖ₀₁]+)|(?P<sup>[⁰¹ᵏ⁻]+)"
    r"|(?P<name>[A-Za-z_]+(?:-[a-z]+)+|[A-Za-z_]{2,}|'s|a)"
    r"|(?P<var>[A-Za-zσī])"
    r"|.",
    re.DOTALL,
)


def typeset(text: str, target: str) -> str:
    """A definition or an inference rule. Its name is a link to `target`."""
    if bar := BAR.search(text):
        premises = " ".join(map(_premises, re.findall(r"^\S.*\n(?: .*\n)*", text[: bar.start()], re.MULTILINE)))
        name = f'<a class="rule-name" href="{target}">{bar[1]}</a>'
        conclusion = _span("conclusion", _formula(text[bar.end() :].strip()))
        return f'<div class="inference">{name} {_span("premises", premises)} {conclusion}</div>'
    head, _, body = text.partition("\n")
    return f'<div class="definition"><a class="defined" href="{target}">{_formula(head)}</a> {_aligned(body)}</div>'


def _premises(text: str) -> str:
    """One line of premises side by side, or one premise with the indented lines that continue it."""
    if text.count("\n") > 1:
        return _aligned(text)
    return _span("side-by-side", *(_span("premise", _formula(each)) for each in re.split(" {2,}", text.strip())))


def _aligned(text: str) -> str:
    lines = [list(_CELL.finditer(line)) for line in text.splitlines() if line]
    columns = sorted({cell.start() for line in lines for cell in line})
    style = "aligned broad" if any(_is_cramped(line[-1]) for line in lines) else "aligned"
    rows = " ".join(_span("line", *_cells(line, columns)) for line in lines)
    return f'<span class="{style}" style="--gaps:{len(columns) - 1}">{rows}</span>'


def _is_cramped(cell: re.Match[str]) -> bool:
    """Whether a phone would need more than two lines for a cell, if it stayed in its column."""
    return len(cell[0]) > 2 * (_PHONE_WIDTH - cell.start())


def _cells(line: list[re.Match[str]], columns: list[int]) -> Iterator[str]:
    starts = [columns.index(cell.start()) + 1 for cell in line]
    for cell, start, end in zip(line, starts, [*starts[1:], -1], strict=True):
        yield f'<span class="{cell.lastgroup}" style="--from:{start};--to:{end}">{_formula(cell[0])}</span>'


def _formula(text: str) -> str:
    return _TOKEN.sub(_token, _UNBROKEN.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text))


def _token(found: re.Match[str]) -> str:
    text = found[0]
    match found.lastgroup:
        case "arrow":
            parts = _span("shaft", text[0]) + _span("label", _formula(text[1:-1])) + _span("head", text[-1])
            return _span("arrow" if text[0] == "─" else "arrow double", parts)
        case "sub" | "sup" as script:
            return f"<{script}>{_formula(unicodedata.normalize('NFKC', text))}</{script}>"
        case "var":
            return f"<var>{text}</var>"
        case "name" if "-" in text:
            return _span("name", text)
    return escape(text, quote=False)


def _span(style: str, *html: str) -> str:
    return f'<span class="{style}">{" ".join(html)}</span>'
