"""The option `win`: who has won a match. Every game with scores shares it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import ClassVar, Literal

from .arguments import check_players, is_whole
from .errors import InvalidInput, counted, quoted
from .policy import POSITIVE, Policy


@dataclass(frozen=True, kw_only=True)
class Win(Policy, ABC):
    """When a match is over, and who has won it."""

    kind: str
    ties: Literal["share", "play-on"] = "share"
    """Whether equal leaders all win, or rounds are added until one leads alone."""
    has_goal: ClassVar[bool] = True
    """Whether a match can be won at all."""

    @abstractmethod
    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """The winning seats in order, given one score a seat for each of one or more rounds; none while it goes on."""

    def leaders(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """The seats with the highest total, or none where a tie must be played on. Rules: match.win."""
        sums = totals(rounds)
        highest = max(sums)
        seats = tuple(seat for seat, total in enumerate(sums) if total == highest)
        return () if len(seats) > 1 and self.ties == "play-on" else seats


@dataclass(frozen=True, kw_only=True)
class Points(Win):
    """The highest total wins, once it is at least `points`."""

    kind: Literal["points"] = "points"
    points: int = field(default=99, metadata=POSITIVE)
    """The total that ends the match."""

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """Rules: match.win."""
        return self.leaders(rounds) if max(totals(rounds)) >= self.points else ()


@dataclass(frozen=True, kw_only=True)
class Rounds(Win):
    """The highest total wins, after at least `rounds` rounds."""

    kind: Literal["rounds"] = "rounds"
    rounds: int = field(default=5, metadata=POSITIVE)
    """How many rounds are played."""

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """Rules: match.win."""
        return self.leaders(rounds) if len(rounds) >= self.rounds else ()


@dataclass(frozen=True, kw_only=True)
class OpenEnded(Win):
    """Nobody wins: the table stops when it likes."""

    kind: Literal["open"] = "open"
    has_goal: ClassVar[bool] = False

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """Rules: match.win."""
        return ()


@singledispatch
def totals(rounds: Sequence[Sequence[int]]) -> list[int]:
    """Each seat's scores added up, including negative ones. A sequence that keeps running totals can register."""
    return [sum(scores) for scores in zip(*rounds, strict=True)]


def match_winners(win: Win, seats: Sequence[int], rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """Ask a policy who has won, once the rounds are known to be a score sheet of this table."""
    _check_sheet(rounds)
    if not rounds:
        return ()
    check_players(len(rounds[0]), seats)
    return tuple(win.winners(rounds))


def check_rounds(rounds: Sequence[Sequence[int]], players: int) -> None:
    """Refuse rounds that are not a score sheet of a table of this size."""
    _check_sheet(rounds)
    if rounds and len(rounds[0]) != players:
        raise InvalidInput(
            f"rounds[0] has {counted(len(rounds[0]), 'score')}, but there are {players} players. "
            "Give one score for each seat in every round."
        )


def _check_sheet(rounds: object) -> None:
    if not isinstance(rounds, Sequence) or isinstance(rounds, str):
        raise InvalidInput(f"rounds: expected a list with each round's scores, not {quoted(rounds)}.")
    for index, scores in enumerate(rounds):
        if not isinstance(scores, Sequence) or not all(map(is_whole, scores)):
            raise InvalidInput(f"rounds[{index}]: expected a list of whole numbers, not {quoted(scores)}.")
        if len(scores) != len(rounds[0]):
            raise InvalidInput(
                f"rounds[{index}] has {counted(len(scores), 'score')}, but rounds[0] has {len(rounds[0])}. "
                "Give one score for each seat in every round."
            )
