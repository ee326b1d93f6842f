"""Model players play seeded rounds and matches, to show how often a rule matters and who gains."""

from .report import Estimates, Figures, Simulation
from .run import simulate

__all__ = ["Estimates", "Figures", "Simulation", "simulate"]
