"""The referee's words as players say them."""

import re

from ligretto_spec.render.spoken import capitalised, spoken

_CARD = r"\b[RGBYSHDC](?:\d+|[AJQK])\b"
_PLACES = {
    r"\b(?:position|sketch|players|phase|chaser|card|onto|(?:moves|plays)\[\d+\]): ": "",
    r"players\[(\d+)\][.:] ?": r"seat \1, ",
    r"\b(row|centre)\[(\d+)\]": r"\1 slot \2",
}
"""How an error names a place in a position's JSON, and the same in words."""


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
    words = str(error).partition(". ")[0]
    for path, place in _PLACES.items():
        words = re.sub(path, place, words)
    return said(words)
