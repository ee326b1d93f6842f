"""The rules of Ligretto Dice, under the same names as the package gives Ligretto's.

>>> from ligretto_spec import dice
>>> rules = dice.load_rules("ligretto-dice")
>>> position = dice.read_sketch(rules, {"players": [{"dice": ["R3", "G1"]}], "board": {"R": 3}})
>>> dice.judge(rules, position, dice.Play(player=0, die=dice.Die("R3"))).code
'space-taken'
"""

from collections.abc import Iterable, Mapping

from .protocol import registry, values
from .protocol.api import to_json
from .protocol.rule_sets import RulesSource
from .spec.core.errors import InvalidInput
from .spec.core.policy import Policy
from .spec.core.rule_set import RuleSet
from .spec.core.win import Rounds, Win
from .spec.dice.deal import deal
from .spec.dice.die import Die
from .spec.dice.moves import Call, Move, Play, Roll
from .spec.dice.policies import AnyTime, Ending, OnCall, OnEmpty, Rolling, RoundsEach, WhenStuck
from .spec.dice.position import Board, Player, Position
from .spec.dice.referee import apply, is_stuck, judge, legal_moves, shuffled
from .spec.dice.rules import Rules
from .spec.dice.rulings import IllegalMove, Ruling
from .spec.dice.scoring import scores, winners
from .support.dice.game import GAME
from .support.dice.match import Match
from .support.dice.sight import Sight, view
from .support.dice.simulation import Bot
from .support.field_docs import document_fields

__all__ = [
    "AnyTime",
    "Board",
    "Bot",
    "Call",
    "Die",
    "Ending",
    "IllegalMove",
    "InvalidInput",
    "Match",
    "Move",
    "OnCall",
    "OnEmpty",
    "Play",
    "Player",
    "Position",
    "Roll",
    "Rolling",
    "Rounds",
    "RoundsEach",
    "Rules",
    "Ruling",
    "Sight",
    "WhenStuck",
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


def load_rules(source: RulesSource | RuleSet = "ligretto-dice", *, kinds: Iterable[type[Policy]] = ()) -> Rules:
    """A rule set of Ligretto Dice from a preset's name, the path of a TOML or JSON file, a mapping or a `RuleSet`.

    `kinds` are classes of your own that it may name. Bad input, or rules of another game, raise `InvalidInput`.
    """
    return registry.rules_for(GAME, source, kinds)


def read_position(rules: Rules, data: Mapping[str, object]) -> Position:
    """A position from its JSON form. An invalid one raises `InvalidInput`, which names the place."""
    return values.read_position(GAME, rules, data)


def read_sketch(rules: Rules, data: Mapping[str, object]) -> Position:
    """A whole position from the few dice that matter."""
    return values.read_sketch(GAME, rules, data, closed=True)


def read_move(rules: Rules, data: Mapping[str, object]) -> Move:
    """A move from its JSON form. A malformed one raises `InvalidInput`."""
    return values.read_move(GAME, rules, data)


document_fields(map(globals().get, __all__))
