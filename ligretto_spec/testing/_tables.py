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

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.oracle import position_of
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.properties import properties_of
from ligretto_spec.support.view import view_of

if TYPE_CHECKING:
    import ligretto_spec as ls
    from ligretto_spec import dice, idiot, stress

_OfItsGame: TypeAlias = Any
"""A position or a move of whichever game the rules are for. No public signature holds it."""

SEEDS = st.integers(0, 2**32)
_MOVES_LISTED = 200
_STEPS = (0, 0, 1, 2, 5, 20, 80, 300)


@overload
def positions(rules: "ls.Rules", *, players: int | None = None) -> "st.SearchStrategy[ls.Position]": ...
@overload
def positions(rules: "idiot.Rules", *, players: int | None = None) -> "st.SearchStrategy[idiot.Position]": ...
@overload
def positions(rules: "dice.Rules", *, players: int | None = None) -> "st.SearchStrategy[dice.Position]": ...
@overload
def positions(rules: "stress.Rules", *, players: int | None = None) -> "st.SearchStrategy[stress.Position]": ...
@overload
def positions(rules: RuleSet, *, players: int | None = None) -> st.SearchStrategy[object]: ...
def positions(rules: RuleSet, *, players: int | None = None) -> st.SearchStrategy[object]:
    """Valid positions at tables of every size, or of `players`: deals, random play, and corners such as stalemates.

    They need not be reachable, and they shrink towards the fewest players.
    """
    game = registry.game_of(rules)
    seats = game.seats(rules)
    if players is not None:
        check_players(players, seats)
    sizes = st.sampled_from([*seats[:2]] * (len(seats) // 2) + [*seats]) if players is None else st.just(players)
    return st.builds(_position, st.just(rules), sizes, SEEDS)


def _position(rules: RuleSet, players: int, seed: int) -> _OfItsGame:
    game, rng = registry.game_of(rules), Random(f"{seed} {write_rules(rules)}")
    way = rng.choice(("deal", "scenario", "corner", "corner", "corner"))
    position = properties_of(game).corner(rules, players, rng) if way == "corner" else None
    if position is None and way != "deal":
        position = _from_a_scenario(game, rules, players, rng)
    if position is not None:
        return walk(rules, position, rng.choice((0, 0, 0, 1, 2)), rng)
    return walk(rules, game.deal(rules, players, rng.getrandbits(32)), rng.choice(_STEPS), rng)


def _from_a_scenario(game: AnyGame, rules: RuleSet, players: int, rng: Random) -> _OfItsGame:
    with suppress(InvalidInput):
        request = rng.choice(conformance_of(game).scenarios).make(rules, rng, players)
        position = position_of(game, rules, request or {})
        return position if len(position.players) == players else None
    return None


def walk(rules: RuleSet, position: _OfItsGame, steps: int, rng: Random) -> _OfItsGame:
    """The position after some random moves that lead on."""
    game = registry.game_of(rules)
    for _ in range(steps):
        moves = _legal(game, rules, position, rng) or [*islice(properties_of(game).moves_from(rules, position), 1)]
        if position.over or not moves:
            break
        position = game.judge(rules, position, game.shuffled(rules, position, rng.choice(moves), rng)).position
    return position


def _legal(game: AnyGame, rules: RuleSet, position: _OfItsGame, rng: Random) -> Sequence[_OfItsGame]:
    """The legal moves of one seat that has some."""
    seats = rng.sample(range(len(position.players)), len(position.players))
    return next(filter(None, (game.legal_moves(rules, position, seat) for seat in seats)), ())


@overload
def any_moves(rules: "ls.Rules", position: "ls.Position") -> "st.SearchStrategy[ls.Move]": ...
@overload
def any_moves(rules: "idiot.Rules", position: "idiot.Position") -> "st.SearchStrategy[idiot.Move]": ...
@overload
def any_moves(rules: "dice.Rules", position: "dice.Position") -> "st.SearchStrategy[dice.Move]": ...
@overload
def any_moves(rules: "stress.Rules", position: "stress.Position") -> "st.SearchStrategy[stress.Move]": ...
@overload
def any_moves(rules: RuleSet, position: object) -> st.SearchStrategy[object]: ...
def any_moves(rules: RuleSet, position: object) -> st.SearchStrategy[object]:
    """Well-formed moves by anyone: legal ones with their shuffles, likely mistakes, wild ones and races."""
    salt = f"{registry.game_of(rules).wire.write_position(position)}"
    return SEEDS.map(lambda seed: some_move(rules, position, Random(f"{seed} {salt}")))


def some_move(rules: RuleSet, position: _OfItsGame, rng: Random) -> _OfItsGame:
    """What `any_moves` gives for one seed."""
    game, way = registry.game_of(rules), rng.choice(("legal", "onward", "attempt", "blunder", "blunder"))
    if way == "blunder" and (moves := [*properties_of(game).blunders(rules, position, rng)]):
        return rng.choice(moves)
    if way == "legal":
        moves = [*_legal(game, rules, position, rng)]
    else:
        moves = [*islice(properties_of(game).moves_from(rules, position), _MOVES_LISTED * (way == "onward"))]
    moves = moves or _attempts(game, rules, position) or _attempts(game, rules, _fresh_deal(game, rules, position))
    # A kind of move first, or the many plays would crowd out the one call.
    do = rng.choice([*dict.fromkeys(move.do for move in moves), rng.choice(moves).do])
    move = rng.choice([move for move in moves if move.do == do])
    return move if way == "attempt" and rng.random() < 0.3 else game.shuffled(rules, position, move, rng)


def _attempts(game: AnyGame, rules: RuleSet, position: _OfItsGame) -> list[_OfItsGame]:
    return [attempt.move for attempt in view_of(game).attempts(rules, position)]


def _fresh_deal(game: AnyGame, rules: RuleSet, position: _OfItsGame) -> _OfItsGame:
    """Where a finished round invites no move at all, those of a new one serve."""
    return game.deal(rules, len(position.players), 0)
