"""The referee's words as players say them: "Player 1" for seat 0, and "green 3" for G3."""

import re

from ligretto_spec.render.svg import card_words

_CARD = r"\b(?:[RGBY][0-9]{1,2}|[SHDC](?:[0-9]{1,2}|[AJQK]))\b(?:@[0-9]+)?"
_PLACES = {
    r"\b(?:position|sketch|a move): ": "",
    r"players\[(\d+)\][.:] ?": r"seat \1, ",
    r"\b(row|centre)\[(\d+)\]": r"\1 slot \2",
    r"\bplayers: ": "",
}
"""How an error names a place in a position's JSON, and the same in words."""


def plain(text: str) -> str:
    """Seats and slots counted from 1, and cards by name."""
    text = re.sub(
        r"\b[Ss]eat(s?) (\d+(?:(?:, | and )\d+)*)", lambda found: f"Player{found[1]} {_from_one(found[2])}", text
    )
    text = re.sub(r"\bslot \d+", lambda found: _from_one(found[0]), text)
    text = re.sub(rf"({_CARD}) (?={_CARD})", r"\1, ", text)
    return re.sub(_CARD, lambda found: card_words(found[0].partition("@")[0]), text)


def _from_one(numbers: str) -> str:
    return re.sub(r"\d+", lambda found: str(int(found[0]) + 1), numbers)


def sentence(words: str) -> str:
    """The words with a capital and a full stop."""
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def said(words: str) -> str:
    """A sentence for players."""
    return sentence(plain(words))


def problem_words(error: Exception | str) -> str:
    """What is wrong with a position, without the advice on how to write its JSON."""
    words = str(error).partition(". ")[0]
    for path, place in _PLACES.items():
        words = re.sub(path, place, words)
    return said(words)
