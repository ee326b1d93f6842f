"""The two ways in which cards leave a hand: into the row, and onto the centre in a turn-up."""

from collections.abc import Sequence

from ligretto_spec.spec.core.cards import Cards, replaced
from ligretto_spec.spec.core.rulings import Steps

from .position import Player, Position, Row
from .rules import Rules


def refilled(rules: Rules, hand: Cards, row: Row) -> tuple[Player, Steps]:
    """Fill the gaps from the top of the hand, left to right, while it lasts. Rules: stress.refill, stress.pairs."""
    steps = []
    while hand and () in row:
        hand, card, gap = hand[:-1], hand[-1], row.index(())
        slot = rules.pairs.slot_for(row, gap, card)
        row = replaced(row, slot, (*row[slot], card))
        steps += ["stress.refill"] if slot == gap else ["stress.refill", "stress.pairs"]
    return Player(hand=hand, row=row), tuple(dict.fromkeys(steps))


def turned_up(rules: Rules, players: Sequence[Player], centre: Sequence[Cards]) -> tuple[Position, Steps]:
    """Each hand's top goes on its own pile, and a lone hand may serve both. Rules: stress.turn-up, stress.lone."""
    hands, piles = [list(player.hand) for player in players], [list(pile) for pile in centre]
    laying = [seat for seat, hand in enumerate(hands) if hand]
    for seat in laying:
        piles[seat].append(hands[seat].pop())
    lone = len(laying) == 1
    if lone and hands[seat := laying[0]] and rules.lone.lays_second(centre[1 - seat]):
        piles[1 - seat].append(hands[seat].pop())
    after = tuple([Player(hand=tuple(hand), row=player.row) for hand, player in zip(hands, players, strict=True)])
    steps = ("stress.turn-up", "stress.lone") if lone else ("stress.turn-up",)
    return Position(players=after, centre=tuple(map(tuple, piles))), steps


def restarted(rules: Rules, hands: Sequence[Cards], rows: Sequence[Row]) -> tuple[Position, Steps]:
    """With the centre cleared into the hands, both refill, and then comes a turn-up."""
    (first, steps), (second, more) = (refilled(rules, hand, row) for hand, row in zip(hands, rows, strict=True))
    position, last = turned_up(rules, (first, second), ((), ()))
    return position, tuple(dict.fromkeys(steps + more + last))
