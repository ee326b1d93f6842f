"""The rules of Idiot, under the same names as the package gives Ligretto's.

>>> from ligretto_spec import idiot
>>> rules = idiot.load_rules("idiot")
>>> position = idiot.read_sketch(rules, {"players": [{"hand": ["S4", "H9", "DK"]}], "pile": ["C8"]})
>>> idiot.judge(rules, position, idiot.Play(player=0, cards=(idiot.Card("S4"),))).code
'too-low'
"""

from collections.abc import Iterable, Mapping

from .protocol import registry, values
from .protocol.api import to_json
from .protocol.rule_sets import RulesSource
from .spec.core.cards import Card
from .spec.core.errors import InvalidInput
from .spec.core.policy import Policy
from .spec.core.rule_set import RuleSet
from .spec.idiot.deal import deal
from .spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from .spec.idiot.policies import (
    AnyHigher,
    ChanceWhenStuck,
    Chancing,
    Consecutive,
    Effects,
    FollowInTurn,
    FollowRace,
    FollowUp,
    NoChance,
    NoFollowUp,
    NoSeries,
    NoSwap,
    PickingUp,
    PickUpAnyTime,
    PickUpWhenStuck,
    Series,
    SwapBeforePlay,
    Swapping,
)
from .spec.idiot.position import Player, Position
from .spec.idiot.referee import apply, idiot, judge, legal_moves, shuffled, winners
from .spec.idiot.rules import Rules
from .spec.idiot.rulings import IllegalMove, Ruling
from .spec.idiot.starting import FirstSeat, LowestFaceUp, LowestHand, Starting
from .support.field_docs import document_fields
from .support.idiot.game import GAME
from .support.idiot.match import Match
from .support.idiot.sight import Sight, view
from .support.idiot.simulation import Bot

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
    "FirstSeat",
    "Follow",
    "FollowInTurn",
    "FollowRace",
    "FollowUp",
    "IllegalMove",
    "InvalidInput",
    "LowestFaceUp",
    "LowestHand",
    "Match",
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
    "Starting",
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
    "view",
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


document_fields(map(globals().get, __all__))
