"""Positions and moves of Ligretto Dice. Last dice, full lines, twins and near misses are common."""

from collections import Counter
from itertools import chain

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.deal import BAG, drawn
from ligretto_spec.spec.dice.die import FACES, Dice, die_of
from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Board, Player, Position
from ligretto_spec.spec.dice.rules import Rules

from ._choices import Choose, take

_NUMBERS = range(1, FACES + 1)


def position(choose: Choose, rules: Rules, players: int) -> Position:
    """A valid position: a fresh draw, a running round or a finished one."""
    most, least = drawn(players), 0 if rules.ending.needs_call() else 1
    stage = choose.one(("running",) * 6 + ("finished", "drawn"))
    sizes = choose.several((most,) if stage == "drawn" else (1, least, 2, 3, most - 1, most), players)
    caller = choose.one(range(players)) if stage == "finished" else None
    bag = list(BAG) if choose.rarely(4) else choose.order(BAG)
    hands = [take(bag, 0 if seat == caller else size) for seat, size in enumerate(sizes)]
    held = Counter(die.colour for die in chain(*hands))
    board = Board(**{colour: FACES - held[colour] for colour in COLOURS})
    seats = [
        Player(dice=hand if stage == "drawn" or choose.rarely(8) else _rolled(choose, board, hand)) for hand in hands
    ]
    return Position(players=tuple(seats), board=board, over=caller is not None, caller=caller)


def _rolled(choose: Choose, board: Board, dice: Dice) -> Dice:
    """The dice with numbers, which are often at or next to the one that their line wants."""
    offsets = choose.several((0, 0, 1, -1, 1, -1, 2, 3, 4), len(dice))
    return tuple(
        die_of(die.colour, (board[die.colour] + by) % FACES + 1) for die, by in zip(dice, offsets, strict=True)
    )


def with_order(choose: Choose, rules: Rules, position: Position, move: Move) -> Move:
    """The move with drawn numbers, if it is a roll."""
    if not isinstance(move, Roll):
        return move
    return Roll(player=move.player, dice=_rolled(choose, position.board, position.players[move.player].dice))


def attempt(choose: Choose, rules: Rules, position: Position) -> Move:
    """Any move, often with a die that the player does not hold, or a roll of the wrong dice."""
    seats = range(len(position.players))
    seat = choose.one([*seats, *[seat for seat in seats if not position.players[seat].dice] * 2])
    kind, held = choose.one((Call, Play, Play, Roll, Roll)), position.players[seat].dice
    if kind is Play:
        return Play(player=seat, die=choose.one([*held, *held, die_of(choose.one(COLOURS), choose.one(_NUMBERS))]))
    if kind is Roll:
        fallen = _rolled(choose, position.board, choose.one((held, *(each.dice for each in position.players))))
        return Roll(player=seat, dice=choose.one((fallen, fallen, None, held, fallen[1:])))
    return Call(player=seat)
