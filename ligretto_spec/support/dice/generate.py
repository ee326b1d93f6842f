"""The questions about Ligretto Dice: every kind of move in positions that lean towards the boundaries."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.board import fitting
from ligretto_spec.spec.dice.deal import drawn
from ligretto_spec.spec.dice.die import FACES, die_of
from ligretto_spec.spec.dice.moves import Call, Move, Play, Roll
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.referee import judge
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.dice import corners
from ligretto_spec.support.questions import Miss, Question, Scenario, with_shuffles

from .game import GAME

Maker: TypeAlias = Callable[[Rules, Random, int], Question]


def _fits(rules: Rules, rng: Random, players: int) -> Question:
    colour, last = rng.choice(COLOURS), rng.randint(0, FACES)
    number = rng.choice([min(FACES, last + 1), max(1, last), rng.randint(1, FACES), rng.randint(1, FACES)])
    card = die_of(colour if rng.random() < 0.85 else rng.choice(COLOURS), number)
    return Question("fits", card=card, top=die_of(colour, last) if last else None)


def _own_die(rules: Rules, rng: Random, players: int) -> Question:
    position, seat = corners.running(rules, rng, players), rng.randrange(players)
    dice = position.players[seat].dice
    if not dice:
        raise Miss
    return with_shuffles(GAME, rules, position, [Play(player=seat, die=rng.choice(dice))], rng)


def _any_die(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.running(rules, rng, players)
    return with_shuffles(GAME, rules, position, [rng.choice(corners.tries(position, rng.randrange(players)))], rng)


def _roll(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.running(rules, rng, players)
    return with_shuffles(GAME, rules, position, [Roll(player=rng.randrange(players))], rng)


def _roll_past_a_fit(rules: Rules, rng: Random, players: int) -> Question:
    """A full hand with each colour on one number, so that a roll can hardly leave it as it was."""
    seat, drawn_only = rng.randrange(players), corners.table(rng, [drawn(players)] * players)
    numbers = dict(zip(COLOURS, rng.sample(range(1, FACES + 1), len(COLOURS)), strict=True))
    hands = [[die_of(die.colour, numbers[die.colour]) for die in player.dice] for player in drawn_only.players]
    return with_shuffles(GAME, rules, corners.holding(hands), [Roll(player=seat)], rng)


def _roll_of_fitting_dice(rules: Rules, rng: Random, players: int) -> Question:
    """A full hand of 1s on an empty board: a program that keeps dice which fit out of the roll changes nothing."""
    drawn_only = corners.table(rng, [drawn(players)] * players)
    hands = [[die_of(die.colour, 1) for die in player.dice] for player in drawn_only.players]
    return with_shuffles(GAME, rules, corners.holding(hands), [Roll(player=rng.randrange(players))], rng)


def _last_dice(rules: Rules, rng: Random, players: int) -> Question:
    """A seat plays what it has left, and then anyone tries to go on."""
    sizes, seat = [max(1, size) for size in corners.any_sizes(rules, rng, players)], rng.randrange(players)
    sizes[seat] = rng.choice([1, 1, 1, 2])
    position = corners.table(rng, sizes, fit=0.85)
    plays = [Play(player=seat, die=die) for die in position.players[seat].dice]
    then = rng.choice([Call(player=seat), _lively(rng, position, rng.randrange(players))])
    return with_shuffles(GAME, rules, position, [*plays, *[then] * rng.randint(0, 1)], rng)


def _call(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.running(rules, rng, players)
    seat = min(rng.sample(range(players), 2), key=lambda seat: len(position.players[seat].dice))
    return with_shuffles(GAME, rules, position, [Call(player=seat)], rng)


def _after_the_end(rules: Rules, rng: Random, players: int) -> Question:
    position, seat = corners.finished(rules, rng, players), rng.randrange(players)
    move = rng.choice([_lively(rng, position, seat)] * 2 + [Roll(player=seat), Call(player=seat)])
    return with_shuffles(GAME, rules, position, [move], rng)


def _scramble(rules: Rules, rng: Random, players: int) -> Question:
    """Several plays in a row, often of one die twice or by two seats."""
    position = now = corners.table(rng, [rng.randint(2, drawn(players)) for _ in range(players)], fit=0.5)
    moves: list[Move] = []
    while len(moves) < 4 and not (moves and isinstance(moves[-1], Roll)):
        moves.append(_lively(rng, rng.choice([now, now, position]), rng.randrange(players)))
        now = judge(rules, now, moves[-1]).position
    return with_shuffles(GAME, rules, position, moves, rng)


def _lively(rng: Random, position: Position, seat: int) -> Move:
    dice = fitting(position, seat) or position.players[seat].dice
    return Play(player=seat, die=rng.choice(dice)) if dice else Roll(player=seat)


def _asking(op: str, ended: float) -> Maker:
    def make(rules: Rules, rng: Random, players: int) -> Question:
        position = (corners.finished if rng.random() < ended else corners.running)(rules, rng, players)
        return Question(op, position, player=rng.randrange(players) if op == "legal" else 0)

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
    Scenario(name="stuck", make=_asking("stuck", 0)),
    Scenario(name="score", make=_asking("score", 0.75), share=150),
)
