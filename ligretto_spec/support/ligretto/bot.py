"""A model player of Ligretto, and what it can see."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Recycle, Refill
from ligretto_spec.spec.ligretto.position import Centre, Row
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.simulation import RandomBot


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. From `rows` on, each field holds one entry for each seat."""

    rules: Rules
    seat: int
    centre: Centre
    singles: bool
    rows: tuple[Row, ...]
    stack_tops: tuple[Card | None, ...]
    discard_tops: tuple[Card | None, ...]
    stack_sizes: tuple[int, ...]
    discard_sizes: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    fines: tuple[int, ...]


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`. Extend it to bring your own."""

    def choose(self, sight: Sight, moves: Sequence[Move], chance: Random) -> Move | None:
        """Call, else play, else refill, else build from stack or discard, else flip or recycle; by lot within each.

        `moves` are the seat's legal ones. `None` waits, and any other move of this seat is judged like one at a real
        table. Draw from `chance` alone, so that a seed gives one result.
        """
        tops = (sight.stack_tops[sight.seat], sight.discard_tops[sight.seat])
        kinds: dict[type, list[Move]] = {}
        for move in moves:
            if not isinstance(move, Build) or move.card in tops:
                kinds.setdefault(type(move), []).append(move)
        for kind in (Call, Play, Refill, Build, Flip, Recycle):
            if kind in kinds:
                return chance.choice(kinds[kind])
        return None
