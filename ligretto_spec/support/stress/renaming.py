"""The same table and moves, with other cards in the same places."""

from collections.abc import Mapping
from dataclasses import replace

from ligretto_spec.spec.core.cards import HIGHEST_RANK, SUITS, Card, Cards, card_of
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play
from ligretto_spec.spec.stress.pack import PACK
from ligretto_spec.spec.stress.position import Player, Position


class Renaming:
    """A new name for some cards."""

    def __init__(self, names: Mapping[Card, Card]) -> None:
        self._names = {card: names.get(card, card) for card in PACK}

    def pile(self, cards: Cards) -> Cards:
        """Each card under its new name."""
        return tuple(map(self._names.__getitem__, cards))

    def position(self, position: Position) -> Position:
        """The table under the new names."""
        players = (Player(hand=self.pile(each.hand), row=tuple(map(self.pile, each.row))) for each in position.players)
        return Position(players=tuple(players), centre=tuple(map(self.pile, position.centre)), over=position.over)

    def move(self, move: Move) -> Move:
        """The move under the new names."""
        match move:
            case Play():
                return replace(move, card=self._names[move.card], onto=self._names[move.onto])
            case Merge():
                return replace(move, card=self._names[move.card])
            case Call():
                return replace(move, hand=move.hand and self.pile(move.hand))
            case _:
                return replace(move, hands=move.hands and tuple(map(self.pile, move.hands)))


def shifted(suits: str, steps: int) -> Renaming:
    """With these suits in place of `SHDC`, and every rank moved round the circle."""
    return Renaming(
        {card: card_of(suits[SUITS.index(card.suit)], (card.rank + steps - 1) % HIGHEST_RANK + 1) for card in PACK}
    )
