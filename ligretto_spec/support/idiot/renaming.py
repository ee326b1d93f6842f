"""The same table and the same move, with other cards in the places of some."""

from collections.abc import Mapping
from dataclasses import replace

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.idiot.moves import Move, PickUp, Play, Swap
from ligretto_spec.spec.idiot.position import Player, Position


def renamed(position: Position, names: Mapping[Card, Card]) -> Position:
    """The table with other cards in the places of some."""

    def pile(cards: Cards) -> Cards:
        return tuple([names.get(card, card) for card in cards])

    players = tuple(
        Player(hand=pile(each.hand), up=pile(each.up), down=tuple(card and names.get(card, card) for card in each.down))
        for each in position.players
    )
    return replace(
        position, players=players, stock=pile(position.stock), pile=pile(position.pile), burnt=pile(position.burnt)
    )


def renamed_move(move: Move, names: Mapping[Card, Card]) -> Move:
    """The same move, made with the other cards."""
    match move:
        case Play():
            return Play(player=move.player, cards=tuple(names.get(card, card) for card in move.cards))
        case Swap():
            return Swap(player=move.player, up=tuple(names.get(card, card) for card in move.up))
        case PickUp() if move.card:
            return PickUp(player=move.player, card=names.get(move.card, move.card))
        case _:
            return move


def exchanged(position: Position, one: Card, other: Card) -> Position:
    """The table after two cards have changed places."""
    return renamed(position, {one: other, other: one})
