"""Try a user's own kinds before anything is judged by them, so that their faults are not blamed on others."""

from itertools import islice
from typing import Any

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Limits
from ligretto_spec.support.own_kinds import Guard
from ligretto_spec.support.questions import Question

from . import generate


def check_own_kinds(rules: RuleSet) -> None:
    """Raise `InvalidInput`, naming the kind, if one breaks an invariant on a run's worth of questions."""
    game = registry.game_of(rules)
    guard = Guard(game, rules)
    if not guard.own:
        return
    guard.try_out()
    for scenario in generate.scenarios(game):
        questions = generate.stream(scenario, rules, generate.table_sizes(rules, Limits()), 0)
        for question in filter(None, islice(questions, scenario.share)):
            _ask(guard, question)


def _ask(guard: Guard[Any, Any, Any], question: Question) -> None:
    game, position = guard.game, question.position
    for move in question.moves:
        position = guard.judge(position, move).position
    if question.op == "deal":
        guard.deal(question.players, question.seed, question.rounds)
    if question.op == "score" and game.scores:
        guard.check_scores(game.scores(guard.rules, position))
    if question.op == "winners" and game.winners:
        guard.check_winners(game.winners(guard.rules, question.rounds), question.table_size)
