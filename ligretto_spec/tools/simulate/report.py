"""What a simulation found. The attributes are the keys of its JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Generic, Literal, TypeVar, cast

from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.display import as_text
from ligretto_spec.spec.core.rule_set import RuleSet

from .estimates import Interval

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Figures(Generic[T]):
    """One value, or one interval, for each thing that is measured. A tuple holds one for each seat."""

    stalemate: T
    """The share of rounds with at least one stalemate."""
    dead: T
    """The share of rounds that ended because no remedy could help."""
    caller_loses: T
    """The share of all rounds in which there is a caller, strictly below the top score."""
    mean_moves: T
    """Moves in a round, remedies and refused ones included. A race is one."""
    mean_races: T
    """Races in a round."""
    mean_late: T
    """Moves in a round that were legal when chosen, and refused when they arrived."""
    mean_misplays: T
    """Refused moves in a round that were already wrong when chosen."""
    mean_scores: tuple[T, ...]
    """The seat's score in a round."""
    round_wins: tuple[T, ...]
    """The share of rounds that the seat ended with the top score, alone or not. Nobody wins one that is cut off."""
    mean_rounds: T | None = None
    """Rounds to a match."""
    match_wins: tuple[T, ...] | None = None
    """The share of matches that the seat won, alone or not."""


@dataclass(frozen=True, kw_only=True)
class Estimates(Figures[float]):
    """Figures as plain numbers, with their 95% confidence intervals beside them."""

    intervals: Figures[Interval]
    """The low and the high end for each figure."""


@dataclass(frozen=True, kw_only=True)
class Simulation(Estimates):
    """What `simulate` found under one rule set. `str` gives the report."""

    rules: RuleSet
    """The rules that were played."""
    players: int
    """How many played."""
    seed: int
    """The seed of the whole run."""
    table: Literal["simple", "timed"]
    """Whether seats moved in random order, or by their reaction times."""
    rounds: int
    """How many rounds were played."""
    cut_off: int
    """How many rounds were stopped before their end. They count in every figure, scored as the cards lay."""
    scores: Mapping[int, int]
    """How often a seat had each score in a round."""
    matches: int | None = None
    """How many matches were played, if matches were asked for."""
    matches_cut_off: int | None = None
    """How many matches were stopped without a winner: by a round that was cut off, or after 1,000 rounds."""
    match_lengths: Mapping[int, int] | None = None
    """How many matches took each number of rounds."""
    recorded: int | None = None
    """How many rounds the record holds, if one was asked for."""
    against: "Simulation | None" = None
    """The same deals under the other rule set."""
    difference: Estimates | None = None
    """These figures less those of `against`, paired deal by deal."""

    def to_json(self) -> dict[str, Json]:
        """The document that `simulate --json` prints."""
        return cast(dict[str, Json], _plain(self))

    def __str__(self) -> str:
        return as_text(self)


def _plain(value: object) -> Json:
    if isinstance(value, RuleSet):
        return write_rules(value)
    if is_dataclass(value):
        held = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _plain(each) for field, each in held if each is not None or field.default is not None}
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return [*map(_plain, value)] if isinstance(value, tuple) else cast(Json, value)
