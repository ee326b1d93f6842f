"""A worker's job: play some of the trials. Each depends on the plan and its own number alone."""

import json
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.simulation import AnyBot, RandomBot, simulator_of
from ligretto_spec.tools.score_sheet import ScoreSheet

from .plan import Plan
from .round import Round
from .tables import play_by_clock, play_by_lot

LONGEST_MATCH = 1_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """How one round went."""

    moves: int
    stalemates: int
    dead: bool
    cut_off: bool
    caller: int | None
    races: int
    late: int
    misplays: int
    scores: tuple[int, ...]
    record: str
    """The deal and the moves as JSON, if they were asked for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sitting:
    """One round or one match under one rule set."""

    rounds: tuple[Result, ...]
    winners: tuple[int, ...]
    """Of a match that was played to its end."""


Trial: TypeAlias = tuple[Sitting, ...]
"""One sitting for each rule set, from the same deals."""


def play_trials(plan: Plan, numbers: range) -> list[Trial]:
    """These trials of the plan."""
    return [tuple(_sitting(plan, rules, number) for rules in plan.rule_sets) for number in numbers]


def _sitting(plan: Plan, rules: RuleSet, number: int) -> Sitting:
    game = registry.game_of(rules)
    bots = [simulator_of(game).bot() if bot is None else _fresh(bot) for bot in plan.bots]
    rounds, sheet = list[Result](), ScoreSheet(rules)
    winners: tuple[int, ...] = ()
    while not winners and len(rounds) < (LONGEST_MATCH if plan.matches else 1):
        play = Round(plan, rules, bots, f"{plan.seed}/{number}/{len(rounds)}")
        (play_by_clock if plan.paces else play_by_lot)(play)
        rounds.append(_result(play))
        if rounds[-1].cut_off:
            break
        if plan.matches and game.winners:
            winners = sheet.add(rounds[-1].scores)
    return Sitting(rounds=tuple(rounds), winners=winners)


def _fresh(bot: AnyBot) -> RandomBot[Any, Any]:
    """What a bot learns in one trial must not reach another, or the result would depend on who plays which."""
    try:
        return cast(RandomBot[Any, Any], deepcopy(bot))
    except TypeError as error:
        name = type(bot).__name__
        raise InvalidInput(f"bots: {name} cannot be copied: {quoted(str(error))}. Give it a __deepcopy__.") from None


def _result(play: Round) -> Result:
    return Result(
        moves=len(play.moves),
        stalemates=play.stalemates,
        dead=play.dead,
        cut_off=not play.position.over,
        caller=play.table.caller(play.position),
        races=play.races,
        late=play.late,
        misplays=play.misplays,
        scores=tuple(play.table.scores(play.rules, play.position)),
        record=_record(play) if play.plan.recorded else "",
    )


def _record(play: Round) -> str:
    wire = play.game.wire
    data = {"position": wire.write_position(play.dealt), "moves": [wire.write_move(move) for move in play.moves]}
    return json.dumps(data, separators=(",", ":"))
