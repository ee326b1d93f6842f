"""As players speak: "Player 1" for seat 0, "slot 1" for the first slot, and "green 3" for `G3`."""

import re
from dataclasses import replace

from .scene import Pile, Scene
from .svg import card_words

_NUMBERED = re.compile(r"`[^`]+`|\b([Ss](?:eat|lot))( \d+|s \d+(?:(?:, | and | to )\d+)+)\b")
_NAME = r"[RGBYSHDC](?:1[0-3]|[1-9AJQK])"
_CARD = re.compile(rf"`[^`]+`|\b(?:([Aa]n?|[Tt]he) )?({_NAME})(?:@(\d+))?\b( (?={_NAME}\b))?")


def spoken(text: str) -> str:
    """Text about a table, in players' words. What stands in backticks is left alone."""
    counted = _NUMBERED.sub(_from_one, text).replace("each seat", "each player")
    return _CARD.sub(lambda found: _card(found) + (", " if found[4] else ""), counted)


def _from_one(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    return ("Player" if found[1].lower() == "seat" else found[1]) + _plus_one(r"\d+", found[2])


def _plus_one(numbers: str, text: str) -> str:
    return re.sub(numbers, lambda number: str(int(number[0]) + 1), text)


def _card(found: re.Match[str]) -> str:
    article, card, owner = found.group(1, 2, 3)
    if not card:
        return found[0]
    words = card_words(card)
    if owner:
        return f"Player {int(owner) + 1}'s {words}"
    if article:
        article = article if article.lower() == "the" else article[0] + "n" * words.startswith(("ace", "8"))
        return f"{article} {words}"
    return capitalised(words) if re.search(r"(^|[.?] )$", found.string[: found.start()]) else words


def spoken_scene(scene: Scene) -> Scene:
    """A scene whose labels, and the owners on its cards, count the players from 1."""
    areas = (
        replace(
            area,
            label=capitalised(spoken(area.label)),
            note=spoken(area.note),
            piles=tuple(map(spoken_pile, area.piles)),
        )
        for area in scene.areas
    )
    return Scene(areas=tuple(areas), note=capitalised(spoken(scene.note)))


def spoken_pile(pile: Pile) -> Pile:
    """A pile whose cards count their owners from 1."""
    return replace(pile, cards=tuple(_plus_one(r"(?<=@)\d+", card) for card in pile.cards))


def capitalised(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]
