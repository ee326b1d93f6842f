"""The start of a round."""

from random import Random

from ligretto_spec.spec.core.arguments import check_players, check_whole
from ligretto_spec.spec.core.cards import shuffle

from .draw import restarted
from .pack import PACK, SLOTS
from .position import Position
from .rules import Rules, seats


def deal(rules: Rules, players: int = 2, seed: int = 0) -> Position:
    """Halve the shuffled pack, fill the rows and turn up. One seed gives one deal, on every machine.

    Rules: stress.deck, stress.deal.
    """
    check_players(players, seats(rules))
    check_whole(seed, "seed")
    pack = shuffle(PACK, Random(int(seed)))
    position, _ = restarted(rules, (pack[::2], pack[1::2]), [((),) * SLOTS] * 2)
    return position
