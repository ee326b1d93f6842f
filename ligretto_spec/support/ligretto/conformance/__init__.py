"""Ligretto's part in `check`, `identify`, `diff` and `vectors`."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Conformance, Scenario, Trial

from . import builds, compare, fairness, plays, rounds, stalemates
from .blame import of_another_op, suspects
from .components import components
from .draft import Miss
from .masking import as_played, canonical
from .measure import measure
from .setup import read_setup
from .simpler import simpler


def _scenario(
    make: Callable[[Rules, Random, int], Data | None], share: int, *options: str, crowded: bool = False
) -> Scenario[Rules]:
    def attempt(rules: Rules, rng: Random, players: int) -> Data | None:
        try:
            return make(rules, rng, players)
        except (Miss, InvalidInput):
            return None

    name = make.__name__.replace("_", "-") + "-at-a-large-table" * crowded
    return Scenario(name=name, make=attempt, options=options, share=share, crowded=crowded)


class LigrettoConformance(Conformance[Rules]):
    """Each job has its own file in this folder."""

    scenarios = (
        _scenario(plays.fits, 240, "deck"),
        _scenario(plays.landing, 140, "deck"),
        _scenario(plays.from_the_stack, 40, "stack_play"),
        _scenario(plays.from_the_row, 60, "refill"),
        _scenario(plays.misplay, 180, "misplay"),
        _scenario(plays.crowded_centre, 40, crowded=True),
        _scenario(plays.landing, 30, crowded=True),
        _scenario(plays.out_of_play, 90),
        _scenario(plays.no_such_pile, 20),
        _scenario(plays.late, 100, "collision"),
        _scenario(plays.chain, 50),
        _scenario(plays.last_cards, 90, "ending"),
        _scenario(plays.race, 150, "collision"),
        _scenario(plays.race, 50, crowded=True),
        _scenario(plays.loose_race, 50),
        _scenario(rounds.flip, 130, "flip"),
        _scenario(rounds.flip_instead, 40, "flip"),
        _scenario(rounds.long_flip, 5, "flip"),
        _scenario(rounds.recycle, 60, "recycle"),
        _scenario(rounds.few_cards, 100),
        _scenario(rounds.refill, 60, "refill", "ending"),
        _scenario(rounds.call, 60),
        _scenario(rounds.after_the_end, 110),
        _scenario(rounds.legal, 70, "stack_play", "flip"),
        _scenario(rounds.score, 80, "scoring"),
        _scenario(rounds.score, 20, crowded=True),
        _scenario(rounds.clean_sweep, 15),
        _scenario(rounds.stretch, 20),
        _scenario(builds.build, 370, "building"),
        _scenario(builds.from_a_pile, 50),
        _scenario(stalemates.nearly_stuck, 160),
        _scenario(stalemates.nearly_stuck, 12, crowded=True),
        _scenario(stalemates.stuck_but_for, 60),
        _scenario(stalemates.blocked_rows, 80),
        _scenario(stalemates.remedy, 60, "stalemate"),
    )
    op_rules: ClassVar[Mapping[str, Sequence[str]]] = {
        "fits": ("centre.ascending",),
        "deal": ("deck.cards", "deck.players", "setup.stack", "setup.row", "setup.hand"),
        "legal": ("play.sources",),
        "stuck": ("stalemate.when",),
        "score": ("score.round",),
        "winners": ("match.win",),
    }
    allowances = ("owners", "finished-piles", "hand-order")
    touchstones: ClassVar[Mapping[str, str]] = {"hand-order": "hand.flip"}
    chance_codes = ("bad-shuffle",)
    setup = ("deck", "layout")
    bounds = ("deck.max_players",)

    differences = staticmethod(compare.differences)
    deal_faults = staticmethod(compare.deal_faults)
    simpler = staticmethod(simpler)
    suspects = staticmethod(suspects)
    components = staticmethod(components)
    is_possible = staticmethod(fairness.is_possible)
    unfair = staticmethod(fairness.unfair)
    hinted = staticmethod(fairness.hinted)
    measure = staticmethod(measure)
    read_setup = staticmethod(read_setup)
    canonical = staticmethod(canonical)
    as_played = staticmethod(as_played)

    def blame(self, trial: Trial[Rules]) -> Sequence[str]:
        return of_another_op(trial) or super().blame(trial)

    def is_foreign(self, trial: Trial[Rules]) -> bool:
        moves = trial.request.get("moves", ())
        return not trial.rules.building.draws_on() and any(move["do"] == "build" for move in moves)

    def move_key(self, trial: Trial[Rules], move: Data) -> Hashable:
        return repr({key: value for key, value in move.items() if key != "hand"})

    def covers(self, trial: Trial[Rules]) -> Iterator[str]:
        moves, building = trial.request.get("moves", ()), trial.rules.building.draws_on()
        for move, ruling in zip(moves, trial.expected.get("rulings", ()), strict=True):
            yield from ("deck.cards", "play.no-turns")
            if move["do"] == "play" and ruling["legal"]:
                yield from ("play.sources", "centre.shared", "deck.order", *["row.top-only"] * bool(building))
            if move["do"] == "flip" and ruling["legal"] and not trial.rules.flip.waits():
                yield "play.optional"
            if move["do"] == "build" and ruling["legal"]:
                yield "build.sources"
        if building and (trial.request["op"] == "stuck" or any(move["do"] == "stalemate" for move in moves)):
            yield "stalemate.building"


CONFORMANCE = LigrettoConformance()
