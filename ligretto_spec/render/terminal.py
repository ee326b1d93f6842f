"""A scene as lines of text. Colour only repeats what a card's letter says."""

import re
from collections.abc import Iterable
from itertools import groupby
from shutil import get_terminal_size
from textwrap import wrap

from rich.text import Text

from ligretto_spec.spec.core.errors import printable

from .focus import runs
from .scene import Area, Pile, Scene

LABEL_WIDTH = 10
_WIDEST = 100
_STYLES = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "H": "red", "D": "red", "S": "", "C": ""}
_CARD = re.compile(r"\b([RGBYSHDC])(?:1[0-3]|[1-9AJQK])\b")


def coloured(words: str, style: str = "") -> Text:
    """Any words, safe to print, with the cards among them in their colours."""
    text = Text(printable(words), style=style)
    for card in _CARD.finditer(text.plain):
        text.stylize(f"bold {_STYLES[card[1]]}", *card.span())
    return text


def labelled(label: str, words: str | Text) -> Text:
    """A line with its label in the left column."""
    body = coloured(words) if isinstance(words, str) else words
    return Text.assemble((printable(label).ljust(LABEL_WIDTH - 1) + " ", "dim"), body)


def paragraph(words: str, label: str = "", column: int = 0) -> list[Text]:
    """Prose wrapped to the terminal's width, hanging from a label that is padded to the column."""
    label = printable(label).ljust(column)
    width = max(min(get_terminal_size((_WIDEST, 0)).columns, _WIDEST) - len(label), 20)
    lines = wrap(words, width, break_on_hyphens=False, break_long_words=False) or [""]
    margins = [label] + [" " * len(label)] * (len(lines) - 1)
    return [Text.assemble((margin, "dim"), coloured(line)) for margin, line in zip(margins, lines, strict=True)]


def indented(lines: Iterable[Text], by: int = 2) -> list[Text]:
    """The lines, moved right."""
    return [Text.assemble(" " * by, line) for line in lines]


def scene_lines(scene: Scene) -> list[Text]:
    """One line for each area. Piles read from bottom to top, and `(9)` stands for nine cards that are not shown."""
    lines = [labelled(area.label, area_words(area)) for area in scene.areas]
    if scene.note:
        lines.append(labelled("round", scene.note))
    return lines


def area_words(area: Area) -> str:
    """An area's piles on one line."""
    return "   ".join(filter(None, [*pile_groups(area), area.note]))


def pile_groups(area: Area) -> list[str]:
    """Each group of an area's piles, with its label."""
    return [_group(label, list(piles)) for label, piles in groupby(area.piles, key=lambda pile: pile.label)]


def _group(label: str, piles: list[Pile]) -> str:
    if not label:
        return " ".join(f"[{_pile(pile)}]" for pile in piles if pile.cards) or "empty"
    apart = (f"[{_pile(pile)}]" if len(piles) > 1 and len(runs(pile)) > 1 else _pile(pile) for pile in piles)
    return " ".join((label, *apart))


def _pile(pile: Pile) -> str:
    return " ".join(f"({run})" if isinstance(run, int) else run for run in runs(pile)) or "--"
