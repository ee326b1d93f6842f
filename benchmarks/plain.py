"""The baseline: mutable Ligretto for four, tuned for speed, with no checks and no options.

A card is ten times its colour, plus its number less one. A move is where the card comes from, and its pile.
"""

from random import Random

FLIP, RECYCLE, CALL, STACK, DISCARD = -1, -2, -3, -4, -5
"""With the slots of the row, which count from 0: the first half of a move."""

Move = tuple[int, int | None]


class Plain:
    """Keeps the top of each centre pile, and looks through them for each card in play."""

    __slots__ = ("over", "owners", "seats", "tops")

    def __init__(self, seed: int) -> None:
        rng = Random(seed)
        self.over = False
        self.tops: list[int] = []
        self.owners: list[list[int]] = []
        self.seats = []
        for _ in range(4):
            cards = list(range(40))
            rng.shuffle(cards)
            self.seats.append((cards[:-11:-1], cards[-11:-14:-1], cards[:-13], []))

    def legal_moves(self, seat: int) -> list[Move]:
        stack, row, hand, discard = self.seats[seat]
        tops, moves = self.tops, []
        cards = [*enumerate(row)]
        if stack:
            cards.append((STACK, stack[-1]))
        if discard:
            cards.append((DISCARD, discard[-1]))
        for source, card in cards:
            if card % 10 == 0:
                moves.append((source, None))
            elif card - 1 in tops:
                for pile, top in enumerate(tops):
                    if top == card - 1:
                        moves.append((source, pile))
        if hand:
            moves.append((FLIP, None))
        elif discard:
            moves.append((RECYCLE, None))
        if not stack:
            moves.append((CALL, None))
        return moves

    def apply(self, seat: int, move: Move) -> None:
        stack, row, hand, discard = self.seats[seat]
        source, pile = move
        if source == FLIP:
            discard += hand[:-4:-1]
            del hand[-3:]
        elif source == RECYCLE:
            hand += discard[::-1]
            discard.clear()
        elif source == CALL:
            self.over = True
        elif source == DISCARD:
            self.land(seat, discard.pop(), pile)
        elif source == STACK:
            self.land(seat, stack.pop(), pile)
        elif stack:
            self.land(seat, row[source], pile)
            row[source] = stack.pop()
        else:
            self.land(seat, row.pop(source), pile)

    def land(self, seat: int, card: int, pile: int | None) -> None:
        if pile is None:
            self.tops.append(card)
            self.owners.append([seat])
        else:
            self.tops[pile] = card
            self.owners[pile].append(seat)
