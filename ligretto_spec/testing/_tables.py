"""Positions and moves of any game.

Hypothesis draws the size of the table and a seed. A shuffle of 32 decks would not fit in its buffer, so a seeded
generator does the rest. Hypothesis often varies the rules and repeats a seed, so the rules are mixed into the seed.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from hypothesis import strategies as st

from ligretto_spec import registry
from ligretto_spec.core.errors import InvalidInput
from ligretto_spec.core.game import AnyGame
from ligretto_spec.core.rule_set import RuleSet, write_rules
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
_STEPS = (0, 0, 1, 2, 5, 20, 80, 300)


@overload
def positions(rules: "Rules", *, players: int | None = None) -> "st.SearchStrategy[Position]": ...
@overload
def positions(rules: RuleSet, *, players: int | None = None) -> st.SearchStrategy[OfItsGame]: ...
def positions(rules: RuleSet, *, players: int | None = None) -> st.SearchStrategy[OfItsGame]:
    """Valid positions at tables of every size, or of `players`: deals, random play, and corners such as stalemates.

    They need not be reachable, and they shrink towards the fewest players.
    """
    game = registry.game_of(rules)
    seats = game.seats(rules)
    if players is not None:
        check_players(players, seats)
    sizes = st.sampled_from([*seats[:2]] * (len(seats) // 2) + [*seats]) if players is None else st.just(players)
    return st.builds(_position, st.just(rules), sizes, SEEDS)


def _position(rules: RuleSet, players: int, seed: int) -> OfItsGame:
    game, chance = registry.game_of(rules), Random(f"{seed} {write_rules(rules)}")
    way = chance.choice(("deal", "scenario", "corner", "corner", "corner"))
    position = game.theory.corner(rules, players, chance) if way == "corner" else None
    if position is None and way != "deal":
        position = _from_a_scenario(game, rules, players, chance)
    if position is not None:
        return walk(rules, position, chance.choice((0, 0, 0, 1, 2)), chance)
    return walk(rules, game.deal(rules, players, chance.getrandbits(32)), chance.choice(_STEPS), chance)


def _from_a_scenario(game: AnyGame, rules: RuleSet, players: int, chance: Random) -> OfItsGame:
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
    salt = f"{registry.game_of(rules).wire.write_position(position)}"
    return SEEDS.map(lambda seed: some_move(rules, position, Random(f"{seed} {salt}")))


def some_move(rules: RuleSet, position: OfItsGame, chance: Random) -> OfItsGame:
    """What `any_moves` gives for one seed."""
    game, way = registry.game_of(rules), chance.choice(("legal", "onward", "attempt", "blunder", "blunder"))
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
