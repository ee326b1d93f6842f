"""The start of a round."""

from random import Random

from ligretto_spec.spec.core.arguments import check_players, check_whole

from .position import Player, Position
from .rules import Rules, seats


def deal(rules: Rules, players: int, seed: int = 0) -> Position:
    """Shuffle and lay out each player's deck. One seed gives one deal, on every machine.

    Rules: setup.stack, setup.row, setup.hand.
    """
    check_players(players, seats(rules))
    check_whole(seed, "seed")
    rng = Random(int(seed))
    return Position(players=tuple(_laid_out(rules, players, rng) for _ in range(players)), centre=())


def _laid_out(rules: Rules, players: int, rng: Random) -> Player:
    cards = list(rules.deck.cards)
    rng.shuffle(cards)
    stack = tuple(cards.pop() for _ in range(rules.layout.stack))
    row = tuple((cards.pop(),) for _ in range(rules.layout.slots(players)))
    return Player(stack=stack, row=row, hand=tuple(cards), discard=())
