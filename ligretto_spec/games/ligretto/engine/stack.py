"""The two moves that turn on the stack: refilling from it, and calling when it is gone."""

from ligretto_spec.core.rulings import Refusal

from . import refusals
from .moves import Call, Refill
from .policies.refill import filled
from .position import Player, Position, ended
from .rules import Rules
from .rulings import Ruling, allowed, refused
from .settle import settle


def refill_refusal(player: Player, slot: int) -> Refusal | None:
    """Say why the stack's top cannot go into a slot. Rules: row.refill."""
    if not 0 <= slot < len(player.row) or player.row[slot]:
        return refusals.NO_GAP
    return None if player.stack else refusals.STACK_EMPTY


def legal_refills(player: Player, seat: int) -> tuple[Refill, ...]:
    """One refill for each gap, while the stack lasts."""
    return tuple(Refill(player=seat, slot=slot) for slot in range(len(player.row)) if not refill_refusal(player, slot))


def judge_refill(rules: Rules, position: Position, refill: Refill) -> Ruling:
    """Rules: row.refill."""
    player = position.players[refill.player]
    if refusal := refill_refusal(player, refill.slot):
        return refused(position, refusal)
    after, more = settle(rules, position.with_player(refill.player, filled(player, refill.slot)), refill.player)
    return allowed(after, tuple(dict.fromkeys(("row.refill", *more))))


def call_refusal(player: Player) -> Refusal | None:
    """Say why a player may not end the round. Rules: end.call."""
    return refusals.STACK_NOT_EMPTY if player.stack else None


def judge_call(rules: Rules, position: Position, call: Call) -> Ruling:
    """Rules: end.call."""
    if refusal := call_refusal(position.players[call.player]):
        return refused(position, refusal)
    return allowed(ended(position, call.player), ("end.call",))
