"""A state machine that plays rounds, with one `@invariant` for each function of the game's `invariants.py`."""

from collections.abc import Callable

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.properties import Invariant, properties_of

from ._checks import check_move, check_position, fail_on
from ._given import loaded
from ._tables import any_moves, legal_moves, positions


class _Round(RuleBasedStateMachine):
    """Each step takes its move as an argument, so that a failure prints the moves themselves."""

    rule_set: RuleSet
    position: object
    last_step: tuple[object, object, object] | None = None
    """The position before the last move, the move, and its ruling."""

    def set_table(self, rule_set: RuleSet, position: object) -> None:
        game = registry.game_of(rule_set)
        self.rule_set, self.position, self.properties = rule_set, position, properties_of(game)(game, rule_set)

    @rule(move=st.runner().flatmap(lambda self: any_moves(self.rule_set, self.position)))
    def anyone_tries_anything(self, move: object) -> None:
        ruling = self.properties.game.judge(self.rule_set, self.position, move)
        self.last_step, self.position = (self.position, move, ruling), ruling.position

    @rule(move=st.runner().flatmap(lambda self: legal_moves(self.rule_set, self.position)))
    def play_goes_on(self, move: object) -> None:
        self.anyone_tries_anything(move)

    def checks_named(self, name: str) -> list[tuple[Invariant, tuple[object, ...]]]:
        """This game's invariant of that name, with its arguments, if it applies by now."""
        game = self.properties
        checks: list[tuple[Invariant, tuple[object, ...]]] = []
        checks += [(each, (self.position,)) for each in (*game.card_invariants, *game.position_invariants)]
        if self.last_step:
            checks += [(each, self.last_step) for each in game.move_invariants]
        return [(each, arguments) for each, arguments in checks if each.holds.__name__ == name]

    @invariant()
    def theorems_hold(self) -> None:
        """Validity, `legal_moves` against `judge`, symmetry, purity and the game's other theorems."""
        if self.last_step:
            check_move(self.rule_set, *self.last_step[:2])
        else:
            check_position(self.rule_set, self.position)


def _invariant_named(name: str) -> Callable[[_Round], None]:
    def check(self: _Round) -> None:
        for each, arguments in self.checks_named(name):
            fail_on(self.rule_set, self.properties.broken([each], *arguments))

    check.__name__ = name
    return precondition(lambda self: bool(self.checks_named(name)))(invariant()(check))


def round_machine(rules: RuleSet | st.SearchStrategy[RuleSet]) -> type[RuleBasedStateMachine]:
    """A stateful test of rounds in which anyone tries anything: `TestRound = round_machine(rules).TestCase`."""
    rule_sets = rules.map(loaded) if isinstance(rules, st.SearchStrategy) else st.just(loaded(rules))

    class Round(_Round):
        @initialize(table=rule_sets.flatmap(lambda rule_set: st.tuples(st.just(rule_set), positions(rule_set))))
        def start(self, table: tuple[RuleSet, object]) -> None:
            self.set_table(*table)

    # A strategy may give the rules of any game, so the machine has every game's invariants.
    for game in map(properties_of, map(registry.game_named, registry.GAMES)):
        for each in (*game.card_invariants, *game.position_invariants, *game.move_invariants):
            setattr(Round, each.holds.__name__, _invariant_named(each.holds.__name__))
    return Round
