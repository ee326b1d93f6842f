"""The JSON shapes of Ligretto's positions, sketches, moves and counts."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ligretto_spec.protocol.shapes import FAIL_FAST, Flag, Names, Natural, Piles, Slot, Text, Whole


class Player(TypedDict):
    """One seat's cards. Every list is bottom first."""

    stack: Names
    row: Annotated[list[Slot], FAIL_FAST]
    hand: Names
    discard: Names
    fines: NotRequired[Whole]


class Position(TypedDict):
    """The whole table."""

    players: Annotated[list[Player], FAIL_FAST]
    centre: Piles
    over: Flag
    caller: NotRequired[Whole | None]
    singles: NotRequired[Flag]


class SketchedPlayer(TypedDict, total=False):
    """The cards that matter at one seat. A list may start with "...", for other cards beneath."""

    stack: Names
    row: Annotated[list[Slot], FAIL_FAST]
    hand: Names
    discard: Names
    fines: Whole


class Sketch(TypedDict, total=False):
    """A position that names only the cards that matter."""

    players: Annotated[list[SketchedPlayer], FAIL_FAST]
    centre: Piles
    over: Flag
    caller: Whole | None
    singles: Flag


class RacingPlay(TypedDict):
    """One card of a race."""

    do: NotRequired[Literal["play"]]
    player: Whole
    card: Text
    onto: Text | None
    at: NotRequired[Annotated[float, Field(strict=True, allow_inf_nan=False)] | None]


class Play(TypedDict):
    """A card to the centre, onto the card that the player saw on top; `null` opens a pile."""

    do: Literal["play"]
    player: Whole
    card: Text
    onto: Text | None


class Flip(TypedDict):
    """Hand to discard."""

    do: Literal["flip"]
    player: Whole


class Recycle(TypedDict):
    """Discard to hand, with the new order where the rules shuffle."""

    do: Literal["recycle"]
    player: Whole
    hand: NotRequired[Names | None]


class Refill(TypedDict):
    """The stack's top into a gap."""

    do: Literal["refill"]
    player: Whole
    slot: Whole


class Build(TypedDict):
    """A card onto the player's own row."""

    do: Literal["build"]
    player: Whole
    card: Text
    slot: Whole


class Call(TypedDict):
    """The shout that ends the round."""

    do: Literal["call"]
    player: Whole


class Stalemate(TypedDict):
    """The table's remedy, with each seat's new hand where the rules shuffle."""

    do: Literal["stalemate"]
    hands: NotRequired[Piles | None]


class Race(TypedDict):
    """Cards that land together, the lowest first."""

    do: Literal["race"]
    plays: Annotated[list[RacingPlay], FAIL_FAST]


class Count(TypedDict):
    """What a score keeper notes of one seat."""

    centre: Natural
    stack: Natural
    tens: NotRequired[Natural]
    out: NotRequired[Flag]
    fines: NotRequired[Natural]
