"""The rules of Stress, under the same names as the package gives Ligretto's.

>>> from ligretto_spec import stress
>>> rules = stress.load_rules("stress")
>>> position = stress.read_sketch(rules, {"centre": [["S8"], ["DQ"]]})
>>> stress.judge(rules, position, stress.Call(player=0)).code
'tops-differ'
"""

from collections.abc import Iterable, Mapping

from . import registry
from .api import to_json
from .core.cards import Card
from .core.errors import InvalidInput
from .core.policy import Policy
from .core.rule_set import RuleSet
from .core.win import Win
from .formats import values
from .formats.rule_sets import RulesSource
from .games.stress.engine.deal import deal
from .games.stress.engine.moves import Call, Merge, Move, Play, Remedy
from .games.stress.engine.policies.fits import Adjacent, AdjacentOrEqual, Fitting
from .games.stress.engine.policies.lone import BothPiles, Lone, OwnPile
from .games.stress.engine.policies.pairs import AtOnce, ByMove, Never, Pairing
from .games.stress.engine.policies.pickup import Pickup, Shuffle, Under
from .games.stress.engine.policies.win import Points, Rounds
from .games.stress.engine.position import Player, Position
from .games.stress.engine.referee import apply, judge, legal_moves, shuffled
from .games.stress.engine.rules import Rules
from .games.stress.engine.rulings import IllegalMove, Ruling
from .games.stress.engine.scoring import scores, winners
from .games.stress.engine.stalemate import is_stuck
from .games.stress.game import GAME
from .games.stress.table import Bot, Sight

__all__ = [
    "Adjacent",
    "AdjacentOrEqual",
    "AtOnce",
    "Bot",
    "BothPiles",
    "ByMove",
    "Call",
    "Card",
    "Fitting",
    "IllegalMove",
    "InvalidInput",
    "Lone",
    "Merge",
    "Move",
    "Never",
    "OwnPile",
    "Pairing",
    "Pickup",
    "Play",
    "Player",
    "Points",
    "Position",
    "Remedy",
    "Rounds",
    "Rules",
    "Ruling",
    "Shuffle",
    "Sight",
    "Under",
    "Win",
    "apply",
    "deal",
    "is_stuck",
    "judge",
    "legal_moves",
    "load_rules",
    "read_move",
    "read_position",
    "read_sketch",
    "scores",
    "shuffled",
    "to_json",
    "winners",
]


def load_rules(source: RulesSource | RuleSet = "stress", *, kinds: Iterable[type[Policy]] = ()) -> Rules:
    """A rule set of Stress from a preset's name, the path of a TOML or JSON file, a mapping or a `RuleSet`.

    `kinds` are classes of your own that it may name. Bad input, or rules of another game, raise `InvalidInput`.
    """
    return registry.rules_for(GAME, source, kinds)


def read_position(rules: Rules, data: Mapping[str, object]) -> Position:
    """A position from its JSON form. An invalid one raises `InvalidInput`, which names the place."""
    return values.read_position(GAME, rules, data)


def read_sketch(rules: Rules, data: Mapping[str, object]) -> Position:
    """A whole position from the few cards that matter."""
    return values.read_sketch(GAME, rules, data, closed=True)


def read_move(rules: Rules, data: Mapping[str, object]) -> Move:
    """A move from its JSON form. A malformed one raises `InvalidInput`."""
    return values.read_move(GAME, rules, data)
