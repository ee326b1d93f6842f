"""How model players play Ligretto."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto.build import build_refusal
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.play import playable
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.simulation import RandomBot, Simulator

from .game import GAME
from .row_builds import necessary_builds
from .sight import Sight


class Bot(RandomBot[Sight, Move]):
    """The default player of `simulate`. Extend it to bring your own."""

    def choose(self, sight: Sight, moves: Sequence[Move], chance: Random) -> Move | None:
        """Prefer to call, then play, refill, build from stack or discard, flip and recycle. Break ties at random.

        `moves` are the seat's legal ones. `None` waits, and any other move of this seat is judged like one at a real
        table. Draw from `chance` alone, so that a seed gives one result.
        """
        return _preferred(moves, (sight.stack_tops[sight.seat], sight.discard_tops[sight.seat]), chance)


def _preferred(moves: Sequence[Move], tops: Sequence[Card | None], rng: Random) -> Move | None:
    """`tops` are the top cards of the seat's stack and discard."""
    kinds: dict[type, list[Move]] = {}
    for move in moves:
        if not isinstance(move, Build) or move.card in tops:
            kinds.setdefault(type(move), []).append(move)
    for kind in (Call, Play, Refill, Build, Flip, Recycle):
        if kind in kinds:
            return rng.choice(kinds[kind])
    return None


class LigrettoSimulator(Simulator[Rules, Position, Move]):
    def default_choice(
        self, rules: Rules, position: Position, seat: int, moves: Sequence[Move], rng: Random
    ) -> Move | None:
        player = position.players[seat]
        return _preferred(moves, player.stack[-1:] + player.discard[-1:], rng)

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        tops = [None, *(pile[-1] for pile in position.centre)]
        return [
            Play(player=seat, card=card, onto=top) for card in playable(rules, position.players[seat]) for top in tops
        ]

    def prompt(self, rules: Rules, position: Position, rng: Random) -> Move | None:
        """Return the remedy, or a row-to-row build where no other move makes progress."""
        if "row" in rules.building.draws_on() and (builds := necessary_builds(rules, position)):
            return rng.choice(builds)
        return super().prompt(rules, position, rng)

    def is_harmless(self, rules: Rules, before: Position, move: Move) -> bool:
        """A flip or recycle can put only the discard's top out of reach, so test whether that card was playable."""
        if not (isinstance(move, Flip) or (isinstance(move, Recycle) and not rules.recycle.shuffles)):
            return False
        player = before.players[move.player]
        if not player.discard:
            return True
        top, slots = player.discard[-1], range(len(player.row) if rules.building.draws_on() else 0)
        fits = top in openings(rules.deck, before.centre)
        return not fits and all(build_refusal(rules, player, top, slot) for slot in slots)

    def are_rivals(self, move: Move, other: Move) -> bool:
        return isinstance(move, Play) and isinstance(other, Play) and move.onto is not None and move.onto == other.onto

    def race(self, arrivals: Sequence[tuple[Move, float]]) -> Move:
        return Race(plays=tuple(replace(play, at=at) for play, at in arrivals if isinstance(play, Play)))

    def is_dead(self, ruling: Ruling[Position]) -> bool:
        return "stalemate.dead" in ruling.steps

    def caller(self, position: Position) -> int | None:
        return position.caller


SIMULATION = LigrettoSimulator(game=GAME, bot=Bot, remedy=Remedy())
