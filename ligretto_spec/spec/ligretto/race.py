"""Cards that land together."""

from ligretto_spec.spec.core.cards import Owned
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .moves import Play, Race
from .play import judge_play, play_refusal, present_top
from .position import Position
from .rules import Rules
from .rulings import Ruling, refused


def judge_race(rules: Rules, before: Position, race: Race) -> Ruling:
    """Judge the plays one after another, in the order that the table counts them.

    Rules: collision.one-hand, collision.one-stays, end.frozen.
    """
    if len({play.player for play in race.plays}) < len(race.plays):
        return refused(before, refusals.TWO_HANDS)
    sent_back = rules.collision.sent_back([_lands_alone_on(rules, before, play) for play in race.plays])
    position, rulings = before, {}
    for index in rules.collision.order(race.plays):
        play = race.plays[index]
        if position.over:
            ruling = refused(position, refusals.ROUND_OVER)
        elif index in sent_back:
            ruling = refused(position, refusals.LOST_THE_RACE)
        else:
            ruling = judge_play(rules, position, play, _lateness(before, play))
        position, rulings[index] = ruling.position, ruling
    steps = ("collision.one-stays", *(step for ruling in rulings.values() for step in ruling.steps))
    plays = tuple(rulings[index] for index in range(len(race.plays)))
    return Ruling(legal=True, position=position, steps=tuple(dict.fromkeys(steps)), plays=plays)


def _lands_alone_on(rules: Rules, position: Position, play: Play) -> Owned | None:
    """The top on which the card would land if nobody else played. A 1 has none, so 1s never collide."""
    if play.onto is None or play_refusal(rules, position, play):
        return None
    return present_top(position, play.onto)


def _lateness(before: Position, play: Play) -> Refusal:
    """A card whose place was taken before the race began did not lose the race: it was simply too late."""
    was_covered = any(play.onto in pile[:-1] for pile in before.centre)
    return refusals.TOO_LATE if was_covered else refusals.LOST_THE_RACE
