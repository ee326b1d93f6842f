"""Questions with their answers, for other people's tests."""

import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.rule_set import RuleSet

from .asking import generate
from .asking.trials import WHOLE_ENGINE, objection, rules_tested, trial_of

FEWEST = 1000
_MOST_ROUNDS = 20
_LARGEST_TABLE = 12


def vectors(rules: RuleSet, seed: int = 0) -> Iterator[Data]:
    """The rule book's examples under these rules, and then generated questions until there are enough.

    A generated one is named after its request, so a name never comes to mean another question.
    """
    written, seen = write_rules(rules), set()

    def vector(prefix: str, request: Data | None, rule: str = "") -> Iterator[Data]:
        trial = request and trial_of(rules, request)
        # Deals are left out: which deal a seed gives is no rule.
        if not trial or trial.request["op"] == "deal" or objection(trial):
            return
        digest = sha256(json.dumps(trial.request, sort_keys=True).encode()).hexdigest()[:12]
        if (name := f"{rule}/{prefix}" if rule else f"{prefix}/{digest}") not in seen:
            seen.add(name)
            about = {"name": name, "game": rules.game, "rule": rule or rules_tested(trial)[0]}
            yield {**about, "request": {**trial.request, "rules": written}, "answer": trial.expected}

    for example, request in generate.examples(rules):
        yield from vector(example.name, request, example.rule)
    sizes = [size for size in generate.table_sizes(rules, WHOLE_ENGINE) if size <= _LARGEST_TABLE]
    streams = [
        (each, generate.stream(each, rules, sizes, seed)) for each in generate.scenarios(registry.game_of(rules))
    ]
    for _ in range(_MOST_ROUNDS):
        for scenario, stream in streams:
            for question in islice(stream, max(1, scenario.share // 2)):
                yield from vector(scenario.name, question)
        if len(seen) >= FEWEST:
            return
