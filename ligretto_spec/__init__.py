"""The rules of Ligretto as a specification that runs.

>>> import ligretto_spec as ls
>>> rules = ls.load_rules("ligretto")
>>> position = ls.deal(rules, players=4, seed=7)
>>> ls.judge(rules, position, ls.Call(player=0)).code
'stack-not-empty'
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from .protocol import registry, values
from .protocol.api import ask, presets, to_json
from .protocol.data import Json
from .protocol.rule_sets import RulesSource
from .spec.core.cards import Card, Owned
from .spec.core.errors import InvalidInput
from .spec.core.policy import Policy
from .spec.core.rule_set import RuleSet
from .spec.core.rulings import Ruling as AnyRuling
from .spec.core.win import OpenEnded, Points, Rounds, Win
from .spec.ligretto.deal import deal
from .spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from .spec.ligretto.policies.building import BuildDown, Building, NoBuilding
from .spec.ligretto.policies.collision import BothBack, BottomCard, Collision, FirstToReach
from .spec.ligretto.policies.deck import Deck, Layout
from .spec.ligretto.policies.hand import Flipping, Recycling, Shuffle, TurnOver
from .spec.ligretto.policies.handicap import FixedHandicap, Handicap, NoHandicap, ProgressiveHandicap
from .spec.ligretto.policies.misplay import Fine, Misplay, TakeBack, UnderStack
from .spec.ligretto.policies.scoring import Count, Scoring
from .spec.ligretto.policies.stack import (
    AnyFromStack,
    AtOnce,
    ByMove,
    Ending,
    NeverFromStack,
    NoOnesFromStack,
    OnCall,
    OnEmpty,
    Refilling,
    StackPlay,
)
from .spec.ligretto.policies.stalemate import EndRound, FlipSingles, Reshuffle, RotateHand, RotateStack, Stalemate
from .spec.ligretto.position import Player, Position
from .spec.ligretto.referee import apply, judge, legal_moves, shuffled
from .spec.ligretto.rules import Rules
from .spec.ligretto.rulings import IllegalMove, Ruling
from .spec.ligretto.scoring import scores, winners
from .spec.ligretto.stalemate import is_stuck
from .support import display as _display  # noqa: F401 (it registers the drawings of a position)
from .support.field_docs import document_fields
from .support.ligretto.game import GAME
from .support.ligretto.match import Match
from .support.ligretto.races import group_races
from .support.ligretto.sight import Sight, view
from .support.ligretto.simulation import Bot
from .support.simulation import AnyBot

if TYPE_CHECKING:
    from .conformance.check import Failure, Report, check
    from .conformance.deviations import HouseRule
    from .conformance.diff import Diff, Disagreement, diff
    from .conformance.identify import Identity, identify
    from .conformance.logs import check_log, identify_log
    from .tools.compare import AnswerGroup, Comparison, compare
    from .tools.explore import Counterexample, Exploration, explore
    from .tools.replay import Replay, replay
    from .tools.simulate import Estimates, Figures, Simulation, simulate

__version__ = "0.2.0"

__all__ = [
    "AnswerGroup",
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
    "Comparison",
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
    "FixedHandicap",
    "Flip",
    "FlipSingles",
    "Flipping",
    "Handicap",
    "HouseRule",
    "Identity",
    "IllegalMove",
    "InvalidInput",
    "Json",
    "Layout",
    "Match",
    "Misplay",
    "Move",
    "NeverFromStack",
    "NoBuilding",
    "NoHandicap",
    "NoOnesFromStack",
    "OnCall",
    "OnEmpty",
    "OpenEnded",
    "Owned",
    "Play",
    "Player",
    "Points",
    "Policy",
    "Position",
    "ProgressiveHandicap",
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
    "check_log",
    "compare",
    "deal",
    "diff",
    "explore",
    "group_races",
    "identify",
    "identify_log",
    "is_stuck",
    "judge",
    "legal_moves",
    "load_rules",
    "presets",
    "read_move",
    "read_position",
    "read_sketch",
    "replay",
    "scores",
    "shuffled",
    "simulate",
    "to_json",
    "view",
    "winners",
]

_TOOLS: dict[str, str] = {
    "Diff": "conformance.diff",
    "Disagreement": "conformance.diff",
    "Failure": "conformance.check",
    "HouseRule": "conformance.deviations",
    "Identity": "conformance.identify",
    "Report": "conformance.check",
    "check": "conformance.check",
    "diff": "conformance.diff",
    "identify": "conformance.identify",
    "check_log": "conformance.logs",
    "identify_log": "conformance.logs",
    "AnswerGroup": "tools.compare",
    "Comparison": "tools.compare",
    "compare": "tools.compare",
    "Counterexample": "tools.explore",
    "Exploration": "tools.explore",
    "explore": "tools.explore",
    "Replay": "tools.replay",
    "replay": "tools.replay",
    "Estimates": "tools.simulate",
    "Figures": "tools.simulate",
    "Simulation": "tools.simulate",
    "simulate": "tools.simulate",
}


def load_rules(source: RulesSource | RuleSet = "ligretto", *, kinds: Iterable[type[Policy]] = ()) -> Rules:
    """A rule set from a preset's name, the path of a TOML or JSON file, a mapping or a `RuleSet`.

    `kinds` are classes of your own that it may name. Bad input raises `InvalidInput`.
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

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load a tool when it is first used."""
        if name not in _TOOLS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_TOOLS[name]}")
        document_fields(map(vars(module).get, _TOOLS))
        return getattr(module, name)

    def __dir__() -> list[str]:
        """List the tools too, for `help` and tab completion."""
        return [*globals(), *_TOOLS]
