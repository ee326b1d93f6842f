"""Where Ligretto Dice keeps its dice."""

from collections import Counter
from dataclasses import replace

from ligretto_spec.spec.dice.die import Die
from ligretto_spec.spec.dice.position import Board, Position
from ligretto_spec.support.places import Pieces, Places


def _on_the_board(position: Position, seat: int | None, dice: Pieces) -> Position:
    added = Counter(Die(name).colour for name in dice)
    return replace(position, board=Board(**{colour: last + added[colour] for colour, last in position.board.items()}))


PLACES = Places(
    piece=Die,
    piles=("dice",),
    unordered=("dice",),
    shared="board",
    optional=("caller",),
    clutter=("dice",),
    put_away=_on_the_board,
    are_unique=False,
    vacate=lambda position, seat: _on_the_board(position, seat, position.players[seat].dice),
)
