"""Face-down cards, and the follow-up."""

from typing import cast

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .moves import Blind, Follow
from .pack import one_rank
from .pile import fitting_steps, misfit
from .position import Position, holding, with_cards, without
from .rules import Rules
from .rulings import Ruling, allowed
from .settle import lay, settled, take_pile, turn_passes


def turning_refusal(rules: Rules, position: Position, move: Blind | Follow) -> Refusal | None:
    """Say why a face-down card may not be turned. One who may follow up has no other cards.

    Rules: table.hand-first, table.face-up, table.blind.
    """
    player = position.players[move.player]
    if player.hand:
        return refusals.HAND_FIRST
    if player.up:
        return refusals.FACE_UP_FIRST
    return None if player.down[move.slot] else refusals.EMPTY_SLOT


def blind(rules: Rules, position: Position, move: Blind) -> Ruling:
    """The card is laid, or taken with the pile. Rules: table.blind."""
    card = _turned(position, move)
    steps = ("table.blind", *fitting_steps(rules.effects, card, position.pile))
    if misfit(rules.effects, card, position.pile):
        return take_pile(position, move.player, (card,), steps)
    return _laid(rules, position, move.player, card, steps)


def follow(rules: Rules, position: Position, move: Follow) -> Ruling:
    """A card of the top's rank is laid. Any other goes to the hand, and the pile stays. Rules: table.follow-up."""
    seat, card = move.player, _turned(position, move)
    steps = ("table.follow-up",) if position.chaser is None else ("table.race", "table.follow-up")
    if one_rank((card, position.pile[-1])):
        return _laid(rules, position, seat, card, steps)
    player = holding(without(position.players[seat], (card,)), (card,))
    return turn_passes(with_cards(position, seat, player, stock=position.stock, pile=position.pile), seat, steps)


def _turned(position: Position, move: Blind | Follow) -> Card:
    return cast(Card, position.players[move.player].down[move.slot])


def _laid(rules: Rules, position: Position, seat: int, card: Card, steps: Steps) -> Ruling:
    """Lay a turned card, and offer the follow-up. Rules: table.follow-up, table.race, series.no-specials."""
    after, steps = lay(rules, position, seat, (card,), steps)
    if ruling := settled(rules, after, seat, (card,), steps):
        return ruling
    after = rules.follow_up.offer(after, seat)
    steps += ("table.follow-up",) if after.chaser is None else ("table.race",)
    return allowed(after, steps if after.turn == seat else (*steps, "turn.order"))
