"""The referee's words as players say them."""

import re
from collections.abc import Mapping

from ligretto_spec.render.spoken import capitalised, spoken

_PRESET_TITLES = {
    "idiot-series": "Idiot (series)",
    "idiot-swap": "Idiot (swapping)",
    "ligretto-2017": "Ligretto (2017 booklet)",
    "ligretto-expert": "Ligretto (expert)",
    "ligretto-fr": "Ligretto (French rules)",
    "ligretto-mild": "Ligretto (no penalty)",
    "ligretto-online": "Ligretto (as in apps)",
    "ligretto-standard-deck": "Ligretto (ordinary cards)",
    "nerts-nna": "Nerts (association scoring)",
    "shithead-common": "Shithead (as in apps)",
}
"""The presets that are not simply named after their game."""
_CARD = r"\b[RGBYSHDC](?:\d+|[AJQK])\b"
_PLACES = {
    r"\b(?:position|sketch|players|phase|chaser|card|onto|(?:moves|plays)\[\d+\]): ": "",
    r"players\[(\d+)\][.:] ?": r"seat \1, ",
    r"\b(row|centre)\[(\d+)\]": r"\1 slot \2",
}
"""How an error names a place in a position's JSON, and the same in words."""
_RULES = {
    r"^(\w+: )+": "",
    r"^expected": "give",
    r"is in both .*": "has an effect already, so take that away first",
    r"name at least one of .*": "a card must be built from at least one place",
    r'step = "any" .*': "cards that may be lower by any amount cannot also be built from the row",
    r'with "row" among the sources': "if cards may be built from the row,",
}
"""How an error names the keys of a rule set, and the same in words."""


def preset_title(name: str) -> str:
    """What players call a preset."""
    return _PRESET_TITLES.get(name, name.replace("-", " ").title())


def plain(text: str) -> str:
    """A move or a pile in players' words, with commas between its cards and without their owners."""
    return spoken(re.sub(rf"({_CARD}) (?={_CARD})", r"\1, ", re.sub(r"@\d+", "", text)))


def sentence(words: str) -> str:
    """The words with a capital and a full stop."""
    return capitalised(words) + ("" if words.endswith((".", "?", "!")) else ".")


def said(words: str) -> str:
    """A sentence for players."""
    return sentence(plain(words))


def problem_words(error: Exception | str) -> str:
    """What is wrong with a position, without the advice on how to write its JSON."""
    return said(_reworded(error, _PLACES))


def rule_problem_words(error: Exception) -> str:
    """What is wrong with a house rule, without the advice on how to write its file."""
    return sentence(_reworded(error, _RULES))


def _reworded(error: Exception | str, replacements: Mapping[str, str]) -> str:
    words = str(error).partition(". ")[0]
    for pattern, replacement in replacements.items():
        words = re.sub(pattern, replacement, words)
    return words
