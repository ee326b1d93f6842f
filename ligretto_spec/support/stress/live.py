"""The part of Stress in live games."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random

from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.referee import legal_moves
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.live import LivePlay

from .conformance import StressStep
from .corners import tries


def _attempts(rules: Rules, position: Position, seat: int, rng: Random) -> Sequence[Move]:
    """Beside the seat's usual tries, plays onto a card that has been covered, or that lies in a hand."""
    tops = [pile[-1] for pile in position.players[seat].row if pile]
    aims = [*(pile[-2] for pile in position.centre if len(pile) > 1), *position.players[seat].hand[:1]]
    late = [
        Play(player=seat, card=card, onto=onto) for card in tops for onto in aims if abs(card.rank - onto.rank) == 1
    ]
    return [
        Call(player=seat),
        Remedy(),
        *late,
        *legal_moves(rules, position, seat),
        *rng.choices(tries(position, seat), k=4),
    ]


def _situations(step: StressStep) -> Iterator[Hashable]:
    move, before = step.move, step.before
    first, second = (pile[-1] for pile in before.centre)
    if isinstance(move, Play):
        gap = move.card.rank - move.onto.rank
        yield gap if abs(gap) in (0, 1, 2, 11, 12) else None, move.card.suit == move.onto.suit
    if isinstance(move, Play | Merge):
        yield tuple(
            (len(pile) > 1, pile[-1] == move.card) for pile in before.players[move.player].row if move.card in pile
        )
    else:
        yield min(abs(first.rank - second.rank), 2), first.suit == second.suit
        yield tuple(min(len(player.hand), 2) for player in before.players)


LIVE = LivePlay[Rules, Position, Move](attempts=_attempts, situations=_situations)
