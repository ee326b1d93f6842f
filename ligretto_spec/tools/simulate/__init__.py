"""Model players play seeded rounds and matches, to show how often a rule matters and who gains."""

from . import lines  # noqa: F401 (it registers the text of a Simulation)
from .report import Estimates, Figures, Simulation
from .run import simulate

__all__ = ["Estimates", "Figures", "Simulation", "simulate"]
