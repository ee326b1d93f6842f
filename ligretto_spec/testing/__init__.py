"""Hypothesis strategies and the invariants, for any game: test a policy of your own, or feed your own tests."""

try:
    import hypothesis as _  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "ligretto_spec.testing needs Hypothesis. Install it: pip install hypothesis", name="hypothesis"
    ) from error

from . import _printing  # noqa: F401
from ._checks import check_move, check_position
from ._laws import check_policy
from ._lockstep import lockstep
from ._machine import round_machine
from ._rule_sets import rule_sets
from ._same import assert_same
from ._tables import any_moves, positions

__all__ = [
    "any_moves",
    "assert_same",
    "check_move",
    "check_policy",
    "check_position",
    "lockstep",
    "positions",
    "round_machine",
    "rule_sets",
]
