"""The JSON shapes of Idiot's positions, sketches and moves."""

from typing import Annotated, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ligretto_spec.protocol.shapes import FAIL_FAST, Flag, Names, Text, Whole
from ligretto_spec.spec.idiot.position import Phase

USED = "-"
"""A used face-down slot, for TOML, which has no `null`."""

Slots: TypeAlias = Annotated[list[Text | None], FAIL_FAST]
Seats: TypeAlias = Annotated[list[Whole], FAIL_FAST]


class Player(TypedDict):
    """One seat's cards. `hand` and `up` are in any order. `down` is three slots; a used one is `null` or "-"."""

    hand: Names
    up: Names
    down: Slots


class Position(TypedDict):
    """The whole table. `stock` and `pile` are bottom first. Once it is over, `turn` is `null` or left out."""

    players: Annotated[list[Player], FAIL_FAST]
    stock: Names
    pile: Names
    burnt: Names
    turn: NotRequired[Whole | None]
    out: Seats
    over: Flag
    phase: NotRequired[Phase | None]
    chaser: NotRequired[Whole | None]


class SketchedPlayer(TypedDict, total=False):
    """The cards that matter at one seat. "..." stands for other cards."""

    hand: Names
    up: Names
    down: Slots


class Sketch(TypedDict, total=False):
    """A position that names only the cards that matter."""

    players: Annotated[list[SketchedPlayer], FAIL_FAST]
    stock: Names
    pile: Names
    burnt: Names
    turn: Whole | None
    out: Seats
    over: Flag
    phase: Phase | None
    chaser: Whole | None


class Swap(TypedDict):
    """The three cards that are to lie face up, perhaps the same as before."""

    do: Literal["swap"]
    player: Whole
    up: Names


class Play(TypedDict):
    """Cards of one rank to the pile, the last on top."""

    do: Literal["play"]
    player: Whole
    cards: Names


class Chance(TypedDict):
    """The stock's top card is turned, and must be played."""

    do: Literal["chance"]
    player: Whole


class PickUp(TypedDict):
    """The pile to the hand, with a face-up card where `add_face_up` applies."""

    do: Literal["pick-up"]
    player: Whole
    card: NotRequired[Text | None]


class Blind(TypedDict):
    """A face-down card is turned, and must be played."""

    do: Literal["blind"]
    player: Whole
    slot: Whole


class Follow(TypedDict):
    """Another face-down card is turned, and laid if it equals the last."""

    do: Literal["follow"]
    player: Whole
    slot: Whole


class Pass(TypedDict):
    """The end of a series, or no follow-up."""

    do: Literal["pass"]
    player: Whole
