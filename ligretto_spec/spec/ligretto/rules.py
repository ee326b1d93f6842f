"""A rule set of Ligretto or a relative: one policy for each option."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from ligretto_spec.spec.core.arguments import check_own, check_players
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet, served
from ligretto_spec.spec.core.win import OpenEnded, Points, Rounds, Win

from .policies.building import BuildDown, Building, NoBuilding
from .policies.collision import BothBack, BottomCard, Collision, FirstToReach
from .policies.deck import Deck, Layout, OtherDeck
from .policies.hand import Flipping, Recycling, Shuffle, TurnOver
from .policies.handicap import FixedHandicap, Handicap, NoHandicap, ProgressiveHandicap
from .policies.misplay import Fine, Misplay, TakeBack, UnderStack
from .policies.scoring import Scoring
from .policies.stack import (
    AnyFromStack,
    AtOnce,
    ByMove,
    Ending,
    NeverFromStack,
    NoOnesFromStack,
    OnCall,
    OnEmpty,
    Refilling,
    StackPlay,
)
from .policies.stalemate import EndRound, FlipSingles, Reshuffle, RotateHand, RotateStack, Stalemate
from .position import Position

MOST_SLOTS_FOR_ROW_BUILDS = 6


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    """The rules of one table. `Rules()` is the preset `ligretto`."""

    game: ClassVar[str] = "ligretto"
    deck: Deck = field(default=Deck())
    layout: Layout = field(default=Layout())
    refill: Refilling = field(default=AtOnce(), metadata={"others": (ByMove,)})
    ending: Ending = field(default=OnCall(), metadata={"others": (OnEmpty,)})
    stack_play: StackPlay = field(default=AnyFromStack(), metadata={"others": (NoOnesFromStack, NeverFromStack)})
    misplay: Misplay = field(default=UnderStack(), metadata={"others": (TakeBack, Fine)})
    flip: Flipping = field(default=Flipping())
    recycle: Recycling = field(default=TurnOver(), metadata={"others": (Shuffle,)})
    building: Building = field(default=NoBuilding(), metadata={"others": (BuildDown,)})
    collision: Collision = field(default=BottomCard(), metadata={"others": (FirstToReach, BothBack)})
    stalemate: Stalemate = field(
        default=Reshuffle(), metadata={"others": (EndRound, RotateHand, RotateStack, FlipSingles)}
    )
    scoring: Scoring = field(default=Scoring())
    win: Win = field(default=Points(), metadata={"others": (Rounds, OpenEnded)})
    handicap: Handicap = field(default=NoHandicap(), metadata={"others": (FixedHandicap, ProgressiveHandicap)})

    def __post_init__(self) -> None:
        super().__post_init__()
        stack, slots, cards = self.layout.stack, max(self.layout.row), len(self.deck.cards)
        if stack + slots > cards:
            raise InvalidInput(
                f"layout: a stack of {stack} and a row of {slots} need more than the deck's {cards} cards. "
                "Lower layout.stack or layout.row, or raise deck.ranks."
            )
        if "row" in self.building.draws_on() and slots > MOST_SLOTS_FOR_ROW_BUILDS:
            raise InvalidInput(
                f'building: with "row" among the sources a row has at most {MOST_SLOTS_FOR_ROW_BUILDS} slots, '
                f'not {slots}. Lower layout.row, or set building.sources = ["stack", "discard"].'
            )


def seats(rules: Rules) -> Sequence[int]:
    """The sizes that a table can have. Rules: deck.players."""
    check_rules(rules)
    return served(rules, range(2, rules.deck.max_players + 1))


def check_rules(rules: Rules) -> None:
    """Refuse another game's rules."""
    check_own(rules, Rules, "rules of Ligretto", "ligretto_spec.load_rules")


def check_table(rules: Rules, position: Position) -> None:
    """Refuse another game's rules or position, and a position of another deck as far as one card tells."""
    if not (isinstance(rules, Rules) and isinstance(position, Position) and position.players):
        check_rules(rules)
        check_own(position, Position, "a position of Ligretto", "ligretto_spec.read_position")
        check_players(len(position.players), seats(rules))
    first = position.players[0]
    pile = first.stack or first.hand or first.discard
    if pile and pile[-1] not in rules.deck.number:
        raise OtherDeck(pile[-1])
