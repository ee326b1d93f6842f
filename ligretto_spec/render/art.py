"""What cards and dice look like: the SVG symbols and the style sheet that a page with drawings holds once."""

CARD_WIDTH, CARD_HEIGHT = 44, 62
DIE_SIDE = 36

# Each emblem is drawn around the origin, ten units across.
_EMBLEMS = {
    "R": "M0-4.6a4.6 4.6 0 1 0 0 9.2a4.6 4.6 0 1 0 0-9.2z",
    "G": "M0-5 5.3 4.3H-5.3z",
    "B": "M-4.1-4.1h8.2v8.2h-8.2z",
    "Y": "M0-5.6 1.6-1.9 5.6-1.5 2.6 1.1 3.5 5 0 3-3.5 5-2.6 1.1-5.6-1.5-1.6-1.9z",
    "S": "M0-5.2C2-2.5 4.8-1.2 4.8 1.2A2.3 2.3 0 0 1 .6 2.4L1.6 5.2H-1.6L-.6 2.4"
    "A2.3 2.3 0 0 1-4.8 1.2C-4.8-1.2-2-2.5 0-5.2z",
    "H": "M0 5C-2 2.4-5 .6-5-2A2.55 2.55 0 0 1 0-2.6A2.55 2.55 0 0 1 5-2C5 .6 2 2.4 0 5z",
    "D": "M0-5.4 4.2 0 0 5.4-4.2 0z",
    "C": "M-1.7-.9A2.4 2.4 0 1 1 1.7-.9A2.4 2.4 0 1 1 .6 2.3L1.6 5.2H-1.6L-.6 2.3A2.4 2.4 0 1 1-1.7-.9z",
}
_PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
"""Places on a grid of three by three."""

_BLANK = f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" fill="#fff" stroke="#0005"/>'
_PANEL = f'<rect x="2" y="2" width="{CARD_WIDTH - 4}" height="{CARD_HEIGHT - 4}" rx="3.5"'


def _emblem(suit: str, x: float, y: float, scale: float) -> str:
    return f'<path d="{_EMBLEMS[suit]}" transform="translate({x} {y}) scale({scale})"/>'


def _colour(suit: str) -> dict[str, str]:
    ground = f'{_BLANK}{_PANEL} style="fill:var(--ls-suit)"/>'
    die = f'<rect width="{DIE_SIDE}" height="{DIE_SIDE}" rx="7" style="fill:var(--ls-suit)" stroke="#0005"/>'
    return {
        suit: ground + _emblem(suit, 10, 10, 0.95) + _emblem(suit, 34, 52, 0.95),
        f"{suit}-edge": ground + _emblem(suit, 10, 25, 0.9),
        f"{suit}-die": die,
        **{f"{suit}-{number}": die + _pips(suit, places) for number, places in _PIPS.items()},
    }


def _pips(suit: str, places: list[int]) -> str:
    """A die's pips have the shape of its colour."""
    return "".join(f'<use href="#ls-{suit}-pip" x="{9 + place % 3 * 9}" y="{9 + place // 3 * 9}"/>' for place in places)


def _french(suit: str) -> dict[str, str]:
    edge = _BLANK + _emblem(suit, 10, 25, 0.9)
    return {suit: edge + _emblem(suit, 27, 43, 2.3), f"{suit}-edge": edge}


_DRAWINGS = {
    "back": f'{_BLANK}{_PANEL} fill="#46506b"/><path d="M22 11 36 31 22 51 8 31z" fill="none" stroke="#fff4"/>',
    "back-edge": f'{_BLANK}{_PANEL} fill="#46506b"/>',
    "back-die": f'<rect width="{DIE_SIDE}" height="{DIE_SIDE}" rx="7" fill="#46506b" stroke="#fff6"/>',
    **{f"{suit}-pip": _emblem(suit, 0, 0, 0.72) for suit in "RGBY"},
    **{name: drawing for suit in "RGBY" for name, drawing in _colour(suit).items()},
    **{name: drawing for suit in "SHDC" for name, drawing in _french(suit).items()},
}

_SYMBOLS = {f'#ls-{name}"': f'<g id="ls-{name}">{drawing}</g>' for name, drawing in _DRAWINGS.items()}


def symbols_in(drawing: str) -> str:
    """The symbols that a drawing uses, and those that they use in turn."""
    used = drawing + "".join(symbol for address, symbol in _SYMBOLS.items() if address in drawing)
    return "".join(symbol for address, symbol in _SYMBOLS.items() if address in used)


SYMBOLS = (
    '<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs>'
    + "".join(_SYMBOLS.values())
    + "</defs></svg>"
)
"""Put this in the page once."""

STYLE = """\
/* Lines and labels follow the colour of the text, and sizes follow --ls-size. */
.ls-scene { display: flex; flex-direction: column; gap: .5em; font-size: var(--ls-size, 16px); line-height: 1.25; }
.ls-area, .ls-piles { display: flex; flex-wrap: wrap; align-items: flex-start; }
.ls-area { gap: .2em .6em; }
.ls-piles { gap: .1em; }
.ls-group { max-width: 100%; }
.ls-name { flex-basis: 100%; font-size: .8em; font-weight: 700; }
.ls-name::first-letter, .ls-note::first-letter { text-transform: uppercase; }
.ls-name span { font-weight: 400; font-style: italic; }
.ls-label { font-size: .75em; text-align: center; opacity: .8; }
.ls-note { font-size: .8em; font-style: italic; }
.ls-pile { display: block; max-width: 100%; height: auto; print-color-adjust: exact; }
.ls-pile text { font: 700 12px system-ui, sans-serif; text-anchor: middle; }
.ls-pile .ls-big { font-size: 28px; font-weight: 800; }
.ls-pile .ls-count { font-size: 16px; }
.ls-pile .ls-owner { font-size: 10px; fill: #1b1f2a; }
.ls-pile .ls-more { font-size: 10px; font-weight: 500; }
.ls-dice { border-radius: .55em; background: #8883; font-size: 1.15em; }
.ls-piles:has(> .ls-dice) { gap: .5em; }
.ls-faded { opacity: .4; }
.ls-badge { fill: #fff; stroke: #0005; }
.ls-gap { fill: transparent; stroke: currentColor; stroke-dasharray: 4 3; opacity: .45; }
.ls-mark { fill: none; stroke: currentColor; stroke-width: 2.5; }
.ls-R { --ls-suit: #d3302f; fill: #fff; }
.ls-G { --ls-suit: #1a8442; fill: #fff; }
.ls-B { --ls-suit: #1c68d0; fill: #fff; }
.ls-Y { --ls-suit: #f8c822; fill: #3a2c00; }
.ls-S, .ls-C { fill: #1b1f2a; }
.ls-H, .ls-D { fill: #c62425; }
.ls-back { fill: #fff; }
"""
"""And this in its style sheet."""
