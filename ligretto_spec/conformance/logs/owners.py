"""The centre card that is meant by an app that keeps no owners."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any

_MOST_READINGS = 16


def aimed(move: Any, position: Any, *, trusted: bool) -> Iterator[Any]:
    """A move's JSON with each `onto` that it could mean, the likeliest first. A `trusted` owner is taken as given."""
    if isinstance(move, dict) and isinstance(plays := move.get("plays"), list):
        races = product(*(_aimed_play(play, position, trusted) for play in plays))
        return ({**move, "plays": list(race)} for race in islice(races, _MOST_READINGS))
    return iter(_aimed_play(move, position, trusted))


def _aimed_play(play: Any, position: Any, trusted: bool) -> list[Any]:
    onto = play.get("onto") if isinstance(play, dict) else None
    if not isinstance(onto, str) or (trusted and "@" in onto):
        return [play]
    face, centre = onto.partition("@")[0], position.centre if position else ()
    tops = [pile[-1] for pile in centre]
    cards = [card for pile in centre for card in pile if card.card == face.upper()]
    cards.sort(key=lambda card: (card not in tops, card != onto))
    return [{**play, "onto": str(card)} for card in cards or [f"{face}@0"]]
