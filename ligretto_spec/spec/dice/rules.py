"""A rule set of Ligretto Dice: one policy for each option."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ligretto_spec.spec.core.arguments import check_own
from ligretto_spec.spec.core.rule_set import RuleSet, served
from ligretto_spec.spec.core.win import Rounds, Win

from .policies import AnyTime, Ending, OnCall, OnEmpty, Rolling, RoundsEach, WhenStuck
from .position import Position


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    """The rules of one table. `Rules()` is the preset `ligretto-dice`."""

    game: ClassVar[str] = "dice"
    roll: Rolling = field(default=AnyTime(), metadata={"others": (WhenStuck,)})
    ending: Ending = field(default=OnEmpty(), metadata={"others": (OnCall,)})
    win: Win = field(default=RoundsEach(), metadata={"others": (Rounds,)})


def seats(rules: Rules) -> Sequence[int]:
    """The sizes that a table can have. Rules: dice.set."""
    check_rules(rules)
    return served(rules, range(2, 5))


def check_rules(rules: Rules) -> None:
    """Refuse another game's rules."""
    check_own(rules, Rules, "rules of Ligretto Dice", "ligretto_spec.dice.load_rules")


def check_table(rules: Rules, position: Position) -> None:
    """Refuse another game's rules or position."""
    check_rules(rules)
    check_own(position, Position, "a position of Ligretto Dice", "ligretto_spec.dice.read_position")
