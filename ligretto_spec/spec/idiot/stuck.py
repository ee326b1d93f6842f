"""The two moves of a player who cannot play: try the stock, or pick up the pile."""

from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .moves import Chance, PickUp
from .pile import fitting_steps, misfit
from .play import is_stuck
from .position import Position, is_blind
from .rules import Rules
from .rulings import Ruling
from .settle import lay, settled, take_pile, turn_passes


def chance_refusal(rules: Rules, position: Position, move: Chance) -> Refusal | None:
    """Say why the stock's top may not be tried. Rules: stuck.chance, play.must."""
    if not (rules.chance.allows(stuck=True) or rules.chance.allows(stuck=False)):
        return refusals.NO_CHANCE
    if not position.stock:
        return refusals.STOCK_EMPTY
    return None if rules.chance.allows(stuck=is_stuck(rules, position, move.player)) else refusals.MUST_PLAY


def chance(rules: Rules, position: Position, move: Chance) -> Ruling:
    """The stock's top is laid alone, or taken with the pile. Rules: stuck.chance, series.no-specials."""
    seat, card = move.player, position.stock[-1]
    steps = ("stuck.chance", *fitting_steps(rules.effects, card, position.pile))
    if misfit(rules.effects, card, position.pile):
        return take_pile(position, seat, (card,), steps)
    after, taken = lay(rules, position, seat, (card,), steps)
    return settled(rules, after, seat, (card,), taken) or turn_passes(after, seat, taken)


def pick_up_refusal(rules: Rules, position: Position, move: PickUp) -> Refusal | None:
    """Say why the pile may not be taken. Rules: stuck.pick-up, table.blind, play.must."""
    player = position.players[move.player]
    if not position.pile:
        return refusals.PILE_EMPTY
    if is_blind(player) and not rules.pick_up.blind:
        return refusals.MUST_TURN
    if not rules.pick_up.allows(stuck=is_stuck(rules, position, move.player)):
        return refusals.MUST_PLAY
    choices = rules.pick_up.choices(player)
    return refusals.NOT_AVAILABLE if choices and move.card not in choices else None


def pick_up(rules: Rules, position: Position, move: PickUp) -> Ruling:
    """The pile goes to the hand, and nothing is drawn. Rules: stuck.pick-up, table.face-up, table.blind."""
    player = position.players[move.player]
    also = tuple(card for card in rules.pick_up.choices(player) if card == move.card)
    steps = ("stuck.pick-up",) if player.hand else ("stuck.pick-up", "table.face-up" if player.up else "table.blind")
    return take_pile(position, move.player, also, steps)
