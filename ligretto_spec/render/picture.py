"""A scene as one SVG document that stands alone, for a notebook."""

from collections.abc import Collection, Iterator
from html import escape
from itertools import groupby

from ligretto_spec.spec.core.errors import printable

from .art import STYLE, symbols_in
from .scene import Area, Scene
from .svg import Place, pile_drawing

_MARGIN, _LINE, _GAP = 12, 18, 12
_LETTER = 8
"""Room for one letter of a label, in any font."""
_WIDEST = 720


def scene_svg(scene: Scene, *, pips: bool = False) -> str:
    """The areas one below another, on a white ground that also suits a dark page."""
    return document(*scene_drawing(scene, pips=pips))


def document(drawing: str, width: int, height: int) -> str:
    """SVG elements on a white ground, with the styles and the symbols that they use."""
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" style="color:#1b1f2a">'
        f"<style>{escape(STYLE, quote=False)}</style><defs>{symbols_in(drawing)}</defs>"
        f'<rect {size} rx="8" fill="#fff"/>{drawing}</svg>'
    )


def scene_drawing(
    scene: Scene, *, pips: bool = False, marked: Collection[Place] = (), faded: Collection[str] = ()
) -> tuple[str, int, int]:
    """A scene as SVG elements, with the width and the height that they need."""
    parts, width, y = [], 0, _MARGIN
    for area in (*scene.areas, *([Area(label=scene.note, piles=())] if scene.note else [])):
        if title := ", ".join(filter(None, [area.label, area.note])):
            parts.append(_words(title, _MARGIN, y + _LINE - 5, 'font-weight="700"'))
            width, y = max(width, _MARGIN + _LETTER * len(title)), y + _LINE
        x, height = _MARGIN, 0
        for drawing, wide, high in _piles(area, pips, marked, faded):
            if x + wide > _WIDEST:
                x, y, height = _MARGIN, y + height, 0
            parts.append(f'<g transform="translate({x} {y})">{drawing}</g>')
            x, height = x + wide, max(height, high)
            width = max(width, x)
        y += height + _GAP // 2
    return "".join(parts), width + _MARGIN, y + _GAP // 2


def _piles(area: Area, pips: bool, marked: Collection[Place], faded: Collection[str]) -> Iterator[tuple[str, int, int]]:
    """Each pile with the width and height that it takes. A group's label stands under its first pile."""
    for label, group in groupby(area.piles, key=lambda pile: pile.label):
        piles = list(group)
        for pile in piles:
            cards, width, height = pile_drawing(pile, pips=pips, marked=marked)
            drawing = f'<g class="ls-pile{" ls-faded" if pile.key in faded else ""}">{cards}</g>'
            if label and pile is piles[0]:
                drawing += _words(label, 0, height + 8)
                width = max(width, _LETTER * len(label))
            yield drawing, width + (_GAP if pile is piles[-1] else 0), height + (_GAP if label else 0)


def _words(words: str, x: int, y: int, style: str = "") -> str:
    font = 'font-family="system-ui, sans-serif" font-size="12" fill="currentColor"'
    return f'<text x="{x}" y="{y}" {font} {style}>{escape(printable(words))}</text>'
