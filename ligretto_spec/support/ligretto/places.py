"""Where Ligretto keeps its cards."""

from dataclasses import replace

from ligretto_spec.spec.core.cards import Card, Owned
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.support.places import Pieces, Places


def _piece(name: str) -> str:
    return Owned(name) if "@" in name else Card(name)


def _under_the_hand(position: Position, seat: int | None, cards: Pieces) -> Position:
    """Each card goes to the bottom of its owner's hand."""
    for name in cards:
        owner, card = (Owned(name).owner, Owned(name).card) if seat is None else (seat, Card(name))
        player = position.players[owner]
        position = position.with_player(owner, replace(player, hand=(card, *player.hand)))
    return replace(position, centre=tuple(pile for pile in position.centre if pile))


PLACES = Places(
    piece=_piece,
    piles=("stack", "hand", "discard"),
    groups=("centre", "row"),
    unordered=("centre",),
    shared="centre",
    by_seat=("players", "hands"),
    optional=("caller", "singles", "fines"),
    clutter=("centre", "discard"),
    put_away=_under_the_hand,
)
