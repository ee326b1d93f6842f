"""The rules of Idiot, under the same names as the package gives Ligretto's.

>>> from ligretto_spec import idiot
>>> rules = idiot.load_rules("idiot")
>>> position = idiot.read_sketch(rules, {"players": [{"hand": ["S4", "H9", "DK"]}], "pile": ["C8"]})
>>> idiot.judge(rules, position, idiot.Play(player=0, cards=(idiot.Card("S4"),))).code
'too-low'
"""

from collections.abc import Iterable, Mapping

from . import registry
from .api import to_json
from .core.cards import Card
from .core.errors import InvalidInput
from .core.policy import Policy
from .core.rule_set import RuleSet
from .formats import values
from .formats.rule_sets import RulesSource
from .games.idiot.engine.deal import deal
from .games.idiot.engine.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from .games.idiot.engine.policies.chance import ChanceWhenStuck, Chancing, NoChance
from .games.idiot.engine.policies.effects import Effects
from .games.idiot.engine.policies.follow_up import FollowInTurn, FollowRace, FollowUp, NoFollowUp
from .games.idiot.engine.policies.pick_up import PickingUp, PickUpAnyTime, PickUpWhenStuck
from .games.idiot.engine.policies.series import AnyHigher, Consecutive, NoSeries, Series
from .games.idiot.engine.policies.swap import NoSwap, SwapBeforePlay, Swapping
from .games.idiot.engine.position import Player, Position
from .games.idiot.engine.referee import apply, idiot, judge, legal_moves, shuffled, winners
from .games.idiot.engine.rules import Rules
from .games.idiot.engine.rulings import IllegalMove, Ruling
from .games.idiot.game import GAME
from .games.idiot.table import Bot, Sight

__all__ = [
    "AnyHigher",
    "Blind",
    "Bot",
    "Card",
    "Chance",
    "ChanceWhenStuck",
    "Chancing",
    "Consecutive",
    "Effects",
    "Follow",
    "FollowInTurn",
    "FollowRace",
    "FollowUp",
    "IllegalMove",
    "InvalidInput",
    "Move",
    "NoChance",
    "NoFollowUp",
    "NoSeries",
    "NoSwap",
    "Pass",
    "PickUp",
    "PickUpAnyTime",
    "PickUpWhenStuck",
    "PickingUp",
    "Play",
    "Player",
    "Position",
    "Rules",
    "Ruling",
    "Series",
    "Sight",
    "Swap",
    "SwapBeforePlay",
    "Swapping",
    "apply",
    "deal",
    "idiot",
    "judge",
    "legal_moves",
    "load_rules",
    "read_move",
    "read_position",
    "read_sketch",
    "shuffled",
    "to_json",
    "winners",
]


def load_rules(source: RulesSource | RuleSet = "idiot", *, kinds: Iterable[type[Policy]] = ()) -> Rules:
    """A rule set of Idiot from a preset's name, the path of a TOML or JSON file, a mapping or a `RuleSet`.

    `kinds` are classes of your own that it may name. Bad input, or rules of another game, raise `InvalidInput`.
    """
    return registry.rules_for(GAME, source, kinds)


def read_position(rules: Rules, data: Mapping[str, object]) -> Position:
    """A position from its JSON form. An invalid one raises `InvalidInput`, which names the card and the place."""
    return values.read_position(GAME, rules, data)


def read_sketch(rules: Rules, data: Mapping[str, object]) -> Position:
    """A whole position from the few cards that matter."""
    return values.read_sketch(GAME, rules, data, closed=True)


def read_move(rules: Rules, data: Mapping[str, object]) -> Move:
    """A move from its JSON form. A malformed one raises `InvalidInput`."""
    return values.read_move(GAME, rules, data)
