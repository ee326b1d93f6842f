"""A rule set of Idiot: one policy for each option."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ligretto_spec.spec.core.arguments import check_own
from ligretto_spec.spec.core.rule_set import RuleSet, served

from .pack import SEATS
from .policies import (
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
from .position import Position
from .starting import FirstSeat, LowestFaceUp, LowestHand, Starting


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    """The rules of one table. `Rules()` is the preset `idiot`."""

    game: ClassVar[str] = "idiot"
    effects: Effects = field(default=Effects())
    chance: Chancing = field(default=ChanceWhenStuck(), metadata={"others": (NoChance,)})
    pick_up: PickingUp = field(default=PickUpWhenStuck(), metadata={"others": (PickUpAnyTime,)})
    follow_up: FollowUp = field(default=FollowInTurn(), metadata={"others": (FollowRace, NoFollowUp)})
    swap: Swapping = field(default=NoSwap(), metadata={"others": (SwapBeforePlay,)})
    series: Series = field(default=NoSeries(), metadata={"others": (Consecutive, AnyHigher)})
    start: Starting = field(default=LowestHand(), metadata={"others": (LowestFaceUp, FirstSeat)})


def seats(rules: Rules) -> Sequence[int]:
    """The sizes that a table can have. Rules: deck.players."""
    check_rules(rules)
    return served(rules, SEATS)


def check_rules(rules: object) -> None:
    """Refuse anything but a rule set of Idiot."""
    check_own(rules, Rules, "rules of Idiot", "ligretto_spec.idiot.load_rules")


def check_table(rules: Rules, position: Position) -> None:
    """Refuse another game's rules or position."""
    check_rules(rules)
    check_own(position, Position, "a position of Idiot", "ligretto_spec.idiot.read_position")
