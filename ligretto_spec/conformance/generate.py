"""Where questions come from: the rule book's examples, each game's seeded scenarios, and stretches of play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Limits, conformance_of
from ligretto_spec.support.questions import Miss, Question, Scenario, Step, playing, read_question

from . import matches

_USUAL_TABLES = 11
_LENGTHS = (5, 10, 20, 40, 150)


def _deal(rules: RuleSet, rng: Random, players: int) -> Question:
    return Question("deal", players=players, seed=rng.randrange(10**6))


def _stretch(rules: RuleSet, rng: Random, players: int) -> Question:
    """Legal play from a deal, for bugs that need a history. Each stretch favours some kinds of move over others."""
    game = registry.game_of(rules)
    weights = {do: rng.choice([1, 1, 30]) for do in game.wire.move_shapes}
    start = position = game.deal(rules, players, rng.randrange(10**6))
    moves = []
    for _ in range(rng.choice(_LENGTHS)):
        if not (legal := _legal_moves(game, rules, position, rng)):
            break
        (move,) = rng.choices(legal, [weights[move.do] for move in legal])
        moves.append(move := game.shuffled(rules, position, move, rng))
        step = Step(rules, position, move, game.judge(rules, position, move))
        position = step.ruling.position
        if conformance_of(game).shuffles(step):
            # A program shuffles for itself, so what follows is a question of its own.
            if rng.random() < 0.3:
                break
            start, moves = position, []
    if not moves:
        raise Miss
    return playing(start, *moves)


def _legal_moves(game: AnyGame, rules: RuleSet, position: Any, rng: Random) -> Sequence[Any]:
    """The legal moves of one seat that has some."""
    seats = rng.sample(range(len(position.players)), len(position.players))
    return next(filter(None, (game.legal_moves(rules, position, seat) for seat in seats)), ())


_DEALS = Scenario[RuleSet](name="deal", make=_deal, share=6)
_STRETCHES = Scenario[RuleSet](name="stretch", make=_stretch, share=30)


def scenarios(game: AnyGame) -> list[Scenario[RuleSet]]:
    """Every generator of questions for a game."""
    return [*conformance_of(game).scenarios, *(matches.SCENARIOS if game.winners else ()), _DEALS, _STRETCHES]


def scenarios_for(game: AnyGame, option: str) -> list[Scenario[RuleSet]]:
    """The generators of questions that can show an option."""
    aimed = [scenario for scenario in scenarios(game) if option in scenario.options]
    return [*aimed, _DEALS] if option in conformance_of(game).setup else aimed or scenarios(game)


def table_sizes(rules: RuleSet, limits: Limits) -> list[int]:
    """The numbers of players that both the rules and the program have."""
    return [size for size in registry.game_of(rules).seats(rules) if limits.players is None or size in limits.players]


def stream(scenario: Scenario[RuleSet], rules: RuleSet, sizes: list[int], seed: object) -> Iterator[Question | None]:
    """A scenario's valid questions, without end, and `None` where it missed. Most tables are small."""
    game, rng, usual = registry.game_of(rules), Random(f"{seed}/{scenario.name}"), sizes[:_USUAL_TABLES]
    tables = [sizes[:1], sizes[:3], usual[1:5] or usual, usual[-2:], sizes[-1:]]
    while True:
        (among,) = rng.choices(tables, [0, 0, 56, 43, 1] if scenario.crowded else [68, 27, 4, 1, 0])
        try:
            question = scenario.make(rules, rng, rng.choice(among))
            if question.position is not None:
                game.check_position(rules, question.position)
        except (Miss, InvalidInput):
            yield None
        else:
            yield question


def examples(rules: RuleSet) -> Iterator[tuple[Example, Question]]:
    """The rule book's examples whose cards suit these rules, each with a whole position."""
    game = registry.game_of(rules)
    for example in game.book.examples:
        with suppress(InvalidInput):
            request = with_nulls(game, example.request)
            if question := read_question(game, rules, request):
                answer(rules, request)
                yield example, question
