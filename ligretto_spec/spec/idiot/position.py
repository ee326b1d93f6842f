"""The state of a game. The stock and the pile are bottom first; cards in no order are kept sorted."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ligretto_spec.spec.core.arguments import freeze_lists
from ligretto_spec.spec.core.cards import Card, Cards, replaced
from ligretto_spec.spec.core.display import Drawn

from .pack import in_order

Phase: TypeAlias = Literal["play", "swap", "series", "follow"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """One seat's cards."""

    hand: Cards
    """The cards that only this player sees."""
    up: Cards
    """The face-up cards on the table."""
    down: tuple[Card | None, ...]
    """Three slots; a used one is `None`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "hand", in_order(self.hand))
        object.__setattr__(self, "up", in_order(self.up))
        object.__setattr__(self, "down", tuple(self.down))


@dataclass(frozen=True, slots=True, kw_only=True)
class Position(Drawn):
    """The whole table at one moment. Get one from `deal` or `read_position`, which see that it is valid."""

    players: tuple[Player, ...]
    """One for each seat, from seat 0."""
    stock: Cards
    """The face-down cards that are left to draw."""
    pile: Cards = ()
    """The cards that have been played."""
    burnt: Cards = ()
    """The cards that have left the game."""
    turn: int | None
    """The seat to move; `None` once the game is over."""
    out: tuple[int, ...] = ()
    """The seats with no cards, the first out first."""
    over: bool = False
    """Whether the game has ended."""
    phase: Phase = "play"
    """What `turn` is in the middle of."""
    chaser: int | None = None
    """The seat that may still follow up, where the follow-up is a race."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "burnt", in_order(self.burnt))
        if list in map(type, (self.players, self.stock, self.pile, self.out)):
            freeze_lists(self)

    def next_player(self, seat: int) -> int:
        """The next seat up, wrapping round, that has cards. Rules: turn.order."""
        size = len(self.players)
        later = ((seat + step) % size for step in range(1, size))
        return next((other for other in later if has_cards(self.players[other])), seat)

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


def cards_of(player: Player) -> Cards:
    """All of a player's cards, wherever they lie."""
    return (*player.hand, *player.up, *filter(None, player.down))


def has_cards(player: Player) -> bool:
    """Whether the player is still in the game. Rules: end.out."""
    return bool(player.hand or player.up or any(player.down))


def is_blind(player: Player) -> bool:
    """Whether the player has cards, and all of them lie face down. Rules: table.blind."""
    return not player.hand and not player.up and any(player.down)


def in_play(player: Player) -> Cards:
    """The cards that a play may come from. Rules: table.hand-first."""
    return player.hand or player.up


def without(player: Player, cards: Cards) -> Player:
    """The player after lifting cards, wherever they lay."""
    return Player(
        hand=tuple([card for card in player.hand if card not in cards]),
        up=tuple([card for card in player.up if card not in cards]),
        down=tuple([None if card in cards else card for card in player.down]),
    )


def holding(player: Player, cards: Cards) -> Player:
    """The player with more cards in hand."""
    return Player(hand=player.hand + cards, up=player.up, down=player.down)


def top_of(position: Position) -> Card | None:
    """The pile's top card, if it has one."""
    return position.pile[-1] if position.pile else None


def with_cards(
    position: Position, seat: int, player: Player, *, stock: Cards, pile: Cards, burning: Cards = ()
) -> Position:
    """The table in the middle of a seat's move, which has cleared `phase` and `chaser`."""
    players = replaced(position.players, seat, player)
    return Position(
        players=players, stock=stock, pile=pile, burnt=position.burnt + burning, turn=seat, out=position.out
    )
