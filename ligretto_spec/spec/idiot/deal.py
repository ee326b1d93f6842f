"""The start of a game: the deal, the swaps, and who leads."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ligretto_spec.spec.core.arguments import check_players, check_whole
from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.core.rulings import Refusal

from . import refusals
from .moves import Swap
from .pack import DEALT, PACK
from .position import Player, Position, with_cards, without
from .rules import Rules, seats
from .rulings import Ruling, allowed


def deal(rules: Rules, players: int, seed: int = 0) -> Position:
    """Shuffle the pack and lay it out. One seed gives one deal, on every machine. Rules: setup.deal, setup.start."""
    check_players(players, seats(rules))
    check_whole(seed, "seed")
    stock = list(PACK)
    Random(int(seed)).shuffle(stock)

    def three() -> Cards:
        return tuple(stock.pop() for _ in range(DEALT))

    dealt = tuple(Player(down=three(), up=three(), hand=three()) for _ in range(players))
    return rules.swap.opening(Position(players=dealt, stock=tuple(stock), turn=rules.start.starter(dealt)))


def swap_refusal(rules: Rules, position: Position, move: Swap) -> Refusal | None:
    """Say why these cards cannot lie face up. Rules: setup.swap."""
    player = position.players[move.player]
    own = set(move.up).intersection(player.hand + player.up)
    return None if len(move.up) == len(own) == DEALT else refusals.BAD_SWAP


def swap(rules: Rules, position: Position, move: Swap) -> Ruling:
    """The other three go to the hand. After the last seat, play starts. Rules: setup.swap, setup.start."""
    seat, player = move.player, position.players[move.player]
    rest = without(player, move.up)
    swapped = Player(hand=rest.hand + rest.up, up=move.up, down=player.down)
    after = with_cards(position, seat, swapped, stock=position.stock, pile=position.pile)
    if seat + 1 < len(position.players):
        return allowed(after.with_turn(seat + 1, "swap"), ("setup.swap",))
    return allowed(after.with_turn(rules.start.starter(after.players)), ("setup.swap", "setup.start"))


def swaps(seat: int, player: Player) -> Iterator[Swap]:
    """Each choice of three from the six."""
    return (Swap(player=seat, up=up) for up in combinations(player.hand + player.up, DEALT))
