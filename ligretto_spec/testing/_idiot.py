"""Positions and moves of Idiot. Nearby ranks often lie together, so that pairs, fours and series are common."""

from dataclasses import replace

from ligretto_spec.spec.core.cards import HIGHEST_RANK, Card
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import DEALT, PACK
from ligretto_spec.spec.idiot.pile import burning_rule, misfit
from ligretto_spec.spec.idiot.play import can_continue
from ligretto_spec.spec.idiot.position import Player, Position, cards_of, in_play, is_blind
from ligretto_spec.spec.idiot.rules import Rules

from ._choices import Choose, take

_NO_CARDS = Player(hand=(), up=(), down=(None,) * DEALT)


def position(choose: Choose, rules: Rules, players: int) -> Position:
    """A valid position at any stage of the game, and in any phase."""
    stage = choose.one(("late", "dealt", "stock", "late", "late", "stock", "dealt", "late"))
    lowest, band = choose.one(range(HIGHEST_RANK)), choose.one((HIGHEST_RANK, 4, 2, 1))
    cards = sorted(choose.order(PACK), key=lambda card: (card.rank - lowest) % HIGHEST_RANK // band)
    pile = take(cards, 0 if stage == "dealt" else choose.one((0, 1, 1, 1, 2, 3, 3, 4)))
    turn, *others = choose.order(range(players))
    out = others[: choose.one((0, 0, 0, 0, 0, 1, 1, players - 2, players - 1))] if stage == "late" else []
    seats = dict.fromkeys(out, _NO_CARDS)
    for seat in (turn, *others[len(out) :]):
        extra = choose.one((0, 0, 1, 3)) if stage == "stock" and seat == turn else 0
        seats[seat] = _late_player(choose, cards) if stage == "late" else _full_player(cards, DEALT + extra)
    if pile and cards and choose.rarely(3):  # A top that takes as few of the mover's cards as any.
        held = in_play(seats[turn])
        lower = [card for card in cards if rules.effects.of(card) == "lower"]
        top = max(
            choose.one((cards, lower or cards)),
            key=lambda top: sum(bool(misfit(rules.effects, card, (top,))) for card in held),
        )
        cards[cards.index(top)], pile = pile[-1], (*pile[:-1], top)
    if pile:
        pile = take(cards, choose.one((0, 0, 0, 2, 10))) + pile
    if see_through := [card for card in cards if pile and rules.effects.of(card) == "see-through"]:
        covers, split = see_through[: choose.one((0, 0, 1, 2))], len(pile) - choose.one((0, 0, 1))
        cards, pile = [card for card in cards if card not in covers], (*pile[:split], *covers, *pile[split:])
    stock = take(cards, choose.one((1, 2, len(PACK))) if stage == "stock" else len(PACK) if stage == "dealt" else 0)
    while burning_rule(rules.effects, pile):
        cards.append(pile[-1])
        pile = pile[:-1]
    seated = tuple(seats[seat] for seat in range(players))
    table = Position(players=seated, stock=stock[::-1], pile=pile, burnt=tuple(cards), turn=turn, out=tuple(out))
    if len(out) == players - 1:
        return replace(table, turn=None, over=True)
    return choose.one([table, *_other_phases(rules, table, turn, dealt=stage == "dealt") * 2])


def _full_player(cards: list[Card], hand: int) -> Player:
    return Player(hand=take(cards, hand), up=take(cards, DEALT), down=take(cards, DEALT))


def _late_player(choose: Choose, cards: list[Card]) -> Player:
    """A seat after the stock has run out. It has at least one card."""
    hand, up = choose.one((1, 0, 0, 0, 2, 3)), choose.one((0, 0, 0, 1, 2, 3))
    if choose.rarely(4):
        hand = up = 0
    filled = choose.several((False, True), DEALT)
    if not (hand or up or any(filled)):
        filled[0] = True
    return Player(
        hand=take(cards, hand), up=take(cards, up), down=tuple(cards.pop(0) if each else None for each in filled)
    )


def _other_phases(rules: Rules, table: Position, turn: int, *, dealt: bool) -> list[Position]:
    """The same cards in each other phase that the rules allow."""
    phases = []
    if dealt and rules.swap.opening(table).phase == "swap":
        phases.append(table.with_turn(turn, "swap"))
    if can_continue(rules, table, turn):
        phases.append(table.with_turn(turn, "series"))
    if table.pile and is_blind(table.players[turn]):
        phases.append(rules.follow_up.offer(table, turn))
    return phases


def with_order(choose: Choose, rules: Rules, position: Position, move: Move) -> Move:
    """A play with its cards in a drawn order."""
    return replace(move, cards=tuple(choose.order(move.cards))) if isinstance(move, Play) else move


def attempt(choose: Choose, rules: Rules, position: Position) -> Move:
    """Any move in any phase, mostly in turn, with cards that the player may not have or may not mix."""
    in_turn = [seat for seat in (position.turn, position.chaser) if seat is not None]
    seat = choose.one(in_turn if in_turn and not choose.rarely(8) else range(len(position.players)))
    player = position.players[seat]
    usual = Swap if position.phase == "swap" else PickUp if is_blind(player) else Play
    kind = choose.one((Pass, Chance, Blind, Follow, PickUp, Swap, Play, usual, usual))
    if kind in (Pass, Chance):
        return Pass(player=seat) if kind is Pass else Chance(player=seat)
    if kind in (Blind, Follow):
        slot = choose.one(range(DEALT))
        return Blind(player=seat, slot=slot) if kind is Blind else Follow(player=seat, slot=slot)
    stray = choose.one([*cards_of(player), *position.pile[-1:], *position.stock[-1:], PACK[0]])
    if kind is PickUp:
        return PickUp(player=seat, card=choose.one((None, stray)))
    known = tuple(choose.order(player.hand + player.up))
    if kind is Swap:
        return Swap(player=seat, up=choose.one((known[:DEALT], known[:2], (*known[:2], stray), known[: DEALT + 1])))
    equal = tuple(card for card in known if card.rank == known[0].rank)
    unfit = tuple(card for card in in_play(player) if misfit(rules.effects, card, position.pile))[:1]
    wrong = (known[:2], known[:1] * 2, (stray,), ())
    return Play(player=seat, cards=choose.one((known[:1], equal, *[unfit or equal] * 2, *wrong)))
