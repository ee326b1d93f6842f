"""When the order of moves does not matter, and what a race has to do with order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ligretto_spec.spec.core.cards import Owned
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto.centre import pile_with
from ligretto_spec.spec.ligretto.moves import Flip, Move, Play, Race, Recycle, Remedy
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.rules import Rules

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
    if plays and flips and (position.singles or rules.flip.waits()):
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


def race_is_an_order(rules: Rules, before: Position, race: Race, ruling: Ruling[Position]) -> bool:
    """Whether a legal race is its plays one by one, in the order that the table counts them, less those sent back."""
    if ruling.plays is None:
        return True
    sent_back = rules.collision.sent_back([_lands_alone_on(rules, before, play) for play in race.plays])
    turns = [index for index in rules.collision.order(race.plays) if index not in sent_back]
    codes = [ruling.plays[index].code for index in turns]
    return _in_turn(rules, before, [race.plays[index] for index in turns]) == (ruling.position, codes)


def _lands_alone_on(rules: Rules, before: Position, play: Play) -> Owned | None:
    """The top of the pile that the play names, if the card would land there when played alone."""
    index = None if play.onto is None else pile_with(before.centre, play.onto)
    if index is None or judge(rules, before, play).position.centre[index] == before.centre[index]:
        return None
    return before.centre[index][-1]


def new_pairs(memory: Memory, offers: Sequence[Offer]) -> Iterator[tuple[Move, Move]]:
    """Legal moves of neighbouring seats, once for each pair of acts."""
    for this, that in pairwise([*offers, offers[0]] if len(offers) > 2 else offers):
        for name, first in this.acts.items():
            done = memory.paired.get(name) or memory.paired.keep(name, set())
            if not done.issuperset(that.acts):
                yield from [(first, second) for other, second in that.acts.items() if other not in done]
                done.update(that.acts)
