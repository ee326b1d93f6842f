"""A rule set of Stress: one policy for each option."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ligretto_spec.spec.core.arguments import check_own
from ligretto_spec.spec.core.rule_set import RuleSet, served
from ligretto_spec.spec.core.win import Win

from .policies import (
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
from .position import Position


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    """The rules of one table. `Rules()` is the preset `stress`."""

    game: ClassVar[str] = "stress"
    fits: Fitting = field(default=Adjacent(), metadata={"others": (AdjacentOrEqual,)})
    pairs: Pairing = field(default=ByMove(), metadata={"others": (AtOnce, Never)})
    pickup: Pickup = field(default=Shuffle(), metadata={"others": (Under,)})
    lone: Lone = field(default=OwnPile(), metadata={"others": (BothPiles,)})
    win: Win = field(default=Rounds(), metadata={"others": (Points,)})


def seats(rules: Rules) -> Sequence[int]:
    """The sizes that a table can have. Rules: stress.deck."""
    check_rules(rules)
    return served(rules, range(2, 3))


def check_rules(rules: Rules) -> None:
    """Refuse another game's rules."""
    check_own(rules, Rules, "rules of Stress", "ligretto_spec.stress.load_rules")


def check_table(rules: Rules, position: Position) -> None:
    """Refuse another game's rules or position."""
    check_rules(rules)
    check_own(position, Position, "a position of Stress", "ligretto_spec.stress.read_position")
