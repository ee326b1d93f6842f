"""How model players play Ligretto."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto.build import build_refusal
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.moves import Flip, Move, Play, Race, Recycle, Remedy
from ligretto_spec.spec.ligretto.play import playable
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.simulation import Simulator

from .bot import Bot, Sight
from .game import GAME
from .row_builds import only_ways_on


class LigrettoSimulator(Simulator[Rules, Position, Move]):
    def sight(self, rules: Rules, position: Position, seat: int) -> Sight:
        players = position.players
        return Sight(
            rules=rules,
            seat=seat,
            centre=position.centre,
            singles=position.singles,
            rows=tuple([each.row for each in players]),
            stack_tops=tuple([each.stack[-1] if each.stack else None for each in players]),
            discard_tops=tuple([each.discard[-1] if each.discard else None for each in players]),
            stack_sizes=tuple([len(each.stack) for each in players]),
            discard_sizes=tuple([len(each.discard) for each in players]),
            hand_sizes=tuple([len(each.hand) for each in players]),
            fines=tuple([each.fines for each in players]),
        )

    def tries(self, rules: Rules, position: Position, seat: int) -> Iterable[Move]:
        tops = [None, *(pile[-1] for pile in position.centre)]
        return [
            Play(player=seat, card=card, onto=top) for card in playable(rules, position.players[seat]) for top in tops
        ]

    def prompt(self, rules: Rules, position: Position, rng: Random) -> Move | None:
        """The remedy; or a row-to-row build, where nothing else leads on."""
        if "row" in rules.building.draws_on() and (builds := only_ways_on(rules, position)):
            return rng.choice(builds)
        return super().prompt(rules, position, rng)

    def is_harmless(self, rules: Rules, before: Position, move: Move) -> bool:
        """Going on through the hand loses sight of one card at most: the discard's top. So ask if that had a place."""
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
