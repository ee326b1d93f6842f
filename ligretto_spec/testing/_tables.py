"""Positions and moves of any game.

Hypothesis draws the size of the table, the way to make the position, and a seed. A shuffle of 32 decks would not fit
in its buffer, so a seeded generator does the rest.
"""

from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from hypothesis import strategies as st

from ligretto_spec import registry
from ligretto_spec.core.errors import InvalidInput
from ligretto_spec.core.game import AnyGame
from ligretto_spec.core.rule_set import RuleSet
from ligretto_spec.core.seats import check_players
from ligretto_spec.oracle import position_of

if TYPE_CHECKING:
    from ligretto_spec.games.ligretto.engine.moves import Move
    from ligretto_spec.games.ligretto.engine.position import Position
    from ligretto_spec.games.ligretto.engine.rules import Rules

OfItsGame: TypeAlias = Any
"""A position or a move of another game. A type checker cannot get from a game's `Rules` to its other classes."""

SEEDS = st.integers(0, 2**32)
_MOVES_LISTED = 200
_STEPS = st.sampled_from([0, 0, 0, 1, 2, 5, 20, 80, 300])


@overload
def positions(rules: "Rules", *, players: int | None = None) -> "st.SearchStrategy[Position]": ...
@overload
def positions(rules: RuleSet, *, players: int | None = None) -> st.SearchStrategy[OfItsGame]: ...
def positions(rules: RuleSet, *, players: int | None = None) -> st.SearchStrategy[OfItsGame]:
    """Valid positions at tables of every size, or of `players`: deals, random play, and corners such as stalemates.

    They need not be reachable, and they shrink towards a fresh deal for the fewest players.
    """
    game = registry.game_of(rules)
    seats = game.seats(rules)
    if players is not None:
        check_players(players, seats)
    sizes = st.sampled_from([*seats[:3]] * len(seats) + [*seats]) if players is None else st.just(players)
    ways = st.sampled_from(["deal", "scenario", "corner", "corner", "corner"])
    return st.builds(_position, st.just(rules), sizes, ways, _STEPS, SEEDS)


def _position(rules: RuleSet, players: int, way: str, steps: int, seed: int) -> OfItsGame:
    game, chance = registry.game_of(rules), Random(seed)
    position = game.theory.corner(rules, players, chance) if way == "corner" else None
    if position is None and way != "deal":
        position = _from_a_scenario(game, rules, players, chance)
    if position is not None:
        return walk(rules, position, steps * (steps < 3), chance)
    return walk(rules, game.deal(rules, players, seed), steps, chance)


def _from_a_scenario(game: AnyGame, rules: RuleSet, players: int, chance: Random) -> OfItsGame:
    if not find_spec(f"ligretto_spec.games.{game.name}.questions"):
        return None
    with suppress(InvalidInput):
        request = chance.choice(game.questions.scenarios).make(rules, chance, players)
        position = position_of(game, rules, request or {})
        return position if len(position.players) == players else None
    return None


def walk(rules: RuleSet, position: OfItsGame, steps: int, chance: Random) -> OfItsGame:
    """The position after some random moves that lead on."""
    game = registry.game_of(rules)
    for _ in range(steps):
        moves = _legal(game, rules, position, chance) or [*islice(game.theory.moves_from(rules, position), 1)]
        if position.over or not moves:
            break
        position = game.judge(rules, position, game.shuffled(rules, position, chance.choice(moves), chance)).position
    return position


def _legal(game: AnyGame, rules: RuleSet, position: OfItsGame, chance: Random) -> Sequence[OfItsGame]:
    """The legal moves of one seat that has some."""
    seats = chance.sample(range(len(position.players)), len(position.players))
    return next(filter(None, (game.legal_moves(rules, position, seat) for seat in seats)), ())


@overload
def any_moves(rules: "Rules", position: "Position") -> "st.SearchStrategy[Move]": ...
@overload
def any_moves(rules: RuleSet, position: OfItsGame) -> st.SearchStrategy[OfItsGame]: ...
def any_moves(rules: RuleSet, position: OfItsGame) -> st.SearchStrategy[OfItsGame]:
    """Well-formed moves by anyone: legal ones with their shuffles, likely mistakes, wild ones and races."""
    ways = st.sampled_from(["legal", "onward", "attempt", "blunder"])
    return st.builds(some_move, st.just(rules), st.just(position), ways, SEEDS)


def some_move(rules: RuleSet, position: OfItsGame, way: str, seed: int) -> OfItsGame:
    game, chance = registry.game_of(rules), Random(seed)
    if way == "blunder" and (moves := [*game.theory.blunders(rules, position, chance)]):
        return chance.choice(moves)
    if way == "legal":
        moves = [*_legal(game, rules, position, chance)]
    else:
        moves = [*islice(game.theory.moves_from(rules, position), _MOVES_LISTED * (way == "onward"))]
    moves = moves or _attempts(game, rules, position) or _attempts(game, rules, _fresh_deal(game, rules, position))
    # A kind of move first, or the many plays would crowd out the one call.
    do = chance.choice([*dict.fromkeys(move.do for move in moves), chance.choice(moves).do])
    move = chance.choice([move for move in moves if move.do == do])
    return move if way == "attempt" and chance.random() < 0.3 else game.shuffled(rules, position, move, chance)


def _attempts(game: AnyGame, rules: RuleSet, position: OfItsGame) -> list[OfItsGame]:
    return [attempt.move for attempt in game.view.attempts(rules, position)]


def _fresh_deal(game: AnyGame, rules: RuleSet, position: OfItsGame) -> OfItsGame:
    """Where a finished round invites no move at all, those of a new one serve."""
    return game.deal(rules, len(position.players), 0)
