"""The option `flip`: how cards go from the hand to the discard."""

from dataclasses import dataclass, field
from typing import Literal

from ligretto_spec.core.cards import Cards
from ligretto_spec.core.policy import POSITIVE, Policy


@dataclass(frozen=True, kw_only=True)
class Flipping(Policy):
    """How many cards a flip turns, when it may, and which of them shows."""

    count: int = field(default=3, metadata=POSITIVE)
    when: Literal["any-time", "stuck"] = "any-time"
    """`stuck`: only while the player has no legal play to the centre."""
    short: Literal["turn-rest", "top-up"] = "turn-rest"
    """`top-up`: a short hand first gets the discard beneath it."""
    shows: Literal["third", "first"] = "third"
    """`third`: the packet is turned over. `first`: it keeps its order."""

    def waits(self) -> bool:
        """Whether a player who can play must do that first. Rules: hand.flip."""
        return self.when == "stuck"

    def turn(self, hand: Cards, discard: Cards, singles: bool) -> tuple[Cards, Cards]:
        """The hand and the discard after one flip of a hand that is not empty. Rules: hand.flip, hand.short."""
        count = 1 if singles else self.count
        if len(hand) < count and self.short == "top-up":
            hand, discard = discard[::-1] + hand, ()
        packet = hand[: -count - 1 : -1] if self.shows == "third" else hand[-count:]
        return hand[:-count], discard + packet
