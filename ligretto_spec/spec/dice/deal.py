"""The start of a round."""

from random import Random

from ligretto_spec.spec.core.arguments import check_players, check_whole
from ligretto_spec.spec.core.cards import COLOURS, shuffle

from .die import FACES, die_of
from .position import Board, Player, Position
from .rules import Rules, seats

BAG = tuple(die_of(colour) for colour in COLOURS for _ in range(FACES))


def drawn(players: int) -> int:
    """How many dice each player starts with. Rules: dice.draw."""
    return len(BAG) // players


def deal(rules: Rules, players: int, seed: int = 0) -> Position:
    """Share out the dice, blind and not yet rolled. One seed gives one draw, on every machine.

    Rules: dice.set, dice.draw.
    """
    check_players(players, seats(rules))
    check_whole(seed, "seed")
    bag = shuffle(BAG, Random(int(seed)))
    return Position(players=tuple(Player(dice=bag[seat::players]) for seat in range(players)), board=Board())
