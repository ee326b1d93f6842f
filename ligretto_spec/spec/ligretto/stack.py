"""Refilling the row from the stack, and ending the round when the stack is empty."""

from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .moves import Call, Refill
from .policies.stack import filled
from .position import Player, Position, ended
from .rules import Rules
from .rulings import Ruling, allowed, refused


def settle(rules: Rules, position: Position, seat: int) -> tuple[Position, Steps]:
    """Refill that player's row, and then end the round, where the rules do so unasked. Rules: row.refill, end.call."""
    before = position.players[seat]
    player = rules.refill.after_move(before)
    steps: Steps = () if player.row == before.row else ("row.refill",)
    if player is not before:
        position = position.with_player(seat, player)
    if rules.ending.ends_round(player):
        return ended(position, seat), (*steps, "end.call")
    return position, steps


def refill_refusal(player: Player, slot: int) -> Refusal | None:
    """Say why the stack's top cannot go into a slot. Rules: row.refill."""
    if not 0 <= slot < len(player.row) or player.row[slot]:
        return refusals.NO_GAP
    return None if player.stack else refusals.STACK_EMPTY


def legal_refills(player: Player, seat: int) -> tuple[Refill, ...]:
    """One refill for each gap, while the stack lasts."""
    return tuple(Refill(player=seat, slot=slot) for slot in range(len(player.row)) if not refill_refusal(player, slot))


def judge_refill(rules: Rules, position: Position, refill: Refill) -> Ruling:
    """Move the top of the stack into a gap. Rules: row.refill."""
    player = position.players[refill.player]
    if refusal := refill_refusal(player, refill.slot):
        return refused(position, refusal)
    after, more = settle(rules, position.with_player(refill.player, filled(player, refill.slot)), refill.player)
    return allowed(after, tuple(dict.fromkeys(("row.refill", *more))))


def call_refusal(player: Player) -> Refusal | None:
    """Say why a player may not end the round. Rules: end.call."""
    return refusals.STACK_NOT_EMPTY if player.stack else None


def judge_call(rules: Rules, position: Position, call: Call) -> Ruling:
    """End the round, if the stack of the caller is empty. Rules: end.call."""
    if refusal := call_refusal(position.players[call.player]):
        return refused(position, refusal)
    return allowed(ended(position, call.player), ("end.call",))
