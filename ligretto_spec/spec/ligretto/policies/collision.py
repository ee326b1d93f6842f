"""The option `collision`: what happens to cards that land together."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.spec.core.cards import Owned
from ligretto_spec.spec.core.policy import Policy

from ..moves import Play


@dataclass(frozen=True, kw_only=True)
class Collision(Policy, ABC):
    """Which of the cards in a race counts first."""

    kind: str
    reroute: bool = False
    """Whether a card that comes too late lands on another pile that takes it."""

    @abstractmethod
    def order(self, plays: Sequence[Play]) -> Sequence[int]:
        """The index of each play, in the order in which they are judged."""

    def sent_back(self, tops: Sequence[Owned | None]) -> Collection[int]:
        """The plays that go back unjudged, given the top on which each would land alone, if any."""
        return ()


@dataclass(frozen=True, kw_only=True)
class BottomCard(Collision):
    """The card that lies lowest counts."""

    kind: Literal["bottom-card"] = "bottom-card"

    def order(self, plays: Sequence[Play]) -> Sequence[int]:
        """Rules: collision.one-stays."""
        return range(len(plays))


@dataclass(frozen=True, kw_only=True)
class FirstToReach(Collision):
    """The card that reached the pile first counts. Where a time is missing, the lowest does."""

    kind: Literal["first-to-reach"] = "first-to-reach"

    def order(self, plays: Sequence[Play]) -> Sequence[int]:
        """Rules: collision.one-stays."""
        times = [play.at for play in plays if play.at is not None]
        landing = range(len(plays))
        return sorted(landing, key=times.__getitem__) if len(times) == len(plays) else landing


@dataclass(frozen=True, kw_only=True)
class BothBack(Collision):
    """Cards that meet on one pile all go back."""

    kind: Literal["both-back"] = "both-back"

    def order(self, plays: Sequence[Play]) -> Sequence[int]:
        """Rules: collision.one-stays."""
        return range(len(plays))

    def sent_back(self, tops: Sequence[Owned | None]) -> Collection[int]:
        """Rules: collision.one-stays."""
        return [index for index, top in enumerate(tops) if top is not None and tops.count(top) > 1]
