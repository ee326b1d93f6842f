"""The start of a round."""

from collections.abc import Sequence
from random import Random

from ligretto_spec.spec.core.arguments import check_players, check_whole
from ligretto_spec.spec.core.win import check_rounds

from .position import Player, Position
from .rules import Rules, seats


def deal(rules: Rules, players: int, seed: int = 0, rounds: Sequence[Sequence[int]] = ()) -> Position:
    """Shuffle and lay out each player's deck. One seed gives one deal, on every machine.

    `rounds` holds the scores of the match's earlier rounds, one for each seat. Only a handicap looks at them.

    Rules: setup.stack, setup.row, setup.hand.
    """
    check_players(players, seats(rules))
    check_rounds(rounds, players)
    return deal_after(rules, players, seed, rounds)


def deal_after(rules: Rules, players: int, seed: int, rounds: Sequence[Sequence[int]]) -> Position:
    """The deal that follows rounds which need no checking, as in a match that scored them itself."""
    check_players(players, seats(rules))
    check_whole(seed, "seed")
    rng, slots = Random(int(seed)), rules.layout.slots(players)
    sizes = stack_sizes(rules, players, rounds)
    return Position(players=tuple(_laid_out(rules, size, slots, rng) for size in sizes), centre=())


def stack_sizes(rules: Rules, players: int, rounds: Sequence[Sequence[int]] = ()) -> list[int]:
    """The size of each seat's stack: at least one card, and no more than the row leaves. Rules: setup.handicap."""
    most = len(rules.deck.cards) - rules.layout.slots(players)
    wanted = (rules.layout.stack + rules.handicap.extra_cards(seat, rounds) for seat in range(players))
    return [max(1, min(size, most)) for size in wanted]


def _laid_out(rules: Rules, stack_size: int, slots: int, rng: Random) -> Player:
    cards = list(rules.deck.cards)
    rng.shuffle(cards)
    stack = tuple(cards.pop() for _ in range(stack_size))
    row = tuple((cards.pop(),) for _ in range(slots))
    return Player(stack=stack, row=row, hand=tuple(cards), discard=())
