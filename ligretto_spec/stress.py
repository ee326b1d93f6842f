"""The rules of Stress, under the same names as the package gives Ligretto's.

>>> from ligretto_spec import stress
>>> rules = stress.load_rules("stress")
>>> position = stress.read_sketch(rules, {"centre": [["S8"], ["DQ"]]})
>>> stress.judge(rules, position, stress.Call(player=0)).code
'tops-differ'
"""

from collections.abc import Iterable, Mapping

from .protocol import registry, values
from .protocol.api import to_json
from .protocol.rule_sets import RulesSource
from .spec.core.cards import Card
from .spec.core.errors import InvalidInput
from .spec.core.policy import Policy
from .spec.core.rule_set import RuleSet
from .spec.core.win import Win
from .spec.stress.deal import deal
from .spec.stress.moves import Call, Merge, Move, Play, Remedy
from .spec.stress.policies import (
    Adjacent,
    AdjacentOrEqual,
    AtOnce,
    BothPiles,
    ByMove,
    Fitting,
    Lone,
    Never,
    OwnPile,
    Pairing,
    Pickup,
    Points,
    Rounds,
    Shuffle,
    Under,
)
from .spec.stress.position import Player, Position
from .spec.stress.referee import apply, judge, legal_moves, shuffled
from .spec.stress.rules import Rules
from .spec.stress.rulings import IllegalMove, Ruling
from .spec.stress.scoring import scores, winners
from .spec.stress.stalemate import is_stuck
from .support.field_docs import document_fields
from .support.stress.game import GAME
from .support.stress.match import Match
from .support.stress.sight import Sight, view
from .support.stress.simulation import Bot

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
    "Match",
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
    "view",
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


document_fields(map(globals().get, __all__))
