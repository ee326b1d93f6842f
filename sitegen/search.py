"""Tunes the search index: other words for the same thing, rule IDs, and the pages that players need first."""

import json
import re
from html import escape
from pathlib import Path

from .markup import GAMES

_OTHER_WORDS = {
    r"centres?": "center middle",
    r"colours?": "colors",
    r"at once|at the same (time|moment)": "simultaneously simultaneous",
    r"collisions?": "simultaneously",
    r"misplays?": "mistake penalty",
    r"stalemates?": "stuck deadlock",
    r"win|winning": "wins winner",
    r"negative": "minus",
    r"ordinary": "normal regular standard",
    r"nerts": "nertz pounce",
    r"idiot": "shithead",
    r"call(s|ing)?": "shout say",
    r"scor(e|es|ing)": "points count",
    r"match": "game",
    r"ties?": "tied",
    r"stack": "pile",
    r"gaps?": "space",
    r"ends?|ending": "over finish",
    r"starts?": "first begins",
    r"recycl(e|ing)": "shuffle",
}
"""Patterns for the words of the docs, each with what a reader may type instead. A search also matches prefixes."""

_BOOSTS = {
    r"rules/ligretto/#build\.": 2,  # The standard game has no building.
    r"players/|rules/ligretto/": 3,
    r"rules/|games/|tutorial/": 2,
    r"formal/|theorems/|implementers/|reference/|presets/|options/": 0.5,
}
"""By address; the first that matches counts."""

_WHOLE_PAGE = 0.4
"""The theme multiplies a page's score by up to 2.5, and then hides the section that has the answer."""

_GAME_OF_SECTION = r"(?:players/[\w-]+|(?:rules|games)/([\w-]+))/#"
"""A question often names its game, which a section's heading does not."""


def tune(path: Path) -> None:
    """Rewrite the index that the search plugin wrote."""
    index = json.loads(path.read_text(encoding="utf-8"))
    rules = {f"rules/{game.name}/#{rule}": rule for game in GAMES for rule in game.book.rules}
    for entry in index["docs"]:
        if game := re.match(_GAME_OF_SECTION, entry["location"]):
            entry["title"] += f"<span hidden> {game[1] or 'ligretto'} </span>"
        entry["title"], entry["text"] = _with_other_words(entry["title"]), _with_other_words(entry["text"])
        entry["boost"] = next((boost for pages, boost in _BOOSTS.items() if re.match(pages, entry["location"])), 1)
        if "#" not in entry["location"]:
            entry["boost"] *= _WHOLE_PAGE
        if rule := rules.get(entry["location"]):
            entry["title"] += f" <code>{escape(rule)}</code>"
    path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")


def _with_other_words(html: str) -> str:
    for pattern, others in _OTHER_WORDS.items():
        html = re.sub(rf"\b({pattern})\b(?!\.\w)", rf"\g<0><span hidden> {others} </span>", html, flags=re.IGNORECASE)
    return html
