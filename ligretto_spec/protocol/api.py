"""The public functions that serve every game."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Protocol, runtime_checkable

from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling

from . import registry
from .data import Json
from .game import AnyGame
from .oracle import Oracle
from .records import refuse_match
from .rule_sets import RulesSource
from .values import choose
from .writing import save_rules, write_ruling


def ask(
    request: Mapping[str, object], rules: RulesSource | RuleSet | None = None, *, kinds: Iterable[type[Policy]] = ()
) -> dict[str, Json]:
    """Answer a request of the protocol, for any game. Bad requests get the protocol's `error`, not an exception.

    `rules` apply where the request has none, and `kinds` are classes of your own that its `rules` may name.
    Nothing is kept between calls, so `start` and `move` are `unsupported` here. To play on, use `Match`.

    >>> ask({"op": "fits", "card": "G5", "top": "G4"})
    {'fits': True}
    """
    own = tuple(kinds)
    if rules is None and not own:
        return _default_oracle().ask(request)
    return Oracle(registry.default_rules() if rules is None else registry.any_rules(rules, own), own).ask(request)


def presets(game: str | None = None) -> tuple[str, ...]:
    """The names of all presets, or of one game's: `ligretto`, `idiot`, `dice` or `stress`. Its default comes first.

    >>> presets(game="dice")
    ('ligretto-dice',)
    """
    with error_context("game"):
        games = registry.GAMES if game is None else [choose(game, registry.GAMES, "a game", "games")]
    return tuple(rules.name for name in games for rules in registry.presets(registry.game_named(name)))


@cache
def _default_oracle() -> Oracle:
    return Oracle(registry.default_rules())


@runtime_checkable
class _Result(Protocol):
    def to_json(self) -> dict[str, Json]: ...


def to_json(value: object) -> dict[str, Json]:
    """A position, sight, move, ruling or rule set of any game, or a tool's result, as plain dicts and lists."""
    if isinstance(value, RuleSet):
        return save_rules(value)
    if isinstance(value, Ruling):
        return write_ruling(value)
    game = _game_of(value)
    if game and hasattr(value, "do"):
        return game.wire.write_move(value)
    if game and hasattr(value, "over"):
        return game.wire.write_position(value)
    if isinstance(value, _Result) and not isinstance(value, type):
        return value.to_json()
    refuse_match(value)
    raise InvalidInput(f"{quoted(value)} is not a position, a move, a ruling, a rule set or the result of a tool.")


def _game_of(value: object) -> AnyGame | None:
    homes = (name for name in registry.GAMES if type(value).__module__.startswith(f"ligretto_spec.spec.{name}."))
    return next(map(registry.game_named, homes), None)
