"""Makers of questions, each aimed at one corner of Ligretto Dice."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from ligretto_spec.core.cards import COLOURS
from ligretto_spec.core.data import Data
from ligretto_spec.core.questions import Scenario
from ligretto_spec.core.requests import about, playing

from .. import corners
from ..engine.board import fitting
from ..engine.deal import drawn
from ..engine.die import FACES, die_of
from ..engine.moves import Call, Move, Play, Roll
from ..engine.position import Position
from ..engine.referee import judge
from ..engine.rules import Rules
from ..game import GAME

Maker: TypeAlias = Callable[[Rules, Random, int], Data | None]


def _fits(rules: Rules, chance: Random, players: int) -> Data:
    colour, last = chance.choice(COLOURS), chance.randint(0, FACES)
    number = chance.choice([min(FACES, last + 1), max(1, last), chance.randint(1, FACES), chance.randint(1, FACES)])
    card = die_of(colour if chance.random() < 0.85 else chance.choice(COLOURS), number)
    return {"op": "fits", "card": str(card), "top": str(die_of(colour, last)) if last else None}


def _own_die(rules: Rules, chance: Random, players: int) -> Data | None:
    position, seat = corners.running(rules, chance, players), chance.randrange(players)
    dice = position.players[seat].dice
    return playing(GAME, rules, position, [Play(player=seat, die=chance.choice(dice))], chance) if dice else None


def _any_die(rules: Rules, chance: Random, players: int) -> Data:
    position = corners.running(rules, chance, players)
    return playing(GAME, rules, position, [chance.choice(corners.tries(position, chance.randrange(players)))], chance)


def _roll(rules: Rules, chance: Random, players: int) -> Data:
    position = corners.running(rules, chance, players)
    return playing(GAME, rules, position, [Roll(player=chance.randrange(players))], chance)


def _roll_past_a_fit(rules: Rules, chance: Random, players: int) -> Data:
    """A full hand with each colour on one number, so that a roll can hardly leave it as it was."""
    seat, drawn_only = chance.randrange(players), corners.table(chance, [drawn(players)] * players)
    numbers = dict(zip(COLOURS, chance.sample(range(1, FACES + 1), len(COLOURS)), strict=True))
    hands = [[die_of(die.colour, numbers[die.colour]) for die in player.dice] for player in drawn_only.players]
    return playing(GAME, rules, corners.holding(hands), [Roll(player=seat)], chance)


def _roll_of_fitting_dice(rules: Rules, chance: Random, players: int) -> Data:
    """A full hand of 1s on an empty board: a program that keeps dice which fit out of the roll changes nothing."""
    drawn_only = corners.table(chance, [drawn(players)] * players)
    hands = [[die_of(die.colour, 1) for die in player.dice] for player in drawn_only.players]
    return playing(GAME, rules, corners.holding(hands), [Roll(player=chance.randrange(players))], chance)


def _last_dice(rules: Rules, chance: Random, players: int) -> Data:
    """A seat plays what it has left, and then anyone tries to go on."""
    sizes, seat = [max(1, size) for size in corners.any_sizes(rules, chance, players)], chance.randrange(players)
    sizes[seat] = chance.choice([1, 1, 1, 2])
    position = corners.table(chance, sizes, fit=0.85)
    plays = [Play(player=seat, die=die) for die in position.players[seat].dice]
    then = chance.choice([Call(player=seat), _lively(chance, position, chance.randrange(players))])
    return playing(GAME, rules, position, [*plays, *[then] * chance.randint(0, 1)], chance)


def _call(rules: Rules, chance: Random, players: int) -> Data:
    position = corners.running(rules, chance, players)
    seat = min(chance.sample(range(players), 2), key=lambda seat: len(position.players[seat].dice))
    return playing(GAME, rules, position, [Call(player=seat)], chance)


def _after_the_end(rules: Rules, chance: Random, players: int) -> Data:
    position, seat = corners.finished(rules, chance, players), chance.randrange(players)
    move = chance.choice([_lively(chance, position, seat)] * 2 + [Roll(player=seat), Call(player=seat)])
    return playing(GAME, rules, position, [move], chance)


def _scramble(rules: Rules, chance: Random, players: int) -> Data:
    """Several plays in a row, often of one die twice or by two seats."""
    position = now = corners.table(chance, [chance.randint(2, drawn(players)) for _ in range(players)], fit=0.5)
    moves: list[Move] = []
    while len(moves) < 4 and not (moves and isinstance(moves[-1], Roll)):
        moves.append(_lively(chance, chance.choice([now, now, position]), chance.randrange(players)))
        now = judge(rules, now, moves[-1]).position
    return playing(GAME, rules, position, moves, chance)


def _lively(chance: Random, position: Position, seat: int) -> Move:
    dice = fitting(position, seat) or position.players[seat].dice
    return Play(player=seat, die=chance.choice(dice)) if dice else Roll(player=seat)


def _asking(op: str, ended: float) -> Maker:
    def make(rules: Rules, chance: Random, players: int) -> Data:
        position = (corners.finished if chance.random() < ended else corners.running)(rules, chance, players)
        return about(GAME, op, position, **({"player": chance.randrange(players)} if op == "legal" else {}))

    return make


SCENARIOS: tuple[Scenario[Rules], ...] = (
    Scenario(name="fits", make=_fits, share=200),
    Scenario(name="own-die", make=_own_die, share=300),
    Scenario(name="any-die", make=_any_die, share=150),
    Scenario(name="roll", make=_roll, options=("roll",), share=150),
    Scenario(name="roll-past-a-fit", make=_roll_past_a_fit, options=("roll",)),
    Scenario(name="roll-of-fitting-dice", make=_roll_of_fitting_dice, share=10),
    Scenario(name="last-dice", make=_last_dice, options=("ending",), share=150),
    Scenario(name="call", make=_call, share=80),
    Scenario(name="after-the-end", make=_after_the_end, share=100),
    Scenario(name="scramble", make=_scramble, share=100),
    Scenario(name="legal", make=_asking("legal", 0.1), options=("roll",), share=120),
    Scenario(name="stuck", make=_asking("stuck", 0.1)),
    Scenario(name="score", make=_asking("score", 0.75), share=150),
)
