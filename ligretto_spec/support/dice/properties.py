"""The invariants of Ligretto Dice. docs/formal/dice.md states and argues each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations_with_replacement, product
from random import Random

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.die import FACES, Dice, Die, die_of
from ligretto_spec.spec.dice.moves import Move, Play, Roll
from ligretto_spec.spec.dice.position import Board, Player, Position
from ligretto_spec.spec.dice.referee import legal_moves, shuffled
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.spec.dice.scoring import scores
from ligretto_spec.spec.dice.validity import check_position
from ligretto_spec.support.plain_properties import PlainProperties

from . import corners
from .game import GAME

_STATEMENTS = {
    "never-stuck": "a seat has no legal move, or a held die has no free space",
    "scores-cancel": "the finished round's scores do not add up to 0, or leave the caller too little",
    "roll-changes-numbers": "a roll changed more than its player's numbers",
    "play-moves-one-die": "a play did not move exactly its die to the next space of its line",
    "no-line-falls": "a line fell",
}


class DiceProperties(PlainProperties[Rules, Position, Move]):
    """A roll leads on once for each way in which the dice can fall."""

    statements = _STATEMENTS

    def moves_from(self, rules: Rules, position: Position) -> Iterator[Move]:
        for seat, player in enumerate(position.players):
            for move in legal_moves(rules, position, seat):
                if isinstance(move, Roll):
                    yield from (Roll(player=seat, dice=dice) for dice in _falls(player.dice))
                else:
                    yield move

    def check_valid(self, rules: Rules, position: Position) -> None:
        check_position(rules, position)

    def candidates(self, position: Position, seat: int) -> list[Move]:
        return corners.tries(position, seat)

    def position_faults(self, rules: Rules, position: Position) -> Mapping[str, object]:
        seats, points = range(len(position.players)), scores(rules, position)
        if position.caller is not None:
            least = 0 if rules.ending.needs_call() else len(seats) - 1
            return {"scores-cancel": sum(points) != 0 or points[position.caller] < least}
        spaceless = any(position.board[die.colour] == FACES for player in position.players for die in player.dice)
        return {"never-stuck": spaceless or not all(legal_moves(rules, position, seat) for seat in seats)}

    def move_faults(self, rules: Rules, before: Position, move: Move, after: Position) -> Mapping[str, object]:
        old, new = before.players[move.player].dice, after.players[move.player].dice
        others_kept = all(
            after.players[seat] == each for seat, each in enumerate(before.players) if seat != move.player
        )
        risen = {
            colour: last - before.board[colour] for colour, last in after.board.items() if last != before.board[colour]
        }
        faults = {"no-line-falls": any(step < 0 for step in risen.values())}
        if isinstance(move, Roll):
            same_colours = [die.colour for die in old] == [die.colour for die in new]
            faults["roll-changes-numbers"] = bool(risen) or after.over or not (others_kept and same_colours)
        if isinstance(move, Play):
            moved = Counter(old) == Counter([*new, move.die]) and risen == {move.die.colour: 1}
            faults["play-moves-one-die"] = not (others_kept and moved)
        return faults

    def renamings(self, before: Position, move: Move, after: Position) -> Iterator[tuple[Position, Move, Position]]:
        # A rotation and one swap, repeated, give every order.
        seats = list(range(len(before.players)))
        for colours, order in (("GBYR", [*seats[1:], 0]), ("GRBY", [1, 0, *seats[2:]])):
            names = dict(zip(COLOURS, colours, strict=True))
            yield _position(before, names, order), _move(move, names, order), _position(after, names, order)

    def corner(self, rules: Rules, players: int, rng: Random) -> Position:
        return (corners.finished if rng.random() < 0.1 else corners.running)(rules, rng, players)

    def blunders(self, rules: Rules, position: Position, rng: Random) -> Iterator[Move]:
        seat, other = (rng.randrange(len(position.players)) for _ in range(2))
        yield from corners.tries(position, seat)
        yield replace(shuffled(rules, position, Roll(player=other), rng), player=seat)
        yield Roll(player=seat, dice=position.players[seat].dice[1:])


def _falls(dice: Dice) -> Iterator[Dice]:
    by_colour = [
        combinations_with_replacement([die_of(colour, number + 1) for number in range(FACES)], count)
        for colour, count in Counter(die.colour for die in dice).items()
    ]
    return (tuple(chain(*fall)) for fall in product(*by_colour))


def _dice(dice: Sequence[Die], names: Mapping[str, str]) -> Dice:
    return tuple(die_of(names[die.colour], die.number) for die in dice)


def _position(position: Position, names: Mapping[str, str], seats: Sequence[int]) -> Position:
    players = (position.players[seats.index(seat)] for seat in range(len(seats)))
    return Position(
        players=tuple(Player(dice=_dice(player.dice, names)) for player in players),
        board=Board(**{names[colour]: last for colour, last in position.board.items()}),
        over=position.over,
        caller=None if position.caller is None else seats[position.caller],
    )


def _move(move: Move, names: Mapping[str, str], seats: Sequence[int]) -> Move:
    if isinstance(move, Play):
        return Play(player=seats[move.player], die=_dice([move.die], names)[0])
    if isinstance(move, Roll) and move.dice is not None:
        return Roll(player=seats[move.player], dice=_dice(move.dice, names))
    return replace(move, player=seats[move.player])


PROPERTIES = DiceProperties(GAME)
