"""Whether a run of mutation testing passes: enough mutants killed, and exactly the listed ones left."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

ENGINES = ("ligretto", "idiot", "dice", "stress", "core")
"""The folders of the specification. Each must reach the floor by itself."""
LEAST_PERCENT = 95
KILLED = ("killed", "timeout")


class Mutant(NamedTuple):
    """A mutant by what it changes. mutmut's own numbers shift with every edit of the function."""

    function: str
    text: str


def mutated_text(diff):
    """What the changed lines of a unified diff have become, on one line."""
    lines = diff.splitlines()[2:]
    added, removed = (" ".join(line[1:].strip() for line in lines if line.startswith(sign)) for sign in "+-")
    return added.strip() or f"without: {removed}"


def faults(statuses, survivors, entries):
    """Each reason to fail, given the statuses of each engine's mutants, the survivors, and the list's entries."""
    for engine in ENGINES:
        own = statuses.get(engine, ())
        if not own or 100 * sum(status in KILLED for status in own) < LEAST_PERCENT * len(own):
            yield f"Fewer than {LEAST_PERCENT}% of the mutants of {engine} were killed."
    for status, count in Counter(chain(*statuses.values())).items():
        if status not in (*KILLED, "survived"):
            yield f'{count} ended as "{status}". `mutmut results` names them.'
    for entry in entries:
        if not entry.get("why", "").strip():
            yield f"Listed with no reason: {entry['function']}"
    listed = Counter(Mutant(entry["function"], text) for entry in entries for text in entry["mutants"])
    for function, text in (Counter(survivors) - listed).elements():
        yield f"Survived, and not listed: {function}: {text}"
    for function, text in (listed - Counter(survivors)).elements():
        yield f"Listed, but no survivor: {function}: {text}"
