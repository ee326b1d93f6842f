"""The part of Ligretto Dice in live games."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random

from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.live import LivePlay

from .conformance import DiceStep
from .corners import tries


def _attempts(rules: Rules, position: Position, seat: int, rng: Random) -> Sequence[Move]:
    own = (
        (Play(player=seat, die=die) for die in rng.choices(dice, k=4)) if (dice := position.players[seat].dice) else ()
    )
    return [Roll(player=seat), Call(player=seat), *own, *rng.choices(tries(position, seat), k=2)]


def _situations(step: DiceStep) -> Iterator[Hashable]:
    if isinstance(move := step.move, Play) and move.die.number:
        last = step.before.board[move.die.colour]
        yield last, max(-2, min(move.die.number - last, 3))
        yield move.die.number - 1 in step.before.board.values(), move.die.number - last == 1
        yield step.before.players[move.player].dice.count(move.die)


LIVE = LivePlay[Rules, Position, Move](attempts=_attempts, situations=_situations)
