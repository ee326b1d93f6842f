"""Any move, by anyone: `judge` and `legal_moves` ask the same questions of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, get_args

from ligretto_spec.spec.core.arguments import check_own, check_random, check_seat
from ligretto_spec.spec.core.rulings import Refusal, accepted

from . import refusals
from .blind import blind, follow, turning_refusal
from .deal import swap, swap_refusal, swaps
from .moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from .pack import DEALT
from .play import play, play_refusal, plays, stop
from .position import Phase, Position, is_blind
from .rules import Rules, check_table
from .rulings import Ruling, refused
from .stuck import chance, chance_refusal, pick_up, pick_up_refusal


class _Kind(NamedTuple):
    phases: tuple[Phase, ...]
    refusal: Callable[[Rules, Position, Any], Refusal | None]
    carry_out: Callable[[Rules, Position, Any], Ruling]


_KINDS: Mapping[str, _Kind] = MappingProxyType(
    {
        Swap.do: _Kind(("swap",), swap_refusal, swap),
        Play.do: _Kind(("play", "series"), play_refusal, play),
        Chance.do: _Kind(("play",), chance_refusal, chance),
        PickUp.do: _Kind(("play",), pick_up_refusal, pick_up),
        Blind.do: _Kind(("play",), turning_refusal, blind),
        Follow.do: _Kind(("follow",), turning_refusal, follow),
        Pass.do: _Kind(("series", "follow"), lambda *_: None, stop),
    }
)
_MOVES = get_args(Move)


def judge(rules: Rules, position: Position, move: Move) -> Ruling:
    """Rule on a move. A malformed one, such as a move by a seat that the table lacks, raises `InvalidInput`."""
    _check_move(rules, position, move)
    if refusal := _refusal(rules, position, move):
        return refused(position, refusal)
    return _KINDS[move.do].carry_out(rules, position, move)


def apply(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a legal move. A refused one raises `IllegalMove`, which carries the ruling."""
    return accepted(judge(rules, position, move))


def legal_moves(rules: Rules, position: Position, player: int) -> Sequence[Move]:
    """Every move that `judge` accepts from one seat, with each set of cards in one order only."""
    check_table(rules, position)
    check_seat(player, len(position.players))
    if player not in (position.turn, position.chaser):
        return ()
    return tuple([move for move in candidates(rules, position, player) if not _refusal(rules, position, move)])


def shuffled(rules: Rules, position: Position, move: Move, chance: Random) -> Move:
    """The move as it is: after the deal, Idiot shuffles nothing."""
    _check_move(rules, position, move)
    check_random(chance)
    return move


def winners(rules: Rules, position: Position) -> tuple[int, ...]:
    """The first seat out, once the game is over; until then, nobody. Rules: end.idiot."""
    check_table(rules, position)
    return position.out[:1] if position.over else ()


def idiot(rules: Rules, position: Position) -> int | None:
    """The seat that is left with cards, once the game is over. Rules: end.idiot."""
    check_table(rules, position)
    return position.next_player(position.out[-1]) if position.over else None


def candidates(rules: Rules, position: Position, seat: int) -> Iterator[Move]:
    """The moves that a seat's cards suggest. Every legal move is among them."""
    player = position.players[seat]
    if position.phase == "swap":
        yield from swaps(seat, player)
    elif is_blind(player):
        yield from (turn(player=seat, slot=slot) for turn in (Blind, Follow) for slot in range(DEALT))
        if rules.pick_up.blind:
            yield PickUp(player=seat)
    else:
        yield from plays(seat, player)
        yield Chance(player=seat)
        yield from (PickUp(player=seat, card=card) for card in rules.pick_up.choices(player) or (None,))
    yield Pass(player=seat)


def _refusal(rules: Rules, position: Position, move: Move) -> Refusal | None:
    """Say why a move is refused. Rules: end.idiot, turn.order, table.race."""
    kind = _KINDS[move.do]
    if position.over:
        return refusals.ROUND_OVER
    if not (isinstance(move, Follow) and move.player == position.chaser):
        if move.player != position.turn:
            return refusals.NOT_YOUR_TURN
        if position.phase not in kind.phases:
            return refusals.WRONG_PHASE
    return kind.refusal(rules, position, move)


def _check_move(rules: Rules, position: Position, move: Move) -> None:
    check_table(rules, position)
    check_own(move, _MOVES, "a move of Idiot", "ligretto_spec.idiot.read_move")
    check_seat(move.player, len(position.players))
