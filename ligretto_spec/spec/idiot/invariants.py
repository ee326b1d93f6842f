"""What holds of every position and every move of Idiot. docs/formal/idiot.md argues each."""

from ligretto_spec.spec.core.cards import same_cards

from .moves import Move
from .pack import PACK
from .position import Position, cards_of
from .referee import legal_moves
from .rules import Rules
from .rulings import Ruling


def cards_are_conserved(rules: Rules, position: Position) -> bool:
    """The table holds each of the 52 cards once. Rules: deck.cards."""
    held = [card for player in position.players for card in cards_of(player)]
    return same_cards([*held, *position.stock, *position.pile, *position.burnt], PACK)


def turn_has_a_legal_move(rules: Rules, position: Position) -> bool:
    """Until the game is over, the player whose turn it is has a legal move. Rules: play.must, stuck.pick-up."""
    return position.turn is None or bool(legal_moves(rules, position, position.turn))


def nobody_moves_out_of_turn(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """Only the player whose turn it is can move, or one who may still follow up. Rules: turn.order, table.race."""
    return not ruling.legal or move.player in (before.turn, before.chaser)


def other_seats_are_untouched(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """One player's move changes no other player's cards. Rules: turn.order."""
    old, new, seat = before.players, ruling.position.players, move.player
    return new[:seat] == old[:seat] and new[seat + 1 :] == old[seat + 1 :]


def cards_move_one_way(rules: Rules, before: Position, move: Move, ruling: Ruling) -> bool:
    """No card returns to the stock or to a player's table cards, burnt cards stay burnt, and who is out stays out.

    Rules: draw.refill, special.burn, table.face-up, table.blind, end.out.
    """
    after = ruling.position
    for old, new in zip(before.players, after.players, strict=True):
        slots = zip(old.down, new.down, strict=True)
        if len(new.up) > len(old.up) or any(now not in (was, None) for was, now in slots):
            return False
    return (
        after.stock == before.stock[: len(after.stock)]
        and set(before.burnt) <= set(after.burnt)
        and after.out[: len(before.out)] == before.out
    )
