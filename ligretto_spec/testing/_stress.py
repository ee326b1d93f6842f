"""Positions and moves of Stress. Pairs, short hands, gaps, equal tops and stalemates are common."""

from itertools import chain

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.stress.call import picked_up
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import PACK, SLOTS, distance
from ligretto_spec.spec.stress.position import Player, Position, Row
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.spec.stress.stalemate import must_gather

from ._choices import Choose, take

_SLOTS = ("card", "card", "card", "fits", "pair", "two cards", "gap")
"""What a slot can hold: any card, one that fits, one of the rank of the slot before, two of a rank, or nothing."""


def position(choose: Choose, rules: Rules, players: int) -> Position:
    """A valid position, reachable or not."""
    style = choose.one(("any", "any", "any", "equal tops", "equal tops", "stuck", "stuck", "last card", "finished"))
    cards, ending = choose.order(PACK), choose.one(range(players))
    tops = take(cards, 1)
    tops += _first(cards, [card for card in cards if (card.rank == tops[0].rank) == (style == "equal tops")])
    hand_sizes = choose.several((0,) if choose.rarely(4) else (1, 0, 2, 5, 15, 21), players)
    rows = []
    for seat in range(players):
        slots = choose.several(("card",) if style == "stuck" else _SLOTS, SLOTS)
        if seat == ending and style in ("last card", "finished"):
            hand_sizes[seat], slots = 0, ["fits" if style == "last card" else "gap", *["gap"] * (SLOTS - 1)]
        elif hand_sizes[seat] or set(slots) == {"gap"}:
            slots = ["card" if slot == "gap" else slot for slot in slots]
        rows.append(_row(cards, tops, slots, stuck=style == "stuck"))
    seats = tuple(Player(hand=take(cards, size), row=row) for size, row in zip(hand_sizes, rows, strict=True))
    first = take(cards, choose.one(range(len(PACK) // 2))) + tops[:1]
    return Position(players=seats, centre=(first, (*cards, tops[1])), over=style == "finished")


def _row(cards: list[Card], tops: Cards, slots: list[str], *, stuck: bool) -> Row:
    row: list[Cards] = []
    for slot in slots:
        ranks = [pile[0].rank for pile in row if pile]
        if stuck:
            wanted = [card for card in cards if card.rank not in ranks and all(distance(card, top) > 1 for top in tops)]
        elif slot == "fits":
            wanted = [card for card in cards if any(distance(card, top) == 1 for top in tops)]
        else:
            wanted = [card for card in cards if slot == "pair" and card.rank in ranks]
        pile = () if slot == "gap" else _first(cards, wanted or cards)
        if slot == "two cards":
            pile += _first(cards, [card for card in cards if card.rank == pile[0].rank])
        row.append(pile)
    return tuple(row)


def _first(cards: list[Card], wanted: list[Card]) -> Cards:
    """Take the first of the wanted cards, if there is one."""
    return (cards.pop(cards.index(wanted[0])),) if wanted else ()


def with_order(choose: Choose, rules: Rules, position: Position, move: Move) -> Move:
    """The move with a drawn shuffle, if it takes one."""
    if isinstance(move, Call) and rules.pickup.shuffles:
        return Call(player=move.player, hand=tuple(choose.order(picked_up(position, move.player))))
    if isinstance(move, Remedy) and must_gather(position):
        return Remedy(hands=tuple(tuple(choose.order(pile)) for pile in position.centre))
    return move


def attempt(choose: Choose, rules: Rules, position: Position) -> Move:
    """Any move, often with a covered card, a pile or a slot that is not there, or a bad shuffle."""
    kind, seat = choose.one((Call, Remedy, Play, Play, Play, Merge, Merge)), choose.one(range(len(position.players)))
    if kind is Call:
        return Call(player=seat, hand=choose.one((None, picked_up(position, seat), picked_up(position, 1 - seat))))
    if kind is Remedy:
        return Remedy(hands=choose.one((None, position.centre, position.centre[::-1])))
    player = position.players[seat]
    card = choose.one([*chain(*player.row), *player.hand[-1:]] or PACK)
    if kind is Merge:
        return Merge(player=seat, card=card, slot=choose.one([*range(SLOTS + 1), -1]))
    lying = choose.one(position.centre)[::-1]
    would_fit = [each for each in lying if distance(each, card) == 1]
    return Play(player=seat, card=card, onto=choose.one([lying[0], *lying[:2], *would_fit[:2], card]))
