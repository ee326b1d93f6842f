"""A worker's job: play some of the trials. Each depends on the plan and its own number alone."""

import json
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.own_kinds import Guard
from ligretto_spec.support.simulation import AnyBot, RandomBot
from ligretto_spec.tools.score_sheet import ScoreSheet

from .plan import SimulationPlan
from .round import Round
from .tables import play_at_random, play_by_clock

LONGEST_MATCH = 1_000


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundResult:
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
class MatchResult:
    """How one match went under one rule set. Where single rounds are simulated, it has just one."""

    rounds: tuple[RoundResult, ...]
    winners: tuple[int, ...]
    """Empty unless a whole match was played to its end."""


TrialResult: TypeAlias = tuple[MatchResult, ...]
"""One result for each rule set, from the same deals."""


def play_trials(plan: SimulationPlan, numbers: range) -> list[TrialResult]:
    """These trials of the plan."""
    return [tuple(_play_match(plan, rules, number) for rules in plan.rule_sets) for number in numbers]


def _play_match(plan: SimulationPlan, rules: RuleSet, number: int) -> MatchResult:
    game = registry.game_of(rules)
    guard = Guard(game, rules)
    bots = [None if bot is None else _fresh(bot) for bot in plan.bots]
    rounds, sheet = list[RoundResult](), ScoreSheet(rules)
    winners: tuple[int, ...] = ()
    while not winners and len(rounds) < (LONGEST_MATCH if plan.matches else 1):
        play = Round(plan, guard, bots, f"{plan.seed}/{number}/{len(rounds)}", sheet)
        (play_by_clock if plan.paces else play_at_random)(play)
        rounds.append(_result(play))
        guard.check_scores(rounds[-1].scores)
        if rounds[-1].cut_off:
            break
        if plan.matches and game.winners:
            winners = sheet.add(rounds[-1].scores)
            guard.check_winners(winners, plan.players)
    return MatchResult(rounds=tuple(rounds), winners=winners)


def _fresh(bot: AnyBot) -> RandomBot[Any, Any]:
    """What a bot learns in one trial must not reach another, or the result would depend on who plays which."""
    try:
        return cast(RandomBot[Any, Any], deepcopy(bot))
    except TypeError as error:
        name = type(bot).__name__
        raise InvalidInput(f"bots: {name} cannot be copied: {quoted(str(error))}. Give it a __deepcopy__.") from None


def _result(play: Round) -> RoundResult:
    return RoundResult(
        moves=len(play.moves),
        stalemates=play.stalemates,
        dead=play.dead,
        cut_off=not play.position.over,
        caller=play.simulator.caller(play.position),
        races=play.races,
        late=play.late,
        misplays=play.misplays,
        scores=tuple(play.simulator.scores(play.rules, play.position)),
        record=_record(play) if play.plan.recorded else "",
    )


def _record(play: Round) -> str:
    wire = play.game.wire
    data = {"position": wire.write_position(play.dealt), "moves": [wire.write_move(move) for move in play.moves]}
    return json.dumps(data, separators=(",", ":"))
