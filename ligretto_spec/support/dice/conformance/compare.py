"""How a program's position differs from the oracle's. A roll is judged by what chance cannot change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import factorial, prod

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.dice.deal import drawn
from ligretto_spec.spec.dice.die import FACES, Dice, Die, in_order
from ligretto_spec.spec.dice.moves import Roll
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.conformance import Difference, Trial, differing
from ligretto_spec.support.requests import before_each

from ..game import GAME

NEW_NUMBERS = "new numbers"

# Dice that show what they showed before were not rolled, if a roll would do that less often than this.
_NEVER = 1e-8
_HARDLY_EVER = 1e-2


def differences(trial: Trial[Rules], got: Data) -> list[Difference]:
    """The parts that are wrong. `caller` counts only if the program sends it."""
    expected, move = trial.expected["position"], trial.request["moves"][-1]
    if len(got["players"]) != len(expected["players"]):
        return differing({"players": len(expected["players"])}, {"players": len(got["players"])})
    right, given = _parts(expected), _parts(got)
    if got.get("caller") is None:
        del given["caller"]
    if move["do"] != "roll" or not trial.expected["rulings"][-1]["legal"]:
        return differing(right, given)
    part = dice_part(move["player"])
    del given[part]
    return [*_roll_faults(trial, part, _spelt(got["players"][move["player"]]["dice"])), *differing(right, given)]


def dice_part(seat: int) -> str:
    """What a difference in one seat's dice is called."""
    return f"seat {seat} dice"


def _parts(position: Data) -> dict[str, object]:
    dice = {dice_part(seat): _spelt(player["dice"]) for seat, player in enumerate(position["players"])}
    lines = {f"line {colour}": position["board"][colour] for colour in COLOURS}
    return {**dice, **lines, "over": position["over"], "caller": position.get("caller")}


def _spelt(dice: Sequence[str]) -> tuple[str, ...]:
    """In our spelling and order, if all are dice."""
    with suppress(InvalidInput):
        return in_order(dice)
    return tuple(dice)


def _roll_faults(trial: Trial[Rules], part: str, fallen: tuple[str, ...]) -> Iterator[Difference]:
    position, move = before_each(GAME, trial.rules, trial.request)[-1]
    assert isinstance(move, Roll)
    held = position.players[move.player].dice
    colours = [die.colour for die in held]
    if [isinstance(die, Die) and die.number and die.colour for die in fallen] != colours:
        expected = f"{' '.join(colours)}, each with a number from 1 to {FACES}"
        yield Difference(part=part, expected=expected, got=" ".join(fallen[:30]) or "empty")
    elif fallen == held != move.dice and _odds(held) < (_HARDLY_EVER if trial.wary else _NEVER):
        yield Difference(part=part, expected=NEW_NUMBERS, got=f"{' '.join(fallen)}, as before")


def _odds(dice: Dice) -> float:
    """The chance that a roll of these dice shows exactly these numbers."""
    orders = prod(map(factorial, Counter(die.colour for die in dice).values()))
    return orders / prod(map(factorial, Counter(dice).values())) * (1 / FACES) ** len(dice)


def deal_faults(players: int, got: Data) -> Iterator[Difference]:
    """What is wrong with a draw. A program may give it with the first roll already made."""
    hands = [in_order(player["dice"]) for player in got["players"]]
    if len(hands) != players:
        yield Difference(part="players", expected=str(players), got=str(len(hands)), rule="dice.set")
        return
    for seat, dice in enumerate(hands):
        if len(dice) != drawn(players):
            yield Difference(part=dice_part(seat), expected=str(drawn(players)), got=str(len(dice)), rule="dice.draw")
        elif len({die.number is None for die in dice}) > 1:
            yield Difference(part=dice_part(seat), expected="none rolled", got=" ".join(dice), rule="dice.draw")
    for colour in COLOURS:
        if last := got["board"][colour]:
            yield Difference(part=f"line {colour}", expected="0", got=str(last), rule="dice.draw")
    if got["over"] or got.get("caller") is not None:
        yield Difference(part="round", expected="running", got="over or called", rule="dice.draw")
    held = Counter(die.colour for dice in hands for die in dice)
    for colour in (colour for colour in COLOURS if held[colour] != FACES):
        yield Difference(part=f"dice of colour {colour}", expected=str(FACES), got=str(held[colour]), rule="dice.set")
