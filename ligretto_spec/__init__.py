"""The rules of Ligretto as a specification that runs.

>>> import ligretto_spec as ls
>>> rules = ls.load_rules("ligretto")
>>> position = ls.deal(rules, players=4, seed=7)
>>> ls.judge(rules, position, ls.Call(player=0)).code
'stack-not-empty'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._ligretto import load_rules, read_move, read_position, read_sketch
from .api import ask, to_json
from .core.cards import Card, Owned
from .core.data import Json
from .core.errors import InvalidInput
from .core.policy import Policy
from .core.rule_set import RuleSet
from .core.rulings import Ruling as AnyRuling
from .core.table import AnyBot
from .core.win import Points, Rounds, Win
from .games.ligretto.bot import Bot, Sight
from .games.ligretto.engine.deal import deal
from .games.ligretto.engine.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from .games.ligretto.engine.policies.building import BuildDown, Building, NoBuilding
from .games.ligretto.engine.policies.collision import BothBack, BottomCard, Collision, FirstToReach
from .games.ligretto.engine.policies.deck import Deck
from .games.ligretto.engine.policies.ending import Ending, OnCall, OnEmpty
from .games.ligretto.engine.policies.flip import Flipping
from .games.ligretto.engine.policies.layout import Layout
from .games.ligretto.engine.policies.misplay import Fine, Misplay, TakeBack, UnderStack
from .games.ligretto.engine.policies.recycle import Recycling, Shuffle, TurnOver
from .games.ligretto.engine.policies.refill import AtOnce, ByMove, Refilling
from .games.ligretto.engine.policies.scoring import Count, Scoring
from .games.ligretto.engine.policies.stack_play import AnyFromStack, NeverFromStack, NoOnesFromStack, StackPlay
from .games.ligretto.engine.policies.stalemate import (
    EndRound,
    FlipSingles,
    Reshuffle,
    RotateHand,
    RotateStack,
    Stalemate,
)
from .games.ligretto.engine.position import Player, Position
from .games.ligretto.engine.referee import apply, judge, legal_moves, shuffled
from .games.ligretto.engine.rules import Rules
from .games.ligretto.engine.rulings import IllegalMove, Ruling
from .games.ligretto.engine.scoring import scores, winners
from .games.ligretto.engine.stalemate import is_stuck

if TYPE_CHECKING:
    from .tools.check import Failure, Report, check
    from .tools.diff import Diff, Disagreement, diff
    from .tools.explore import Counterexample, Exploration, explore
    from .tools.identify import Identity, identify
    from .tools.inference.words import HouseRule
    from .tools.replay import Replay, replay
    from .tools.simulate import Estimates, Figures, Simulation, simulate

__all__ = [
    "AnyBot",
    "AnyFromStack",
    "AnyRuling",
    "AtOnce",
    "Bot",
    "BothBack",
    "BottomCard",
    "Build",
    "BuildDown",
    "Building",
    "ByMove",
    "Call",
    "Card",
    "Collision",
    "Count",
    "Counterexample",
    "Deck",
    "Diff",
    "Disagreement",
    "EndRound",
    "Ending",
    "Estimates",
    "Exploration",
    "Failure",
    "Figures",
    "Fine",
    "FirstToReach",
    "Flip",
    "FlipSingles",
    "Flipping",
    "HouseRule",
    "Identity",
    "IllegalMove",
    "InvalidInput",
    "Json",
    "Layout",
    "Misplay",
    "Move",
    "NeverFromStack",
    "NoBuilding",
    "NoOnesFromStack",
    "OnCall",
    "OnEmpty",
    "Owned",
    "Play",
    "Player",
    "Points",
    "Policy",
    "Position",
    "Race",
    "Recycle",
    "Recycling",
    "Refill",
    "Refilling",
    "Remedy",
    "Replay",
    "Report",
    "Reshuffle",
    "RotateHand",
    "RotateStack",
    "Rounds",
    "RuleSet",
    "Rules",
    "Ruling",
    "Scoring",
    "Shuffle",
    "Sight",
    "Simulation",
    "StackPlay",
    "Stalemate",
    "TakeBack",
    "TurnOver",
    "UnderStack",
    "Win",
    "apply",
    "ask",
    "check",
    "deal",
    "diff",
    "explore",
    "identify",
    "is_stuck",
    "judge",
    "legal_moves",
    "load_rules",
    "read_move",
    "read_position",
    "read_sketch",
    "replay",
    "scores",
    "shuffled",
    "simulate",
    "to_json",
    "winners",
]

_TOOLS: dict[str, str] = {
    "Diff": "diff",
    "Disagreement": "diff",
    "Failure": "check",
    "HouseRule": "inference.words",
    "Identity": "identify",
    "Report": "check",
    "check": "check",
    "diff": "diff",
    "identify": "identify",
    "Counterexample": "explore",
    "Exploration": "explore",
    "explore": "explore",
    "Replay": "replay",
    "replay": "replay",
    "Estimates": "simulate",
    "Figures": "simulate",
    "Simulation": "simulate",
    "simulate": "simulate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load a tool when it is first used."""
        if name not in _TOOLS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.tools.{_TOOLS[name]}"), name)
