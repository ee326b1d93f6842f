"""The part of Ligretto Dice in `check`, `identify`, `diff` and `vectors`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import factorial, prod
from typing import TypeAlias

from ligretto_spec.spec.core.cards import COLOURS
from ligretto_spec.spec.dice.board import fitting
from ligretto_spec.spec.dice.deal import drawn
from ligretto_spec.spec.dice.die import FACES, Die
from ligretto_spec.spec.dice.moves import Move, Play, Roll
from ligretto_spec.spec.dice.position import Position
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.conformance import COULD_BE, Conformance, Dealing, Limits, Premise
from ligretto_spec.support.contents import PLAYERS, Contents, Difference
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Question, Step, playing

from .generate import SCENARIOS

DiceStep: TypeAlias = Step[Rules, Position, Move]
_BOARD = Place("board")


def _is_possible(rules: Rules, position: Position) -> bool:
    for seat, player in enumerate(position.players):
        if not player.dice and seat != position.caller and not rules.ending.needs_call():
            return False
        if player.dice and player.dice[0].number is None and len(player.dice) != drawn(len(position.players)):
            return False
    return True


def _deal_faults(rules: Rules, deal: Question, got: Contents) -> Iterator[Difference]:
    """A program may give its draw with the first roll already made."""
    yield Difference(PLAYERS, deal.players, got[PLAYERS], "dice.set")
    hands: dict[Place, tuple[Die, ...]] = {place: dice for place, dice in got.items() if place.name == "dice"}
    for place, dice in hands.items():
        yield Difference(place, drawn(deal.players), len(dice), "dice.draw")
        if len({die.number is None for die in dice}) > 1:
            yield Difference(place, "none rolled", dice, "dice.draw")
    yield Difference(_BOARD, dict.fromkeys(COLOURS, 0), got[_BOARD], "dice.draw")
    yield Difference(Place("over"), False, got[Place("over")] or Place("caller") in got, "dice.draw")
    held = Counter(die.colour for dice in hands.values() for die in dice)
    yield from (Difference(Place(f"dice of colour {each}"), FACES, held[each], "dice.set") for each in COLOURS)


def _premises(step: DiceStep) -> Iterator[Premise]:
    if step.ruling.legal and isinstance(step.move, Play):
        yield Premise("dice.end", COULD_BE)
    if step.ruling.legal and isinstance(step.move, Roll):
        holders = [seat for seat in range(len(step.before.players)) if fitting(step.before, seat)]
        yield Premise("dice.no-turns", "a die fits" if holders else "no die fits")


def _was_made(step: DiceStep, got: Contents) -> bool | None:
    """A die that is laid on the line's last one leaves its player's hand, and the board as it was."""
    if not isinstance(move := step.move, Play):
        return None
    has_left = len(got[Place("dice", move.player)]) < len(step.before.players[move.player].dice)
    return got[_BOARD] != step.before.board or (has_left and move.die.number == step.before.board[move.die.colour])


def _components(step: DiceStep) -> Iterator[Question]:
    """Whether a player may roll can rest on whether each of their dice fits."""
    if isinstance(step.move, Roll) and not step.before.over:
        for die in dict.fromkeys(step.before.players[step.move.player].dice):
            if step.ruling.code == "must-play" or not fitting(step.before, step.move.player):
                yield playing(step.before, Play(player=step.move.player, die=die))


def _skip_reason(step: DiceStep, limits: Limits, is_last: bool) -> str | None:
    if isinstance(step.move, Play) and step.move.die.number is None:
        return "a program need not be able to name a die that has no number"
    return None


def _implied_moves(step: DiceStep, got: Contents) -> Iterator[Move]:
    yield Roll(player=step.move.player, dice=got[Place("dice", step.move.player)])


def _odds(step: DiceStep) -> float:
    """The chance that a roll leaves every die as it was, if this one did."""
    dice = step.before.players[step.move.player].dice
    if step.ruling.position.players[step.move.player].dice != dice:
        return 1.0
    orders = prod(map(factorial, Counter(die.colour for die in dice).values()))
    return orders / prod(map(factorial, Counter(dice).values())) * (1 / FACES) ** len(dice)


def _can_score(rules: Rules, scores: Sequence[int]) -> bool:
    """The caller gains what the others lose, and each of those holds a die."""
    return sum(scores) == 0 and all(-drawn(len(scores)) <= score < 0 for score in sorted(scores)[:-1])


CONFORMANCE = Conformance[Rules, Position, Move](
    scenarios=SCENARIOS,
    is_possible=lambda rules: partial(_is_possible, rules),
    deal_faults=_deal_faults,
    dealing=Dealing(rule="dice.draw", as_drawn=lambda name: Die(name).colour),
    op_rules={
        "fits": ("dice.ascending",),
        "deal": ("dice.draw", "dice.set"),
        "legal": ("dice.no-turns",),
        "stuck": ("dice.roll-all",),
        "score": ("dice.score",),
        "winners": ("dice.match",),
    },
    conservation="dice.set",
    frozen="dice.end",
    essential=("dice.ascending", "dice.first-stays"),
    premises=_premises,
    was_made=_was_made,
    components=_components,
    skip_reason=_skip_reason,
    absent_moves=lambda rules: () if rules.ending.needs_call() else ("call",),
    chance_codes=("bad-roll",),
    shuffles=lambda step: isinstance(step.move, Roll),
    implied_moves=_implied_moves,
    shuffle_odds=_odds,
    can_score=_can_score,
)
