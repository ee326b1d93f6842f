"""The rules of Ligretto Dice, under the same names as the package gives Ligretto's.

>>> from ligretto_spec import dice
>>> rules = dice.load_rules("ligretto-dice")
>>> position = dice.read_sketch(rules, {"players": [{"dice": ["R3", "G1"]}], "board": {"R": 3}})
>>> dice.judge(rules, position, dice.Play(player=0, die=dice.Die("R3"))).code
'space-taken'
"""

from collections.abc import Iterable, Mapping

from . import registry
from .api import to_json
from .core.errors import InvalidInput
from .core.policy import Policy
from .core.rule_set import RuleSet
from .core.win import Rounds, Win
from .formats import values
from .formats.rule_sets import RulesSource
from .games.dice.engine.deal import deal
from .games.dice.engine.die import Die
from .games.dice.engine.moves import Call, Move, Play, Roll
from .games.dice.engine.policies.ending import Ending, OnCall, OnEmpty
from .games.dice.engine.policies.roll import AnyTime, Rolling, WhenStuck
from .games.dice.engine.policies.win import RoundsEach
from .games.dice.engine.position import Board, Player, Position
from .games.dice.engine.referee import apply, is_stuck, judge, legal_moves, shuffled
from .games.dice.engine.rules import Rules
from .games.dice.engine.rulings import IllegalMove, Ruling
from .games.dice.engine.scoring import scores, winners
from .games.dice.game import GAME
from .games.dice.table import Bot, Sight

__all__ = [
    "AnyTime",
    "Board",
    "Bot",
    "Call",
    "Die",
    "Ending",
    "IllegalMove",
    "InvalidInput",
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
