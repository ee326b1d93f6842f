"""Cards of the pack, from their names. An error names the place and the index."""

from collections.abc import Sequence

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.idiot.pack import PACK, pack_card

from .shapes import USED

_AS_WE_WRITE: dict[str, Card] = {card: card for card in PACK}


def read_card(name: str, place: str) -> Card:
    """One card."""
    with error_context(place):
        return pack_card(name)


def read_pile(pile: Sequence[str], place: str) -> Cards:
    """Cards, in their order."""
    return tuple([_AS_WE_WRITE.get(name) or read_card(name, f"{place}[{index}]") for index, name in enumerate(pile)])


def read_slots(down: Sequence[str | None]) -> tuple[Card | None, ...]:
    """Face-down cards, with `None` in a used slot."""
    return tuple(
        None if name is None or name == USED else _AS_WE_WRITE.get(name) or read_card(name, f"down[{slot}]")
        for slot, name in enumerate(down)
    )
