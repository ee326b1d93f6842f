"""The naive engine with one mistake at a time, of the kinds that authors of apps make. None is a house rule."""

from . import building, centre, hand, races, rounds, stalemate
from .registry import BUGS, Bug

__all__ = ["BUGS", "Bug", "building", "centre", "hand", "races", "rounds", "stalemate"]
