"""Plainer questions: fewer seats, and fewer dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.die import FACES, Die, die_of
from ligretto_spec.spec.dice.moves import Move, Play
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.requests import about, playing, read_question

from ..corners import holding
from ..game import GAME

Hands: TypeAlias = list[list[Die]]


def simpler(rules: Rules, request: Data) -> Iterator[Data]:
    """A die that leaves a hand goes on the board, so each is tried with the numbers of its colour raised to match."""
    position, moves = read_question(GAME, rules, request)
    hands = [[die if die.number else die_of(die.colour, FACES) for die in each.dice] for each in position.players]
    needed = [*(move.player for move in moves), request.get("player"), position.caller]

    def asked(seats: Sequence[int], left: Hands, moves: Sequence[Move]) -> Data:
        caller = None if position.caller is None else seats.index(position.caller)
        table = holding([left[seat] for seat in seats], caller)
        if request["op"] == "play":
            return playing(GAME, rules, table, [replace(m, player=seats.index(m.player)) for m in moves], Random(0))
        return about(
            GAME, request["op"], table, **({"player": seats.index(request["player"])} if "player" in request else {})
        )

    everyone = list(range(len(hands)))
    for gone in (seat for seat in everyone if seat not in needed and len(hands) > 2):
        seats, left = [seat for seat in everyone if seat != gone], _without(hands, gone, hands[gone])
        yield from (asked(seats, *each) for each in (_raised(left, moves, hands[gone]), (left, moves)))
    for seat, dropped in _droppings(hands):
        left = _without(hands, seat, dropped)
        yield from (asked(everyone, *each) for each in (_raised(left, moves, dropped), (left, moves)))
    yield asked(everyone, hands, moves)


def _droppings(hands: Hands) -> Iterator[tuple[int, list[Die]]]:
    """Dice that a seat might do without, the most first."""
    for seat, dice in enumerate(hands):
        yield from ((seat, some) for some in (dice[1:], dice[:-1]) if len(some) > 1)
        yield from ((seat, some) for colour in COLOURS if len(some := [d for d in dice if d.colour == colour]) > 1)
    for seat, dice in enumerate(hands):
        yield from ((seat, [die]) for die in dict.fromkeys(dice))


def _without(hands: Hands, seat: int, dropped: Sequence[Die]) -> Hands:
    left = [list(dice) for dice in hands]
    for die in dropped:
        left[seat].remove(die)
    return left


def _raised(hands: Hands, moves: Sequence[Move], dropped: Sequence[Die]) -> tuple[Hands, Sequence[Move]]:
    def higher(die: Die) -> Die:
        rise = sum(each.colour == die.colour for each in dropped)
        return die_of(die.colour, die.number and min(FACES, die.number + rise))

    plays = [replace(move, die=higher(move.die)) if isinstance(move, Play) else move for move in moves]
    return [[*map(higher, dice)] for dice in hands], plays
