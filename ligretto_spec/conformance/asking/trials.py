"""A question with its right answer, and whether a program may be asked it."""

import json

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.values import read_position
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Hello, Trial, conformance_of

WHOLE_ENGINE = Hello()
IMPOSSIBLE = "these rules never lead to such a position"


def trial_of(rules: RuleSet, request: Data, hello: Hello = WHOLE_ENGINE, wary: bool = False) -> Trial[RuleSet] | None:
    """The question with the oracle's answer; `None` if it is invalid under these rules."""
    try:
        expected = answer(rules, request)
    except InvalidInput:
        return None
    if "unsupported" in expected:
        return None
    if request["op"] == "score" and "position" in request:
        game = registry.game_of(rules)
        request = {**request, "counts": game.wire.write_counts(rules, read_position(game, rules, request["position"]))}
    return Trial(rules=rules, request=request, expected=expected, hello=hello, wary=wary)


def objection(trial: Trial[RuleSet]) -> str | None:
    """Why the program may not be asked this question."""
    request, hello, questions = trial.request, trial.hello, conformance_of(registry.game_of(trial.rules))
    if request["op"] not in hello.ops:
        return f'the program has no op "{request["op"]}"'
    if request["op"] == "hello" or request.get("moves") == [] or request.get("rounds") == []:
        return "it asks nothing"
    if request["op"] == "score" and "position" not in request:
        return "it has no position"
    for move in request.get("moves", ()):
        if not hello.has(move["do"]):
            return f'the program has no move "{move["do"]}"'
    if hello.players and (players := table_size(request)) and players not in hello.players:
        return f"the program has no table of {players}"
    for code in (ruling.get("code") for ruling in (trial.expected, *trial.rulings)):
        if code in hello.lacks:
            return f'the program lacks "{code}"'
        if code in questions.chance_codes:
            return "programs shuffle and roll for themselves"
    if "position" in request and not questions.is_possible(trial.rules, request["position"]):
        return IMPOSSIBLE
    if request["op"] == "stuck" and request["position"]["over"] and "round-over" in hello.lacks:
        return 'the program lacks "round-over"'
    return questions.unfair(trial)


def kind_of_question(request: Data) -> tuple[str, ...]:
    """The op, and the `do` of the last move."""
    return request["op"], *(move["do"] for move in request.get("moves", ())[-1:])


def table_size(request: Data) -> int:
    """How many play in a question; 0 if it does not say."""
    if "position" in request:
        return len(request["position"]["players"])
    return len(request["rounds"][0]) if request.get("rounds") else int(request.get("players", 0))


def rules_tested(trial: Trial[RuleSet]) -> list[str]:
    """The rules that a question tests, the one that decides it first."""
    questions = conformance_of(registry.game_of(trial.rules))
    refusals = [each["rule"] for each in (trial.expected, *trial.rulings) if "rule" in each]
    steps = [step for ruling in trial.rulings for step in ruling["steps"]]
    if (op := trial.request["op"]) == "play":
        own = []
    else:
        own = [questions.blame(trial)[0]] if op == "fits" else list(questions.op_rules.get(op, ()))
    return list(dict.fromkeys([*refusals, *steps, *own, *questions.covers(trial)]))


def size(request: Data) -> tuple[int, ...]:
    """Smaller for a question that is easier to take in."""
    centre = request.get("position", {}).get("centre", ())
    rounds = request.get("rounds", ())
    numbers = sum(abs(score) for scores in rounds for score in scores)
    moves = request.get("moves", ())
    shared = sum(map(len, centre))
    return max(1, len(moves)), table_size(request), len(json.dumps(moves)) // 70, shared, len(rounds), numbers
