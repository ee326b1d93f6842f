"""How model players play Idiot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.idiot.moves import Move, PickUp, Play
from ligretto_spec.spec.idiot.position import Phase, Position, in_play
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

from .game import GAME


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight:
    """The table as one player sees it. From `ups` on, each field holds one entry for each seat."""

    rules: Rules
    seat: int
    hand: Cards
    pile: Cards
    """The whole pile, since every card was played face up."""
    burnt: Cards
    stock_size: int
    turn: int | None
    phase: Phase
    out: tuple[int, ...]
    ups: tuple[Cards, ...]
    hand_sizes: tuple[int, ...]
    down_sizes: tuple[int, ...]


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`. Extend it to bring your own."""

    def choose(self, sight: Sight, moves: Sequence[Move], chance: Random) -> Move | None:
        """Pick a legal move at random, but play equal cards together, and prefer playing to taking the pile."""
        plays = sorted((move for move in moves if isinstance(move, Play)), key=lambda play: len(play.cards))
        if largest := {play.cards[0].rank: play for play in plays}:
            moves = [*largest.values(), *(move for move in moves if not isinstance(move, Play | PickUp))]
        return super().choose(sight, moves, chance)


class IdiotSimulator(Simulator[Rules, Position, Move]):
    def sight(self, rules: Rules, position: Position, seat: int) -> Sight:
        return Sight(
            rules=rules,
            seat=seat,
            hand=position.players[seat].hand,
            pile=position.pile,
            burnt=position.burnt,
            stock_size=len(position.stock),
            turn=position.turn,
            phase=position.phase,
            out=position.out,
            ups=tuple([each.up for each in position.players]),
            hand_sizes=tuple([len(each.hand) for each in position.players]),
            down_sizes=tuple([len(each.down) - each.down.count(None) for each in position.players]),
        )

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        return [Play(player=seat, cards=(card,)) for card in in_play(position.players[seat])]

    def scores(self, rules: Rules, position: Position) -> Sequence[int]:
        """Idiot has no score, so a seat counts the players that it leaves behind as it goes out."""
        size, out = len(position.players), position.out
        return [size - 1 - out.index(seat) if seat in out else 0 for seat in range(size)]


SIMULATION = IdiotSimulator(game=GAME, bot=Bot)
