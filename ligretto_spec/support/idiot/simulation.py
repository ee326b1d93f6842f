"""How model players play Idiot."""

from collections.abc import Iterable, Sequence
from random import Random

from ligretto_spec.spec.idiot.moves import Move, PickUp, Play
from ligretto_spec.spec.idiot.position import Position, in_play
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

from .game import GAME
from .sight import Sight


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`. Extend it to bring your own."""

    def choose(self, sight: Sight, moves: Sequence[Move], chance: Random) -> Move | None:
        """Pick a legal move at random, but play equal cards together, and prefer playing to taking the pile."""
        return _preferred(moves, chance)


def _preferred(moves: Sequence[Move], rng: Random) -> Move:
    plays = sorted((move for move in moves if isinstance(move, Play)), key=lambda play: len(play.cards))
    if largest := {play.cards[0].rank: play for play in plays}:
        moves = [*largest.values(), *(move for move in moves if not isinstance(move, Play | PickUp))]
    return rng.choice(moves)


class IdiotSimulator(Simulator[Rules, Position, Move]):
    def default_choice(
        self, rules: Rules, position: Position, seat: int, moves: Sequence[Move], rng: Random
    ) -> Move | None:
        return _preferred(moves, rng)

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        return [Play(player=seat, cards=(card,)) for card in in_play(position.players[seat])]

    def scores(self, rules: Rules, position: Position) -> Sequence[int]:
        """Idiot has no score, so a seat counts the players that it leaves behind as it goes out."""
        size, out = len(position.players), position.out
        return [size - 1 - out.index(seat) if seat in out else 0 for seat in range(size)]


SIMULATION = IdiotSimulator(game=GAME, bot=Bot)
