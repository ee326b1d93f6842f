"""The shapes of the protocol's requests. Positions, moves and counts have their own, game by game."""

from collections.abc import Mapping
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from .game import AnyGame
from .shapes import FAIL_FAST, Text, Whole

ERROR_CODES = {
    "bad-json": "The line is not UTF-8 or not JSON, repeats a key, or holds a number such as NaN.",
    "too-large": "The input is past a limit of length or nesting.",
    "bad-request": "The op is unknown, a key is missing or has the wrong type, or a move is malformed.",
    "bad-rules": "The rules cannot be read, or a kind of your own failed.",
    "bad-position": "The position or sketch is invalid. The message says which card is wrong, and where.",
}


ScoreSheet = Annotated[list[Annotated[list[Whole], FAIL_FAST]], FAIL_FAST]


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
    rounds: NotRequired[ScoreSheet | None]


class Play(TypedDict):
    """What follows these moves?"""

    moves: list[object]


class Legal(TypedDict):
    """What may this seat do?"""

    player: Whole


class Stuck(TypedDict):
    """Is it a stalemate?"""


class View(TypedDict):
    """What may this seat see?"""

    player: Whole


class Start(Deal):
    """Deal a round, and keep it."""


class Move(TypedDict):
    """Make one move in the round that is kept."""

    move: object


class Winners(TypedDict):
    """Who has won the match?"""

    rounds: ScoreSheet


class Counts(TypedDict):
    """What do these counts score?"""

    counts: list[object]


SHAPES: Mapping[str, type] = {
    "hello": Hello,
    "fits": Fits,
    "deal": Deal,
    "play": Play,
    "legal": Legal,
    "stuck": Stuck,
    "score": Counts,
    "winners": Winners,
    "view": View,
    "start": Start,
    "move": Move,
}
"""The keys of each op, but for its position. In `score` and `winners` a position takes their place."""


def takes_position(game: AnyGame, op: str) -> bool:
    """Whether a request can hold a position or a sketch."""
    return op in ("play", "legal", "stuck", "score", "view") or (op == "winners" and game.outcome is not None)
