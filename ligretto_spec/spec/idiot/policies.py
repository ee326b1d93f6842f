"""The options of Idiot, with one class for each kind."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy

from .pack import RANK, RANKS, Rank
from .position import Player, Position

EFFECTS = ("reset", "burn", "lower", "skip", "see_through")


@dataclass(frozen=True, kw_only=True)
class Effects(Policy):
    """The ranks with each effect, and how the effects combine. No rank has two."""

    reset: tuple[Rank, ...] = ("2",)
    """These always fit, and anything fits on them."""
    burn: tuple[Rank, ...] = ("10",)
    """These burn the pile."""
    lower: tuple[Rank, ...] = ("5",)
    """On these, a plain card must be lower."""
    skip: tuple[Rank, ...] = ()
    """Each of these that is laid passes over one player. They fit like plain cards."""
    see_through: tuple[Rank, ...] = ()
    """These always fit, and the next card is judged against the card beneath them."""
    four_through: bool = False
    """Whether four of a rank burn the pile even with see-through cards between them."""
    lower_fits: Literal["always", "in-order"] = "always"
    """Whether a `lower` rank fits on any card, or only where a plain card of its rank would."""
    burn_on_lower: bool = True
    """Whether a `burn` rank fits on a `lower` rank."""

    def __post_init__(self) -> None:
        super().__post_init__()
        seen: dict[Rank, str] = {}
        for effect in EFFECTS:
            for rank in getattr(self, effect):
                if rank in seen:
                    where = f"twice in {effect}" if seen[rank] == effect else f"in both {seen[rank]} and {effect}"
                    raise InvalidInput(f'the rank "{rank}" is {where}. A rank has one effect at most: remove one.')
                seen[rank] = effect
            object.__setattr__(self, effect, tuple(sorted(getattr(self, effect), key=RANKS.index)))

    def of(self, card: Card) -> str | None:
        """A card's effect: `reset`, `burn`, `lower`, `skip`, `see-through`, or `None` for a plain card."""
        rank = RANK[card]
        if rank in self.reset:
            return "reset"
        if rank in self.burn:
            return "burn"
        if rank in self.lower:
            return "lower"
        if rank in self.skip:
            return "skip"
        return "see-through" if rank in self.see_through else None


@dataclass(frozen=True, kw_only=True)
class Chancing(Policy, ABC):
    """Who may try the stock's top card."""

    kind: str

    @abstractmethod
    def allows(self, *, stuck: bool) -> bool:
        """Whether a player may, given whether they are unable to play."""


@dataclass(frozen=True, kw_only=True)
class ChanceWhenStuck(Chancing):
    """A player who cannot play may try the stock's top card."""

    kind: Literal["when-stuck"] = "when-stuck"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.chance, play.must."""
        return stuck


@dataclass(frozen=True, kw_only=True)
class NoChance(Chancing):
    """Nobody may try the stock's top card."""

    kind: Literal["never"] = "never"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.chance."""
        return False


@dataclass(frozen=True, kw_only=True)
class PickingUp(Policy, ABC):
    """Who may take the pile."""

    kind: str
    add_face_up: bool = False
    """Whether a player who is on face-up cards takes one of them with the pile."""
    blind: bool = False
    """Whether a player who is on face-down cards may take the pile instead of turning one."""

    @abstractmethod
    def allows(self, *, stuck: bool) -> bool:
        """Whether a player may, given whether they are unable to play."""

    def choices(self, player: Player) -> Cards:
        """The cards of which one must go with the pile; none, if it is taken alone. Rules: table.face-up."""
        return player.up if self.add_face_up and not player.hand else ()


@dataclass(frozen=True, kw_only=True)
class PickUpWhenStuck(PickingUp):
    """Only a player who cannot play may take the pile."""

    kind: Literal["when-stuck"] = "when-stuck"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.pick-up, play.must."""
        return stuck


@dataclass(frozen=True, kw_only=True)
class PickUpAnyTime(PickingUp):
    """A player may take the pile even if they could play."""

    kind: Literal["any-time"] = "any-time"

    def allows(self, *, stuck: bool) -> bool:
        """Rules: stuck.pick-up."""
        return True


@dataclass(frozen=True, kw_only=True)
class FollowUp(Policy, ABC):
    """Who moves after a face-down card has been laid."""

    kind: str

    @abstractmethod
    def offer(self, position: Position, seat: int) -> Position:
        """The position with its `turn`, `phase` and `chaser` set. The seat has cards left, and nothing burnt."""


@dataclass(frozen=True, kw_only=True)
class FollowInTurn(FollowUp):
    """The next player waits while the seat decides."""

    kind: Literal["in-turn"] = "in-turn"

    def offer(self, position: Position, seat: int) -> Position:
        """Rules: table.follow-up, table.race."""
        return position.with_turn(seat, "follow")


@dataclass(frozen=True, kw_only=True)
class FollowRace(FollowUp):
    """The turn passes, and the seat may follow up until the next player moves."""

    kind: Literal["race"] = "race"

    def offer(self, position: Position, seat: int) -> Position:
        """Rules: table.race."""
        return position.with_turn(position.next_player(seat), chaser=seat)


@dataclass(frozen=True, kw_only=True)
class NoFollowUp(FollowUp):
    """The turn passes."""

    kind: Literal["never"] = "never"

    def offer(self, position: Position, seat: int) -> Position:
        """Rules: table.follow-up."""
        return position.with_turn(position.next_player(seat))


@dataclass(frozen=True, kw_only=True)
class Swapping(Policy, ABC):
    """What comes between the deal and the first play."""

    kind: str

    @abstractmethod
    def opening(self, dealt: Position) -> Position:
        """How a game opens, given a deal in which the seat that `start` picks has the turn."""


@dataclass(frozen=True, kw_only=True)
class NoSwap(Swapping):
    """Face-up cards stay as dealt."""

    kind: Literal["never"] = "never"

    def opening(self, dealt: Position) -> Position:
        """Rules: setup.swap."""
        return dealt


@dataclass(frozen=True, kw_only=True)
class SwapBeforePlay(Swapping):
    """Each seat swaps once, from seat 0 up."""

    kind: Literal["before-play"] = "before-play"

    def opening(self, dealt: Position) -> Position:
        """Rules: setup.swap."""
        return dealt.with_turn(0, "swap")


@dataclass(frozen=True, kw_only=True)
class Series(Policy, ABC):
    """Which cards continue a series."""

    kind: str

    @abstractmethod
    def climbs(self, rise: int) -> bool:
        """Whether a card may follow the top, given how many ranks above it it is, not counting those skipped."""


@dataclass(frozen=True, kw_only=True)
class NoSeries(Series):
    """One play is the whole turn."""

    kind: Literal["never"] = "never"

    def climbs(self, rise: int) -> bool:
        """Rules: series.continue."""
        return False


@dataclass(frozen=True, kw_only=True)
class Consecutive(Series):
    """The same rank, or the next up."""

    kind: Literal["consecutive"] = "consecutive"

    def climbs(self, rise: int) -> bool:
        """Rules: series.continue."""
        return rise in (0, 1)


@dataclass(frozen=True, kw_only=True)
class AnyHigher(Series):
    """The same rank, or any above it."""

    kind: Literal["any-higher"] = "any-higher"

    def climbs(self, rise: int) -> bool:
        """Rules: series.continue."""
        return rise >= 0
