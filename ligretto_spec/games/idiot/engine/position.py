"""The state of a game. The stock and the pile are bottom first; cards in no order are kept sorted."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ligretto_spec.core.cards import Card, Cards
from ligretto_spec.core.tuples import replaced

from .pack import in_order

Phase: TypeAlias = Literal["play", "swap", "series", "follow"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """One seat's cards."""

    hand: Cards
    up: Cards
    down: tuple[Card | None, ...]
    """Three slots; a used one is `None`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "hand", in_order(self.hand))
        object.__setattr__(self, "up", in_order(self.up))

    def cards(self) -> Cards:
        """All of them, wherever they lie."""
        return (*self.hand, *self.up, *filter(None, self.down))

    def has_cards(self) -> bool:
        """Whether the player is still in the game. Rules: end.out."""
        return bool(self.hand or self.up or any(self.down))

    def is_blind(self) -> bool:
        """Whether the player has cards, and all of them lie face down. Rules: table.blind."""
        return not self.hand and not self.up and any(self.down)

    def in_play(self) -> Cards:
        """The cards that a play may come from. Rules: table.hand-first."""
        return self.hand or self.up

    def without(self, cards: Cards) -> "Player":
        """The player after lifting cards, wherever they lay."""
        return Player(
            hand=tuple([card for card in self.hand if card not in cards]),
            up=tuple([card for card in self.up if card not in cards]),
            down=tuple([None if card in cards else card for card in self.down]),
        )

    def holding(self, cards: Cards) -> "Player":
        """The player with more cards in hand."""
        return Player(hand=self.hand + cards, up=self.up, down=self.down)


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """The whole table at one moment. Get one from `deal` or `read_position`, which see that it is valid."""

    players: tuple[Player, ...]
    stock: Cards
    pile: Cards = ()
    burnt: Cards = ()
    turn: int | None
    """The seat to move; `None` once the game is over."""
    out: tuple[int, ...] = ()
    """The seats with no cards, the first out first."""
    over: bool = False
    phase: Phase = "play"
    """What `turn` is in the middle of."""
    chaser: int | None = None
    """The seat that may still follow up, where the follow-up is a race."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "burnt", in_order(self.burnt))

    def top(self) -> Card | None:
        """The pile's top card, if it has one."""
        return self.pile[-1] if self.pile else None

    def next_player(self, seat: int) -> int:
        """The next seat up, wrapping round, that has cards. Rules: turn.order."""
        size = len(self.players)
        later = ((seat + step) % size for step in range(1, size))
        return next((other for other in later if self.players[other].has_cards()), seat)

    def with_turn(self, turn: int, phase: Phase = "play", chaser: int | None = None) -> "Position":
        """The same cards, with a seat to move."""
        return Position(
            players=self.players,
            stock=self.stock,
            pile=self.pile,
            burnt=self.burnt,
            turn=turn,
            out=self.out,
            phase=phase,
            chaser=chaser,
        )

    def with_cards(self, seat: int, player: Player, *, stock: Cards, pile: Cards, burning: Cards = ()) -> "Position":
        """The table in the middle of a seat's move, which has cleared `phase` and `chaser`."""
        players = replaced(self.players, seat, player)
        return Position(players=players, stock=stock, pile=pile, burnt=self.burnt + burning, turn=seat, out=self.out)
