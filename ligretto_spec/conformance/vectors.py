"""Questions with their answers, for other people's tests."""

import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Limits
from ligretto_spec.support.questions import Question, write_request

from . import generate
from .judge import Judge
from .traces import trace_of

FEWEST = 1000
_MOST_ROUNDS = 20
_LARGEST_TABLE = 12


def vectors(rules: RuleSet, seed: int = 0) -> Iterator[Data]:
    """The rule book's examples under these rules, and then generated questions until there are enough.

    A generated one is named after its request, so a name never comes to mean another question.
    """
    judge, written, seen = Judge(rules), write_rules(rules), set()

    def vector(prefix: str, question: Question | None, rule: str = "") -> Iterator[Data]:
        # Deals are left out: which deal a seed gives is not a rule.
        if not question or question.op == "deal" or (plan := judge.plan(question)).skipped:
            return
        request = write_request(judge.game, rules, question)
        digest = sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:12]
        if (name := f"{rule}/{prefix}" if rule else f"{prefix}/{digest}") not in seen:
            seen.add(name)
            rule = rule or trace_of(judge, question, plan.steps).rule
            about = {"name": name, "game": rules.game, "rule": rule}
            yield {**about, "request": {**request, "rules": written}, "answer": answer(rules, request)}

    for example, question in generate.examples(rules):
        yield from vector(example.name, question, example.rule)
    sizes = [size for size in generate.table_sizes(rules, Limits()) if size <= _LARGEST_TABLE]
    streams = [
        (each, generate.stream(each, rules, sizes, seed)) for each in generate.scenarios(registry.game_of(rules))
    ]
    for _ in range(_MOST_ROUNDS):
        for scenario, stream in streams:
            for made in islice(stream, max(1, scenario.share // 2)):
                yield from vector(scenario.name, made)
        if len(seen) >= FEWEST:
            return
