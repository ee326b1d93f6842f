"""The shapes of the protocol's requests. Positions, moves and counts have their own, game by game."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from .shapes import FAIL_FAST, Text, Whole


class Hello(TypedDict):
    """Who is there, and what can it answer?"""

    protocol: NotRequired[Whole]


class Fits(TypedDict):
    """Does this card go on that top, or on no pile at all?"""

    card: Text
    top: Text | None


class Deal(TypedDict):
    """How does a round start?"""

    players: Whole
    seed: NotRequired[Annotated[int, Field(strict=True)] | None]


class Play(TypedDict):
    """What follows these moves?"""

    moves: list[object]


class Legal(TypedDict):
    """What may this seat do?"""

    player: Whole


class Winners(TypedDict):
    """Who has won the match?"""

    rounds: Annotated[list[Annotated[list[Whole], FAIL_FAST]], FAIL_FAST]


class Counts(TypedDict):
    """What do these counts score?"""

    counts: list[object]
