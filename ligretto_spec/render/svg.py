"""A scene as HTML with one small SVG for each pile, so that it wraps on a narrow screen.

The page must hold `SYMBOLS` and `STYLE` once. An area carries `data-seat`, a pile `data-key` and a card `data-index`.
Cards that are folded into one back carry the index of the highest.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import TypeAlias

from ligretto_spec.spec.core.errors import counted, printable

from .art import CARD_HEIGHT, CARD_WIDTH, DIE_SIDE, STYLE, SYMBOLS
from .focus import runs
from .scene import Area, Pile, Scene

__all__ = ["STYLE", "SYMBOLS", "Place", "card_words", "pile_drawing", "pile_svg", "pile_words", "scene_html"]

Place: TypeAlias = tuple[str, int]
"""A pile's key, and an index into it."""

_CARD = re.compile(r"(?P<suit>[RGBYSHDC])(?P<rank>[0-9]{1,2}|[AJQK]|)(?:@(?P<owner>[0-9]{1,2}))?")
_COLOURS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_MARGIN = 3
_UNITS_TO_THE_EM = 16


@dataclass(frozen=True, kw_only=True)
class _Piece:
    """The size of a card or a die, and how a pile of them is spread."""

    width: int
    height: int
    step: int
    in_a_line: int


_CARDS = _Piece(width=CARD_WIDTH, height=CARD_HEIGHT, step=19, in_a_line=14)
_DICE = _Piece(width=DIE_SIDE, height=DIE_SIDE, step=DIE_SIDE + 5, in_a_line=7)


def scene_html(scene: Scene, *, pips: bool = False, marked: Collection[Place] = (), faded: Collection[str] = ()) -> str:
    """The whole table, on one line. `pips` draws dice, `marked` cards get a frame, and `faded` piles are pale."""
    areas = "".join(_area(area, pips, marked, faded) for area in scene.areas)
    note = f'<div class="ls-note">{_text(scene.note)}</div>' if scene.note else ""
    return f'<div class="ls-scene">{areas}{note}</div>'


def _area(area: Area, pips: bool, marked: Collection[Place], faded: Collection[str]) -> str:
    seat = "" if area.seat is None else f' data-seat="{area.seat}"'
    note = f" <span>{_text(area.note)}</span>" if area.note else ""
    parts = [f'<div class="ls-name">{_text(area.label)}{note}</div>'] if area.label or note else []
    for label, piles in groupby(area.piles, key=lambda pile: pile.label):
        drawn = "".join(pile_svg(pile, pips=pips, marked=marked, faded=pile.key in faded) for pile in piles)
        caption = f'<div class="ls-label">{_text(label)}</div>' if label else ""
        parts.append(f'<div class="ls-group"><div class="ls-piles">{drawn}</div>{caption}</div>')
    return f'<div class="ls-area"{seat}>{"".join(parts)}</div>'


def pile_svg(pile: Pile, *, pips: bool = False, marked: Collection[Place] = (), faded: bool = False) -> str:
    """One pile, spread from its bottom card on the left to its top card on the right."""
    drawing, width, height = pile_drawing(pile, pips=pips, marked=marked)
    classes = "ls-pile" + (" ls-dice" if pips else "") + (" ls-faded" if faded else "")
    return (
        f'<svg class="{classes}" data-key="{_text(pile.key)}" '
        f'viewBox="-{_MARGIN} -{_MARGIN} {width} {height}" '
        f'style="width:{width / _UNITS_TO_THE_EM:.4g}em" role="img" '
        f'aria-label="{_text(pile_words(pile, pips=pips, marked=marked))}">{drawing}</svg>'
    )


def pile_drawing(pile: Pile, *, pips: bool = False, marked: Collection[Place] = ()) -> tuple[str, int, int]:
    """A pile's cards as SVG elements, with the width and the height that they need."""
    piece, spread = _DICE if pips else _CARDS, list(_indexed(pile))
    drawn = [] if spread else [f'<rect class="ls-gap" width="{piece.width}" height="{piece.height}" rx="5"/>']
    for place, (index, run) in enumerate(spread):
        line, column = divmod(place, piece.in_a_line)
        covered = place < len(spread) - 1 and column < piece.in_a_line - 1
        suit, face = _back(run, pips, covered) if isinstance(run, int) else _face(run, pips, covered)
        frame = _frame(piece) if (pile.key, index) in marked else ""
        shift = f' transform="translate({column * piece.step} {line * (piece.height + 5)})"' if place else ""
        drawn.append(f'<g class="ls-{suit}" data-index="{index}"{shift}>{face}{frame}</g>')
    last = max(len(spread) - 1, 0)
    width = min(last, piece.in_a_line - 1) * piece.step + piece.width + 2 * _MARGIN
    height = last // piece.in_a_line * (piece.height + 5) + piece.height + 2 * _MARGIN
    return "".join(drawn), width, height


def _indexed(pile: Pile) -> Iterator[tuple[int, str | int]]:
    index = -1
    for run in runs(pile):
        index += run if isinstance(run, int) else 1
        yield index, run


def _frame(piece: _Piece) -> str:
    return f'<rect class="ls-mark" x="-1.5" y="-1.5" width="{piece.width + 3}" height="{piece.height + 3}" rx="6.5"/>'


def _back(words: int | str, pips: bool, covered: bool) -> tuple[str, str]:
    label = _text(str(words))
    if pips:
        return "back", f'<use href="#ls-back-die"/><text x="18" y="22">{"+" if covered else ""}{label}</text>'
    if covered:
        return (
            "back",
            f'<use href="#ls-back-edge"/><text class="ls-more" x="10" y="35"{_within(16, label)}>+{label}</text>',
        )
    if words == 1:
        return "back", '<use href="#ls-back"/>'
    return "back", f'<use href="#ls-back"/><text class="ls-count" x="21.5" y="37">{label}</text>'


def _face(name: str, pips: bool, covered: bool) -> tuple[str, str]:
    card = _CARD.fullmatch(name)
    if card is None:
        return _back(name, pips, covered)
    suit, rank, owner = card.groups()
    if pips:
        unrolled = f'<use href="#ls-{suit}-pip" x="8" y="8"/><text class="ls-count" x="20" y="26">?</text>'
        return suit, f'<use href="#ls-{suit}-{rank or "die"}"/>' + ("" if rank else unrolled)
    big = suit in _COLOURS and not covered
    place = f'class="ls-big" x="22" y="41"{_within(31, rank)}' if big else f'x="10.5" y="16"{_within(14, rank)}'
    face = f'<use href="#ls-{suit}{"-edge" if covered else ""}"/><text {place}>{rank}</text>'
    if owner:
        face += f'<circle class="ls-badge" cx="10" cy="52" r="7"/><text class="ls-owner" x="10" y="55.5">{owner}</text>'
    return suit, face


def _within(width: int, digits: str) -> str:
    """Give two digits a fixed width, since the reader's font may be a wide one."""
    return f' textLength="{width}" lengthAdjust="spacingAndGlyphs"' if len(digits) > 1 else ""


def pile_words(pile: Pile, *, pips: bool = False, marked: Collection[Place] = ()) -> str:
    """A pile as a screen reader says it, from the top down."""
    said = [
        (_folded_words(run, pips) if isinstance(run, int) else card_words(run))
        + (" (marked)" if (pile.key, index) in marked else "")
        for index, run in _indexed(pile)
    ]
    words = (", ".join(said) if pips else " on ".join(reversed(said))) or "empty"
    return f"{pile.label}: {words}" if pile.label else words


def _folded_words(count: int, pips: bool) -> str:
    return f"{count} dice" if pips and count > 1 else counted(count, "die" if pips else "card")


def card_words(name: str) -> str:
    """A card or a die in words, such as "green 4 of seat 1" or "queen of hearts"."""
    card = _CARD.fullmatch(name)
    if card is None:
        return name
    suit, rank, owner = card.groups()
    face = f"{_COLOURS[suit]} {rank or 'die'}" if suit in _COLOURS else f"{_COURT.get(rank, rank)} of {_SUITS[suit]}"
    return f"{face} of seat {owner}" if owner else face


def _text(words: str) -> str:
    return escape(printable(words))
