"""A figure as one SVG file, for readers of plain Markdown."""

from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from ligretto_spec.render.picture import document, scene_drawing
from ligretto_spec.render.scene import all_shown
from ligretto_spec.render.spoken import spoken_scene
from ligretto_spec.render.svg import pile_drawing

from .questions import Drawing
from .story import Story

_MARGIN, _LINE = 12, 19
_NARROWEST, _WIDEST = 420, 780
_LETTER = 7.5
"""Room for one letter of a sentence, in any font."""
_INK, _GREY = "#1b1f2a", "#555c6b"
_MARKS = {True: ("✓ ", "#14713a"), False: ("✗ ", "#b82625"), None: ("", _INK)}


class _Block(NamedTuple):
    drawing: str
    width: int
    height: int


def poster(story: Story) -> str:
    """The reason at the top, then the tables, then the verdicts."""
    frames = [_frame(frame.caption, frame.drawing) for frame in story.frames if frame.drawing]
    table = _beside(frames) if sum(frame.width for frame in frames) <= _WIDEST else _below(frames)
    width = max(table.width, _NARROWEST if story.why else 0)
    rules = " ".join(story.house_rules.values())
    settings = f"House rules: {rules}" if rules else "".join(f"Under {preset}" for preset in story.settings)
    head = _paragraphs([(story.why, _INK), (settings, _GREY)], width)
    felt = f'<rect width="{width}" height="{table.height}" fill="#f1f5f0"/>'
    whole = _below([head, _Block(felt + table.drawing, width, table.height), _paragraphs(list(_told(story)), width)])
    border = f'<rect width="{width}" height="{whole.height}" rx="8" fill="none" stroke="#d9dee3" stroke-width="2"/>'
    inner = f'<g style="clip-path:inset(0 round 8px) view-box">{whole.drawing}</g>'
    return document(inner + border, width, whole.height)


def cards(names: Sequence[str]) -> str:
    """Cards in a line."""
    drawn = (_Block(*pile_drawing(all_shown(name, "", [name]))) for name in names)
    line = _beside(list(drawn))
    return document(
        f'<g class="ls-pile" transform="translate(9 9)">{line.drawing}</g>', line.width + 12, line.height + 12
    )


def _told(story: Story) -> Iterator[tuple[str, str]]:
    for line in story.lines:
        yield line.asked, _INK
        for verdict in line.verdicts:
            mark, colour = _MARKS[verdict.legal]
            reason = f"{verdict.text.rstrip('.')}: {verdict.reason}" if verdict.reason else verdict.text
            yield mark + reason, colour
    if any(frame.drawing is None for frame in story.frames):
        yield "Nothing changes.", _GREY


def _frame(caption: str, drawn: Drawing) -> _Block:
    scene = spoken_scene(drawn.scene)
    table = _Block(*scene_drawing(scene, pips=drawn.pips, marked=drawn.marked, faded=drawn.faded))
    if not caption:
        return table
    heading = _text(caption.upper(), 20, f'fill="{_GREY}" font-size="11" font-weight="700" letter-spacing="1"')
    return _below([_Block(heading, 0, 16), table])


def _paragraphs(texts: Sequence[tuple[str, str]], width: int) -> _Block:
    letters = max(int((width - 2 * _MARGIN) / _LETTER), 1)
    lines = [(line, colour) for text, colour in texts for line in wrap(text.replace("`", ""), letters)]
    drawn = (
        _text(line, _LINE * number + 4, f'fill="{colour}" font-size="14"')
        for number, (line, colour) in enumerate(lines, start=1)
    )
    return _Block("".join(drawn), width, _LINE * len(lines) + 16 if lines else 0)


def _text(words: str, y: int, style: str) -> str:
    return f'<text x="{_MARGIN}" y="{y}" font-family="system-ui, sans-serif" {style}>{escape(words, False)}</text>'


def _beside(blocks: Sequence[_Block]) -> _Block:
    drawing, x = "", 0
    for block in blocks:
        drawing, x = f'{drawing}<g transform="translate({x} 0)">{block.drawing}</g>', x + block.width
    return _Block(drawing, x, max((block.height for block in blocks), default=0))


def _below(blocks: Sequence[_Block]) -> _Block:
    drawing, y = "", 0
    for block in blocks:
        drawing, y = f'{drawing}<g transform="translate(0 {y})">{block.drawing}</g>', y + block.height
    return _Block(drawing, max(block.width for block in blocks), y)
