"""Where Stress keeps its cards."""

from dataclasses import replace

from ligretto_spec.spec.stress.pack import pack_card
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.support.places import Pieces, Place, Places, with_value


def _out_of_sight(position: Position, seat: int | None, names: Pieces) -> Position:
    """The cards go under a hand, or under the second centre pile if nobody has a hand."""
    cards = tuple(map(pack_card, names))
    for holder, player in enumerate(position.players):
        if player.hand:
            return with_value(position, Place("hand", holder), cards + player.hand)
    return replace(position, centre=(position.centre[0], cards + position.centre[1]))


PLACES = Places(
    piece=pack_card,
    piles=("hand",),
    groups=("centre", "row"),
    shared="centre",
    by_seat=("players", "centre", "hands"),
    clutter=("centre", "row"),
    put_away=_out_of_sight,
)
