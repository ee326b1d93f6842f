"""What is to be played, checked once and then sent to each worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.spec.core.arguments import check_players, is_whole
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.win import Win
from ligretto_spec.support.simulation import AnyBot, simulator_of

PLAYERS = 4
ROUNDS = 1_000
MOVE_LIMIT = 10_000
REACTION = 600
MOST_JOBS = 256


@dataclass(frozen=True, kw_only=True)
class Pace:
    """How one seat plays at the timed table."""

    reaction: float
    errors: float


@dataclass(frozen=True, kw_only=True)
class SimulationPlan:
    """The trials to play. A trial is one round or one match, played under each of the rule sets."""

    rule_sets: tuple[RuleSet, ...]
    players: int
    trials: int
    matches: bool
    seed: int
    limit: int
    bots: tuple[AnyBot | None, ...]
    """One for each seat. `None` stands for the game's default."""
    paces: tuple[Pace, ...]
    """One for each seat at the timed table; none at the simple one."""
    jobs: int | None
    recorded: bool = False


def make_plan(
    rule_sets: Sequence[RuleSet],
    *,
    players: int | None,
    rounds: int | None,
    matches: int | None,
    seed: int,
    bots: Sequence[AnyBot | None],
    reaction: float | Sequence[float] | None,
    errors: float | Sequence[float] | None,
    limit: int,
    jobs: int | None,
) -> SimulationPlan:
    """The plan that the arguments of `simulate` stand for, or `InvalidInput`."""
    game = registry.game_of(rule_sets[0])
    players = _players(game, rule_sets, players)
    if matches is not None and rounds is not None:
        raise InvalidInput("ask for rounds or for matches, not both.")
    if matches is not None and not game.winners:
        raise InvalidInput(f"matches: {game.title} is not played in matches. Ask for rounds.")
    if matches is not None and not all(map(_has_goal, rule_sets)):
        raise InvalidInput("matches: nobody wins under these rules. Ask for rounds, or set a goal such as win=rounds.")
    name, trials = ("rounds", ROUNDS if rounds is None else rounds) if matches is None else ("matches", matches)
    return SimulationPlan(
        rule_sets=tuple(rule_sets),
        players=players,
        trials=_whole(name, trials, 1, 10**9),
        matches=matches is not None,
        seed=_whole("seed", seed, -(2**64), 2**64),
        limit=_whole("limit", limit, 1, 1_000_000),
        bots=_bots(game, players, bots),
        paces=_paces(players, reaction, errors),
        jobs=None if jobs is None else _whole("jobs", jobs, 1, MOST_JOBS),
    )


def _has_goal(rules: Any) -> bool:
    win: Win = rules.win
    return win.has_goal


def _players(game: AnyGame, rule_sets: Sequence[RuleSet], players: int | None) -> int:
    for rules in rule_sets:
        if rules.game != game.name:
            other = registry.game_of(rules).title
            raise InvalidInput(f"against: {other} and {game.title} have no deals in common. Name rules of one game.")
    if players is None:
        shared = [size for size in game.seats(rule_sets[0]) if size in game.seats(rule_sets[-1])]
        players = min(shared, key=lambda size: abs(size - PLAYERS), default=PLAYERS)
    with error_context("players"):
        for rules in rule_sets:
            check_players(players, game.seats(rules))
    return int(players)


def _bots(game: AnyGame, players: int, bots: Sequence[AnyBot | None]) -> tuple[AnyBot | None, ...]:
    if not isinstance(bots, Sequence):
        raise InvalidInput("bots: expected a list, with the player of seat 0 first.")
    if len(bots) > players:
        raise InvalidInput(f"bots: there are {len(bots)} for {players} seats. Give fewer, or more players.")
    for seat, bot in enumerate(bots):
        if bot is not None and not isinstance(bot, simulator_of(game).bot):
            given = f"the class {bot.__name__} itself" if isinstance(bot, type) else f"a {type(bot).__name__}"
            raise InvalidInput(f"bots: seat {seat} needs an object of {game.module}.Bot or a subclass, not {given}.")
    return (*bots, *[None] * (players - len(bots)))


def _whole(name: str, value: int, least: int, most: int) -> int:
    if not is_whole(value) or not least <= value <= most:
        raise InvalidInput(f"{name}: expected a whole number from {least:,} to {most:,}, not {quoted(value)}.")
    return int(value)


def _paces(
    players: int, reaction: float | Sequence[float] | None, errors: float | Sequence[float] | None
) -> tuple[Pace, ...]:
    """Each seat's pace, if either a reaction time or an error rate asks for the timed table."""
    if reaction is None and errors is None:
        return ()
    with error_context("reaction"):
        times = _by_seat(players, REACTION if reaction is None else reaction, 1, 60_000, "milliseconds")
    with error_context("errors"):
        rates = _by_seat(players, 0 if errors is None else errors, 0, 1, "a share")
    return tuple(Pace(reaction=time, errors=rate) for time, rate in zip(times, rates, strict=True))


def _by_seat(players: int, given: float | Sequence[float], least: int, most: int, unit: str) -> list[float]:
    values = list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    if len(values) not in (1, players):
        raise InvalidInput(f"give one number, or one for each of the {players} seats, not {len(values)}.")
    numbers = []
    for value in values:
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            raise InvalidInput(f"expected {unit} from {least} to {most:,}, not {quoted(value)}.")
        numbers.append(float(value))
    return numbers * (players // len(numbers))
