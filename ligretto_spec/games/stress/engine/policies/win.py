"""The option `win`, with the defaults of a game that scores one point a round."""

from dataclasses import dataclass, field

from ligretto_spec.core import win
from ligretto_spec.core.policy import POSITIVE


@dataclass(frozen=True, kw_only=True)
class Rounds(win.Rounds):
    """Whoever has won most rounds wins, after at least `rounds` of them."""

    rounds: int = field(default=1, metadata=POSITIVE)


@dataclass(frozen=True, kw_only=True)
class Points(win.Points):
    """Whoever has won most rounds wins, once that is at least `points`."""

    points: int = field(default=2, metadata=POSITIVE)
