"""Positions and moves of any game, built from draws that Hypothesis can shrink one by one."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from hypothesis import strategies as st

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.ligretto.moves import Remedy as LigrettoRemedy
from ligretto_spec.spec.stress.moves import Remedy as StressRemedy
from ligretto_spec.support.conformance import conformance_of

from . import _dice, _idiot, _ligretto, _stress
from ._choices import Choose
from ._given import loaded

if TYPE_CHECKING:
    import ligretto_spec as ls
    from ligretto_spec import dice, idiot, stress

_OfItsGame: TypeAlias = Any
"""A position or a move of whichever game the rules are for. No public signature holds it."""

_GAMES: Mapping[str, ModuleType] = {"ligretto": _ligretto, "idiot": _idiot, "dice": _dice, "stress": _stress}
"""Each has the functions `position`, `attempt` and `with_order`."""
_REPAIRS: Mapping[str, Callable[[_OfItsGame, _OfItsGame], object]] = {"ligretto": _ligretto.made_possible}
"""For games in which too few valid positions are possible for a filter alone."""
_REMEDIES: Mapping[str, object] = {"ligretto": LigrettoRemedy(), "stress": StressRemedy()}


@overload
def positions(
    rules: "ls.Rules", *, players: int | None = None, possible: bool = False
) -> "st.SearchStrategy[ls.Position]": ...
@overload
def positions(
    rules: "idiot.Rules", *, players: int | None = None, possible: bool = False
) -> "st.SearchStrategy[idiot.Position]": ...
@overload
def positions(
    rules: "dice.Rules", *, players: int | None = None, possible: bool = False
) -> "st.SearchStrategy[dice.Position]": ...
@overload
def positions(
    rules: "stress.Rules", *, players: int | None = None, possible: bool = False
) -> "st.SearchStrategy[stress.Position]": ...
@overload
def positions(rules: RuleSet, *, players: int | None = None, possible: bool = False) -> st.SearchStrategy[object]: ...
def positions(rules: RuleSet, *, players: int | None = None, possible: bool = False) -> st.SearchStrategy[object]:
    """Valid positions at tables of every size, or of `players`: deals, stalemates, finished rounds and all between.

    They need not be reachable. They shrink towards the fewest players, few cards played, and unshuffled decks.
    With `possible`, none has what these rules cannot bring about, such as a fine where misplays cost nothing.
    """
    rules = loaded(rules)
    seats = registry.game_of(rules).seats(rules)
    if players is not None:
        check_players(players, seats)
    valid = _positions(rules, seats if players is None else range(players, players + 1))
    if not possible:
        return valid
    if rules.game in _REPAIRS:
        valid = valid.map(lambda position: _REPAIRS[rules.game](rules, position))
    return valid.filter(conformance_of(registry.game_of(rules)).is_possible(rules))


@st.composite
def _positions(draw: st.DrawFn, rules: RuleSet, seats: Sequence[int]) -> object:
    choose = Choose(draw)
    # Large tables are slow and seldom show more, so most are of the two smallest sizes.
    players = choose.one(sorted([*seats, *[*seats[:2]] * len(seats)]))
    return _GAMES[rules.game].position(choose, rules, players)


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
    return _any_moves(loaded(rules), position)


@st.composite
def _any_moves(draw: st.DrawFn, rules: RuleSet, position: _OfItsGame) -> object:
    choose = Choose(draw)
    if choose.one(("legal", "attempt", "attempt")) == "legal":
        return _legal_move(choose, rules, position)
    return _GAMES[rules.game].attempt(choose, rules, position)


@st.composite
def legal_moves(draw: st.DrawFn, rules: RuleSet, position: _OfItsGame) -> object:
    """Legal moves, with their shuffles. In a position that has none, any move."""
    return _legal_move(Choose(draw), rules, position)


def _legal_move(choose: Choose, rules: RuleSet, position: _OfItsGame) -> object:
    game, makers = registry.game_of(rules), _GAMES[rules.game]
    listed = (game.legal_moves(rules, position, seat) for seat in choose.order(range(len(position.players))))
    moves: list[_OfItsGame] = list(next(filter(None, listed), ()))
    if game.is_stuck and game.is_stuck(rules, position):
        moves.append(_REMEDIES[game.name])
    if not moves:
        return makers.attempt(choose, rules, position)
    # Choose a kind of move first, or the many plays would crowd out the one call.
    do = choose.one([*dict.fromkeys(move.do for move in moves)])
    return makers.with_order(choose, rules, position, choose.one([move for move in moves if move.do == do]))
