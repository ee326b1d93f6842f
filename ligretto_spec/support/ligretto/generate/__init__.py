"""The questions about Ligretto: each kind of move crossed with the boundaries of a position, and a few by hand."""

from collections.abc import Callable, Sequence
from random import Random

from ligretto_spec.spec.ligretto.moves import Move, Recycle
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.questions import Question, Scenario, playing, with_shuffles

from ..game import GAME
from . import boundaries, moves, stalemates
from .builder import Builder

_SHARE_OF_LEGAL = 0.06


def _crossed(
    stage: Callable[[Builder], Sequence[Move]], share: int, *options: str, crowded: bool = False
) -> Scenario[Rules]:
    """The questions what follows some moves, and at times what their player may do, at every boundary."""

    def make(rules: Rules, rng: Random, players: int) -> Question:
        table = Builder(rules, rng, players)
        made = stage(table)
        if crowded and rng.random() < 0.5:
            boundaries.many_piles(table)
        boundaries.cross(table)
        if rng.random() < _SHARE_OF_LEGAL:
            return Question("legal", table.position(), player=table.mover)
        if isinstance(made[0], Recycle):
            return with_shuffles(GAME, rules, table.position(), made, rng)
        return playing(table.position(), *made)

    return _scenario(make, share, *options, name=stage.__name__, crowded=crowded)


def _scenario(
    make: Callable[[Rules, Random, int], Question], share: int, *options: str, name: str = "", crowded: bool = False
) -> Scenario[Rules]:
    name = (name or make.__name__).replace("_", "-") + ("-at-a-large-table" if crowded else "")
    return Scenario(name=name, make=make, options=options, share=share, crowded=crowded)


def fits(rules: Rules, rng: Random, players: int) -> Question:
    """A card that fits a top, or almost."""
    table = Builder(rules, rng, 2)
    run, height = table.run(), rng.randint(0, rules.deck.ranks)
    card = run[height % len(run)] if rng.random() < 0.35 else moves.near_miss(table, run, height)
    return Question("fits", card=card, top=run[height - 1] if height else None)


def legal(rules: Rules, rng: Random, players: int) -> Question:
    """What a seat may do, for a program that only lists moves."""
    table = Builder(rules, rng, players)
    stages = [moves.from_the_stack, moves.flip_instead, *([moves.build] * 4 if table.can.builds else [])]
    rng.choice(stages)(table)
    boundaries.cross(table)
    return Question("legal", table.position(), player=table.mover)


def score(rules: Rules, rng: Random, players: int) -> Question:
    """A round that has mostly been called, with finished piles and scores on both sides of zero."""
    table = Builder(rules, rng, players)
    if rng.random() < 0.85:
        table.end(table.mover)
    for boundary in (boundaries.finished_pile, boundaries.another_short_stack, boundaries.many_piles):
        if rng.random() < 0.35:
            boundary(table)
    if table.over and rng.random() < 0.12:
        _play_everything(table)
    for _ in range(rng.choice([0, 2, 4, 8])):
        table.lay(table.run()[: rng.randint(1, rules.deck.ranks)])
    return Question("score", table.position())


def later_deal(rules: Rules, rng: Random, players: int) -> Question:
    """A deal after some rounds, with ties and losses. One seat never has the best score, to measure the others by."""
    last, rounds = rng.randrange(players), []
    for _ in range(rng.choice([1, 1, 1, 2, 3, 5, 5, len(rules.deck.cards) + 20])):
        best = rng.choice([-2, 0, rng.randint(1, 25), rng.randint(1, 25)])
        scores = [best - rng.choice([0, 1, rng.randint(1, 18)]) for _ in range(players)]
        scores[last] = min(scores) - 1
        rounds.append(tuple(scores))
    return Question("deal", players=players, seed=rng.randrange(10**6), rounds=tuple(rounds))


def _play_everything(table: Builder) -> None:
    seat = table.seats[table.mover]
    seat.row = [[] for _ in seat.row]
    for suit in table.rules.deck.suits:
        table.lay(table.run(suit), first=table.mover)


SCENARIOS = (
    _scenario(fits, 200, "deck"),
    _crossed(moves.landing, 260, "deck", "refill"),
    _crossed(moves.landing, 70, crowded=True),
    _crossed(moves.from_the_stack, 50, "stack_play"),
    _crossed(moves.last_cards, 90, "ending"),
    _crossed(moves.misplay, 200, "misplay"),
    _crossed(moves.wrong_pile, 40),
    _crossed(moves.out_of_play, 130),
    _crossed(moves.no_such_pile, 20),
    _crossed(moves.late, 100, "collision"),
    _crossed(moves.beaten, 30),
    _crossed(moves.chain, 80),
    _crossed(moves.race, 150, "collision"),
    _crossed(moves.race, 40, crowded=True),
    _crossed(moves.loose_race, 50),
    _crossed(moves.flip, 170, "flip"),
    _crossed(moves.flip_instead, 40, "flip"),
    _crossed(moves.recycle, 110, "recycle"),
    _crossed(moves.refill, 80, "refill", "ending"),
    _crossed(moves.call, 70),
    _crossed(moves.building, 420, "building"),
    _crossed(moves.no_building, 10),
    _scenario(legal, 50, "stack_play", "flip", "building"),
    _scenario(score, 90, "scoring"),
    _scenario(score, 20, crowded=True),
    _scenario(stalemates.nearly_stuck, 160),
    _scenario(stalemates.nearly_stuck, 12, crowded=True),
    _scenario(stalemates.stuck_but_for, 50),
    _scenario(stalemates.blocked_rows, 80),
    _scenario(stalemates.remedy, 60, "stalemate"),
    _scenario(stalemates.early_remedy, 80, "stalemate"),
    _scenario(later_deal, 30, "handicap"),
    _scenario(later_deal, 6, "handicap", crowded=True),
)
