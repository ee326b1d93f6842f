"""Which rule a shrunk question blames. After it come the rules whose bugs could look the same."""

from collections.abc import Sequence

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.position import Position, cards_left

from ..corners import shows_a_pair

FITS = ("stress.adjacent",)
_DRAWING = ("stress.refill", "stress.pairs")


def suspects(before: Position, move: Move, ruling: Data, right: Position, given: Position | None) -> list[str]:
    """`right` is the oracle's position after the move, and `given` the program's, if it gave one of that outline."""
    steps = ruling["steps"]
    if not ruling["legal"]:
        return _of_a_refusal(before, move, steps, given)
    if given is None or given in (before, right):
        return _of_a_legal_move_refused(before, move, steps)
    if (given.players, given.centre) == (right.players, right.centre):
        return ["stress.end"]
    if isinstance(move, Play):
        return ["stress.no-turns"] if given.centre != right.centre else _of_a_refill(steps, move.player, right, given)
    if isinstance(move, Merge):
        merged = right.players[move.player].row[move.slot] == given.players[move.player].row[move.slot]
        return [*_DRAWING] if merged and "stress.refill" in steps else ["stress.pairs"]
    return _of_a_restart(move, steps, piles_differ=given.centre != right.centre)


def _of_a_refusal(before: Position, move: Move, steps: Sequence[str], given: Position | None) -> list[str]:
    if "stress.missed" in steps and isinstance(move, Call) and given:
        if cards_left(given.players[move.player]) > cards_left(before.players[move.player]):
            return ["stress.missed", "stress.call"]
        return ["stress.call"]
    over_equal_tops = isinstance(move, Play) and len({pile[-1].rank for pile in before.centre}) == 1
    return [steps[0], *FITS * (steps[0] in ("stress.too-late", "stress.stuck")), *["stress.missed"] * over_equal_tops]


def _of_a_legal_move_refused(before: Position, move: Move, steps: Sequence[str]) -> list[str]:
    if not isinstance(move, Play):
        special = [step for step in steps if step in ("stress.lone", "stress.gather")]
        if isinstance(move, Remedy) and not any(map(shows_a_pair, before.players)):
            return [*special, steps[0], *FITS]
        return [steps[0], *special]
    special = [step for step in steps if step in ("stress.too-late", "stress.missed", "stress.end")]
    if move.onto not in before.centre[move.player] or move.player:
        special.append("stress.no-turns")
    return [*special, *FITS]


def _of_a_refill(steps: Sequence[str], seat: int, right: Position, given: Position) -> list[str]:
    sizes = [[len(pile) for pile in position.players[seat].row] for position in (right, given)]
    joined = any(wrong > max(1, size) for size, wrong in zip(*sizes, strict=True))
    return [*reversed(_DRAWING)] if joined or "stress.pairs" in steps else [*_DRAWING]


def _of_a_restart(move: Move, steps: Sequence[str], *, piles_differ: bool) -> list[str]:
    """A call or a stalemate. Shrinking fills rows and hands where it can, so a step that stays counts."""
    own = "stress.call" if isinstance(move, Call) else "stress.gather" if "stress.gather" in steps else "stress.turn-up"
    others = [own, "stress.turn-up", *_DRAWING]
    if "stress.lone" in steps and piles_differ:
        return ["stress.lone", *others]
    if "stress.refill" in steps:
        return [*(reversed(_DRAWING) if "stress.pairs" in steps else _DRAWING), *others]
    return others
