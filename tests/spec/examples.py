"""Examples for the tests of invariants, from the public strategies."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.testing import any_moves, positions, rule_sets
from tests.support.ligretto.covering import COVERING

MANY = settings(max_examples=2 * settings().max_examples)
"""200 examples in CI."""
MOST_LISTED = 8


def rules_for(name):
    """Drawing a whole rule set of Ligretto costs more than the rest of an example, so those come from a list.

    It has the presets, and rule sets in which every two settings meet. The theorems' tests draw theirs freely.
    """
    game = registry.game_named(name)
    if name != "ligretto":
        return rule_sets(game.rule_set)
    return st.sampled_from([*registry.presets(game), *map(ls.load_rules, COVERING)])


@st.composite
def steps(draw, rule_sets, drawn=2):
    """Rules, a position, a move and its ruling: for some drawn moves and some of the legal ones, on one table."""
    rules = draw(rule_sets)
    game, before = registry.game_of(rules), draw(positions(rules))
    moves = any_moves(rules, before)
    legal = [move for seat in range(len(before.players))[:3] for move in game.legal_moves(rules, before, seat)]
    tried = [draw(moves) for _ in range(drawn)]
    tried += [game.shuffled(rules, before, move, Random(0)) for move in legal[:: len(legal) // MOST_LISTED + 1]]
    return [(rules, before, move, game.judge(rules, before, move)) for move in tried]


def tables(rule_sets, drawn=2):
    """Rules and a position. The positions that matter most are those that the engine makes, so most follow a move."""
    return steps(rule_sets, drawn).map(_positions_in)


def _positions_in(steps):
    rules, before, _, _ = steps[0]
    return [(rules, each) for each in dict.fromkeys([before, *(ruling.position for *_, ruling in steps)])]
