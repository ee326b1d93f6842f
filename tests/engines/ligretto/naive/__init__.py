"""A second engine, written from docs/formal/ligretto.md, that shares no code with the package.

It changes a copy of the request's JSON in place, and reads cards and rows only in the form that the package writes.
"""

from .engine import Naive
from .rule_sets import PRESETS, full_rules, read_rules

__all__ = ["PRESETS", "Naive", "full_rules", "read_rules"]
