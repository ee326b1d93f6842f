"""What follows a move: laying cards or taking the pile, and then whose turn it is."""

from dataclasses import replace

from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.core.rulings import Steps

from .pack import DEALT
from .pile import burning_rule
from .position import Player, Position, has_cards, holding, with_cards, without
from .rules import Rules
from .rulings import Ruling, allowed


def lay(rules: Rules, position: Position, seat: int, cards: Cards, steps: Steps) -> tuple[Position, Steps]:
    """Move cards to the pile, from the seat or the stock; burn it if that is due, and refill the hand.

    Rules: special.burn, special.four, draw.refill.
    """
    player, stock = _lifted(position, seat, cards)
    pile = position.pile + cards
    burning: Cards = ()
    if rule := burning_rule(rules.effects, pile):
        pile, burning, steps = (), pile, (*steps, rule)
    if drawn := min(len(stock), max(0, DEALT - len(player.hand))):
        player, stock, steps = holding(player, stock[-drawn:]), stock[:-drawn], (*steps, "draw.refill")
    return with_cards(position, seat, player, stock=stock, pile=pile, burning=burning), steps


def settled(rules: Rules, position: Position, seat: int, laid: Cards, steps: Steps) -> Ruling | None:
    """The outcome, where the cards just laid put the seat out, burnt the pile or skip players.

    Rules: end.out, end.idiot, special.skip.
    """
    skips = sum(rules.effects.of(card) == "skip" for card in laid) if position.pile else 0
    if not has_cards(position.players[seat]):
        position, steps = replace(position, out=(*position.out, seat)), (*steps, "end.out")
        if len(position.out) + 1 == len(position.players):
            return allowed(replace(position, turn=None, over=True), (*steps, "end.idiot"))
    elif not skips:
        return None if position.pile else allowed(position, steps)
    for _ in range(skips):
        seat, steps = position.next_player(seat), (*steps, "special.skip")
    return turn_passes(position, seat, steps)


def take_pile(position: Position, seat: int, also: Cards, steps: Steps) -> Ruling:
    """The pile goes to the hand, with these cards of the seat's or the stock's. Rules: stuck.pick-up."""
    player, stock = _lifted(position, seat, also)
    return turn_passes(
        with_cards(position, seat, holding(player, position.pile + also), stock=stock, pile=()), seat, steps
    )


def turn_passes(position: Position, seat: int, steps: Steps) -> Ruling:
    """The seat's next player is to move. Rules: turn.order."""
    return allowed(position.with_turn(position.next_player(seat)), (*steps, "turn.order"))


def _lifted(position: Position, seat: int, cards: Cards) -> tuple[Player, Cards]:
    stock = position.stock[:-1] if position.stock[-1:] == cards else position.stock
    return without(position.players[seat], cards), stock
