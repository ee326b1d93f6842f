"""Random valid positions and moves that lean towards the corners: last dice, full lines, twins and near misses."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.deal import BAG, drawn
from ligretto_spec.spec.dice.die import FACES, Dice, Die, die_of
from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Board, Player, Position
from ligretto_spec.spec.dice.rules import Rules


def holding(hands: Sequence[Sequence[str]], caller: int | None = None) -> Position:
    """The position in which the players hold these dice, and the board has all the others."""
    players = tuple(Player(dice=tuple(map(Die, hand))) for hand in hands)
    held = Counter(die[0] for die in chain(*hands))
    board = Board(**{colour: FACES - held[colour] for colour in COLOURS})
    return Position(players=players, board=board, over=caller is not None, caller=caller)


def table(rng: Random, sizes: Sequence[int], caller: int | None = None, fit: float = 0.3) -> Position:
    """Seats with this many dice each, of which about the share `fit` fits."""
    bag = rng.sample(BAG, len(BAG))
    if rng.random() < 0.3:
        order = rng.sample(COLOURS, len(COLOURS))
        bag.sort(key=lambda die: order.index(die.colour))
    pool = rng.sample(bag[: sum(sizes)], sum(sizes))
    bare = holding([[pool.pop() for _ in range(size)] for size in sizes])
    return holding([_rolled(rng, bare, player.dice, fit) for player in bare.players], caller)


def _rolled(rng: Random, position: Position, dice: Dice, fit: float) -> Dice:
    if len(dice) == drawn(len(position.players)) and rng.random() < 0.3:
        return dice

    def number(wanted: int) -> int:
        misses = [
            each for each in (wanted - 1, wanted + 1, *range(1, FACES + 1)) if 0 < each <= FACES and each != wanted
        ]
        return wanted if rng.random() < fit else rng.choice(misses)

    return tuple(die_of(die.colour, number(position.board[die.colour] + 1)) for die in dice)


def any_sizes(rules: Rules, rng: Random, players: int) -> list[int]:
    """How many dice each seat holds in a running round."""
    most = drawn(players)
    if rng.random() < 0.15:
        return [most] * players
    least = 0 if rules.ending.needs_call() else 1
    return [rng.choice([least, 1, 2, 3, rng.randint(1, most), most]) for _ in range(players)]


def running(rules: Rules, rng: Random, players: int) -> Position:
    """A round that goes on."""
    return table(rng, any_sizes(rules, rng, players), fit=rng.choice([0, 0.3, 0.3, 0.7]))


def finished(rules: Rules, rng: Random, players: int) -> Position:
    """A round that is over, with dice that would still fit."""
    sizes, caller = any_sizes(rules, rng, players), rng.randrange(players)
    sizes[caller] = 0
    return table(rng, sizes, caller, fit=0.6)


def tries(position: Position, seat: int) -> list[Move]:
    """A play of each die that anyone holds or that the board wants, a roll without its numbers, and a call."""
    wanted = [die_of(colour, last + 1) for colour, last in position.board.items() if last < FACES]
    dice = dict.fromkeys([*chain(*(player.dice for player in position.players)), *wanted])
    return [*(Play(player=seat, die=die) for die in dice), Roll(player=seat), Call(player=seat)]
