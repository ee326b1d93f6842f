"""Makes Hypothesis print rules, positions and moves as their `repr`, so that a failing example can be pasted and run.

Left alone, it lists a dataclass's class variables too, such as `do`, which the constructor does not take, and
it gives each card a line.
"""

from collections.abc import Callable
from typing import Protocol, get_args

from ligretto_spec.spec.core.display import Drawn
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.dice.moves import Move as DiceMove
from ligretto_spec.spec.idiot.moves import Move as IdiotMove
from ligretto_spec.spec.ligretto.moves import Move as LigrettoMove
from ligretto_spec.spec.stress.moves import Move as StressMove


class _Printer(Protocol):
    def text(self, text: str, /) -> None: ...


def _repr_printer(value: object) -> Callable[[_Printer, bool], None]:
    return lambda printer, cycle: printer.text(repr(value))


# A property and not a method, since Hypothesis would also call a method when it prints the class itself.
for kind in get_args(RuleSet | Drawn | LigrettoMove | IdiotMove | DiceMove | StressMove):
    kind._repr_pretty_ = property(_repr_printer)
