"""The one pack that both play with."""

from ligretto_spec.spec.core.cards import HIGHEST_RANK, SUITS, Card, card_of
from ligretto_spec.spec.core.errors import InvalidInput

PACK = tuple(card_of(suit, rank) for suit in SUITS for rank in range(1, HIGHEST_RANK + 1))
SLOTS = 4


def pack_card(name: str) -> Card:
    """The card of this name, if the pack has it. Rules: stress.deck."""
    card = name if type(name) is Card else Card(name)
    if card.suit not in SUITS:
        raise InvalidInput(f'the pack has no {card}. Its suits are S, H, D and C: "SA", "H10", "DK".')
    return card


def distance(card: Card, other: Card) -> int:
    """How far apart two ranks are, on a circle that joins the king to the ace. Rules: stress.adjacent."""
    gap = abs(card.rank - other.rank)
    return min(gap, HIGHEST_RANK - gap)
