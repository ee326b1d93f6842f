"""The JSON shapes of the positions, sketches, moves and counts of Stress."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from ligretto_spec.protocol.shapes import FAIL_FAST, Flag, Names, Natural, Piles, Slot, Text, Whole


class Player(TypedDict):
    """One seat's cards. Every list is bottom first."""

    hand: Names
    row: Annotated[list[Slot], FAIL_FAST]


class Position(TypedDict):
    """The whole table. The first centre pile is seat 0's."""

    players: Annotated[list[Player], FAIL_FAST]
    centre: Piles
    over: Flag


class SketchedPlayer(TypedDict, total=False):
    """The cards that matter at one seat. The hand may start with "...", for other cards beneath."""

    hand: Names
    row: Annotated[list[Slot], FAIL_FAST]


class Sketch(TypedDict, total=False):
    """A position that names only the cards that matter."""

    players: Annotated[list[SketchedPlayer], FAIL_FAST]
    centre: Piles
    over: Flag


class Play(TypedDict):
    """A card to the centre, onto the card that the player saw on top."""

    do: Literal["play"]
    player: Whole
    card: Text
    onto: Text


class Merge(TypedDict):
    """The slot that a card tops, onto another slot."""

    do: Literal["merge"]
    player: Whole
    card: Text
    slot: Whole


class Call(TypedDict):
    """The shout at equal tops, with the other player's new hand where the rules shuffle."""

    do: Literal["call"]
    player: Whole
    hand: NotRequired[Names | None]


class Stalemate(TypedDict):
    """The turn-up that ends a stalemate, with each seat's shuffled pile when both hands are empty."""

    do: Literal["stalemate"]
    hands: NotRequired[Piles | None]


class Count(TypedDict):
    """What a score keeper notes of one seat: its cards, hand and row together."""

    cards: Natural
