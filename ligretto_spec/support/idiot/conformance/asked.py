"""A request with a position, as the engine's values and back."""

from collections.abc import Iterable

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.idiot.moves import Move
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.rules import Rules

from ..game import GAME


def playing(position: Position, moves: Iterable[Move]) -> Data:
    """The question what follows these moves."""
    return {"op": "play", "position": GAME.wire.write_position(position), "moves": [*map(GAME.wire.write_move, moves)]}


def about(op: str, position: Position, **keys: int) -> Data:
    """Another question about a position."""
    return {"op": op, "position": GAME.wire.write_position(position), **keys}


def moves_of(rules: Rules, request: Data) -> tuple[Move, ...]:
    """The moves of one of our own requests."""
    return tuple(GAME.wire.read_move(rules, move) for move in request.get("moves", ()))
