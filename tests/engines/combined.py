"""Engines with several planted bugs at once."""

import random
from functools import cache
from itertools import combinations

from .questions import NAIVE, compared, questions

QUESTIONS = 3000


def rule_set(game, bug):
    """Return the rule set, in full, under which a planted bug shows."""
    return NAIVE[game](bug.under).rules


@cache
def joined(*engines):
    return type("Combined", engines, {})


def combine(bugs, **switches):
    """Return one engine with all these bugs, under the rule set of the first."""
    return joined(*(bug.engine for bug in bugs))(bugs[0].under, **switches)


def usable(game, bugs):
    """Say whether the bugs share a rule set, and each still changes an answer beside the others, with no crash."""
    rules = rule_set(game, bugs[0])
    if any(rule_set(game, bug) != rules for bug in bugs):
        return False
    if any(issubclass(a.engine, b.engine) or issubclass(b.engine, a.engine) for a, b in combinations(bugs, 2)):
        return False
    try:
        return all(shows(game, bugs, bug, rules) for bug in bugs)
    except (IndexError, KeyError, ValueError, StopIteration):
        return False


def shows(game, bugs, bug, rules):
    """Say whether the combined engine gives an answer that is wrong, and that it would not give without this bug."""
    others = [other for other in bugs if other is not bug]
    for question in questions(rules, QUESTIONS):
        # Engines are made afresh, as some draw from one random generator for all their answers.
        engines = (combine(bugs, rulings=False), combine(others, rulings=False))
        both, without = (compared(game, engine(question)) for engine in engines)
        if both != without and both != compared(game, NAIVE[game](rules, rulings=False)(question)):
            return True
    return False


def usable_combinations(game, bugs, size, seed=0):
    """Yield the names of usable combinations from a table of bugs, in a seeded order. Take as many as are needed."""
    rules = {name: rule_set(game, bug) for name, bug in bugs.items()}
    alike = [names for names in combinations(bugs, size) if all(rules[name] == rules[names[0]] for name in names)]
    random.Random(seed).shuffle(alike)
    return (names for names in alike if usable(game, [bugs[name] for name in names]))
