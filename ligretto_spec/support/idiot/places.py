"""Where Idiot keeps its cards."""

from dataclasses import replace

from ligretto_spec.spec.idiot.pack import pack_card
from ligretto_spec.spec.idiot.position import Position, cards_of
from ligretto_spec.support.places import Pieces, Places


def _burnt(position: Position, seat: int | None, cards: Pieces) -> Position:
    if position.phase == "swap":
        return replace(position, stock=(*map(pack_card, cards), *position.stock))
    return replace(position, burnt=(*position.burnt, *map(pack_card, cards)))


PLACES = Places(
    piece=pack_card,
    piles=("pile", "hand", "up", "down", "stock", "burnt"),
    unordered=("hand", "up", "burnt"),
    shared="pile",
    optional=("phase", "chaser"),
    clutter=("pile", "stock", "hand", "up"),
    put_away=_burnt,
    vacate=lambda position, seat: _burnt(position, seat, cards_of(position.players[seat])),
)
