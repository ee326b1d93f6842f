"""What holds of every position and every move of Ligretto Dice. docs/formal/dice.md argues each."""

from collections import Counter

from ligretto_spec.spec.core.cards import same_cards

from .die import FACES
from .moves import Move, Play, Roll
from .position import Position
from .referee import legal_moves
from .rules import Rules
from .rulings import Ruling
from .scoring import scores


def dice_are_conserved(rules: Rules, position: Position) -> bool:
    """Each colour has six dice, on its line or in the players' hands. Rules: dice.set."""
    held = Counter(die.colour for player in position.players for die in player.dice)
    return all(last + held[colour] == FACES for colour, last in position.board.items())


def nobody_is_stuck(rules: Rules, position: Position) -> bool:
    """In a running round every seat has a legal move, and every held die has a free space. Rules: dice.no-turns."""
    has_space = all(position.board[die.colour] < FACES for player in position.players for die in player.dice)
    can_move = all(legal_moves(rules, position, seat) for seat in range(len(position.players)))
    return position.over or (has_space and can_move)


def scores_cancel(rules: Rules, position: Position) -> bool:
    """A finished round's scores add up to 0, and a last die that ends it wins a point or more from each opponent.

    Rules: dice.score, dice.end.
    """
    if position.caller is None:
        return True
    points = scores(rules, position)
    least = 0 if rules.ending.needs_call() else len(points) - 1
    return sum(points) == 0 and points[position.caller] >= least


def lines_never_fall(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """A die on the board stays there. Rules: dice.first-stays."""
    return all(ruling.position.board[colour] >= last for colour, last in before.board.items())


def a_play_moves_one_die(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """A play moves exactly its die, from its player to the next space of its colour's line. Rules: dice.ascending."""
    if not (ruling.legal and isinstance(move, Play)):
        return True
    after, seat, die = ruling.position, move.player, move.die
    return (
        same_cards(before.players[seat].dice, (*after.players[seat].dice, die))
        and die.number == before.board[die.colour] + 1
        and dict(after.board) == {**before.board, die.colour: die.number}
        and _others_are_untouched(before, after, seat)
    )


def a_roll_changes_only_numbers(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """A roll changes the numbers of its player's dice, and nothing else. Rules: dice.roll-all."""
    if not (ruling.legal and isinstance(move, Roll)):
        return True
    after, seat = ruling.position, move.player
    return (
        [die.colour for die in after.players[seat].dice] == [die.colour for die in before.players[seat].dice]
        and after.board == before.board
        and not after.over
        and _others_are_untouched(before, after, seat)
    )


def _others_are_untouched(before: Position, after: Position, mover: int) -> bool:
    return all(after.players[seat] == player for seat, player in enumerate(before.players) if seat != mover)
