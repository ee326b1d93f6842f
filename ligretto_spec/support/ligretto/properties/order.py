"""When the order of moves does not matter, and what a race has to do with order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto.centre import pile_with
from ligretto_spec.spec.ligretto.moves import Flip, Move, Play, Race, Recycle, Remedy
from ligretto_spec.spec.ligretto.policies.collision import BothBack, FirstToReach
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.properties import Violation, raised

from .invariants import invalidity, of_ruling, with_an_order
from .memory import Memory, Offer


def independent(rules: Rules, position: Position, first: Move, second: Move) -> bool:
    """Whether two moves, legal or not, meet the conditions of the theorem `commutation`."""
    if isinstance(first, Race | Remedy) or isinstance(second, Race | Remedy) or first.player == second.player:
        return False
    plays = [move for move in (first, second) if isinstance(move, Play)]
    named = [play.onto for play in plays if play.onto]
    piles = [pile_with(position.centre, card) for card in named]
    if None in piles or len(set(piles)) < len(piles):
        return False
    if rules.collision.reroute and not {pile[-1] for pile in position.centre}.issuperset(named):
        return False
    flips = any(isinstance(move, Flip | Recycle if rules.recycle.and_flip else Flip) for move in (first, second))
    if plays and flips and (position.singles or rules.flip.when == "stuck"):
        return False
    return not any(judge(rules, position, move).position.over for move in (first, second))


def commute(rules: Rules, position: Position, first: Move, second: Move) -> bool:
    """Whether both orders give each move the same ruling, and end alike but for the order of the centre."""
    one_way, codes = _in_turn(rules, position, (first, second))
    other_way, others = _in_turn(rules, position, (second, first))
    return codes == others[::-1] and _tidied(one_way) == _tidied(other_way)


def _in_turn(rules: Rules, position: Position, moves: Iterable[Move]) -> tuple[Position, list[str | None]]:
    codes = []
    for move in moves:
        ruling = judge(rules, position, move)
        position = ruling.position
        codes.append(ruling.code)
    return position, codes


def _tidied(position: Position) -> Position:
    return replace(position, centre=tuple(sorted(position.centre)))


def race_is_an_order(memory: Memory, before: Position, race: Race, ruling: Ruling[Position]) -> Iterator[Violation]:
    """A legal race is its plays one by one, in order of landing or of time, less those that `both-back` returns."""
    rules = memory.rules
    if ruling.plays is None or "collision" in memory.own_kinds:
        return
    turns = list(zip(race.plays, ruling.plays, strict=True))
    if isinstance(rules.collision, FirstToReach) and all(play.at is not None for play in race.plays):
        turns.sort(key=lambda turn: turn[0].at or 0)
    if isinstance(rules.collision, BothBack):
        strict = rules.replace(collision=BothBack(reroute=False))
        piles = {
            play: pile_with(before.centre, play.onto)
            for play in race.plays
            if play.onto and judge(strict, before, play).legal
        }
        turns = [turn for turn in turns if turn[0] not in piles or [*piles.values()].count(piles[turn[0]]) == 1]
    if _in_turn(rules, before, [play for play, _ in turns]) != (ruling.position, [each.code for _, each in turns]):
        yield Violation(name="race-is-an-order", detail="the race differs from its plays, made one after another")


def of_table(memory: Memory, position: Position, offers: Sequence[Offer]) -> Iterator[Violation]:
    """Both theorems for the legal moves of neighbouring seats, once for each pair of acts."""
    for this, that in pairwise([*offers, offers[0]] if len(offers) > 2 else offers):
        for name, first in this.acts.items():
            done = memory.paired.get(name) or memory.paired.keep(name, set())
            if not done.issuperset(that.acts):
                for second in [move for other, move in that.acts.items() if other not in done]:
                    yield from _of_pair(memory, position, *(with_an_order(position, each) for each in (first, second)))
                done.update(that.acts)


def _of_pair(memory: Memory, position: Position, first: Move, second: Move) -> Iterator[Violation]:
    rules = memory.rules
    if (
        memory.plain_moves
        and independent(rules, position, first, second)
        and not commute(rules, position, first, second)
    ):
        yield Violation(name="commutation", detail="the order of the last two moves matters", moves=(first, second))
    if isinstance(first, Play) and isinstance(second, Play):
        race = Race(plays=(replace(first, at=2), replace(second, at=1)))
        try:
            ruling = judge(rules, position, race)
            found = invalidity(memory, ruling.position) or of_ruling(memory, position, race, ruling)
            found += race_is_an_order(memory, position, race, ruling)
        except Exception as error:  # A policy is the user's own code, and may raise anything.
            found = [raised(error)]
        yield from (replace(each, moves=(race,)) for each in found)
