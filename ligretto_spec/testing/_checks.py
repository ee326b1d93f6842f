"""The invariants as assertions, and a state machine that holds them through whole rounds."""

import json
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, overload

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.values import read_move, read_position
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling as AnyRuling
from ligretto_spec.support.properties import Violation, properties_of
from ligretto_spec.support.view import view_of

from ._tables import SEEDS, any_moves, positions, walk

if TYPE_CHECKING:
    import ligretto_spec as ls
    from ligretto_spec import dice, idiot, stress


def check_position(rules: RuleSet, position: object) -> None:
    """Raise `AssertionError`, naming the invariant, unless all that must hold of a position does."""
    game = registry.game_of(rules)
    _fail_on(rules, properties_of(game).of_position(rules, position))
    if read_position(game, rules, json.loads(json.dumps(game.wire.write_position(position)))) != position:
        raise AssertionError("round-trip: the position reads back from JSON as another")


@overload
def check_move(rules: "ls.Rules", position: "ls.Position", move: "ls.Move") -> "ls.Ruling": ...
@overload
def check_move(rules: "idiot.Rules", position: "idiot.Position", move: "idiot.Move") -> "idiot.Ruling": ...
@overload
def check_move(rules: "dice.Rules", position: "dice.Position", move: "dice.Move") -> "dice.Ruling": ...
@overload
def check_move(rules: "stress.Rules", position: "stress.Position", move: "stress.Move") -> "stress.Ruling": ...
@overload
def check_move(rules: RuleSet, position: object, move: object) -> AnyRuling[object]: ...
def check_move(rules: RuleSet, position: object, move: object) -> AnyRuling[object]:
    """Judge a move in a valid position, check the ruling and the position that follows, and give the ruling."""
    game = registry.game_of(rules)
    inputs = repr((rules, position, move))
    ruling = game.judge(rules, position, move)
    if inputs != repr((rules, position, move)) or ruling != game.judge(rules, position, move):
        raise AssertionError("purity: judging changed its inputs, or gave another ruling the second time")
    _fail_on(rules, properties_of(game).of_move(rules, position, move, ruling))
    written = game.wire.write_move(move)
    if game.wire.write_move(read_move(game, rules, json.loads(json.dumps(written)))) != written:
        raise AssertionError("round-trip: the move reads back from JSON as another")
    if ruling.position != position:
        check_position(rules, ruling.position)
    return ruling


def _fail_on(rules: RuleSet, violations: Iterable[Violation]) -> None:
    for fault in violations:
        moves = "; ".join(map(view_of(registry.game_of(rules)).describe, fault.moves))
        raise AssertionError(f"{fault.name}: {fault.detail}" + (f", after: {moves}" if moves else ""))


def round_machine(rules: RuleSet | st.SearchStrategy[RuleSet]) -> type[RuleBasedStateMachine]:
    """A stateful test of whole rounds in which anyone tries anything: `TestRound = round_machine(rules).TestCase`."""
    rule_sets = st.just(rules) if isinstance(rules, RuleSet) else rules

    class Round(RuleBasedStateMachine):
        rule_set: RuleSet
        position: object

        @initialize(rule_set=rule_sets, data=st.data())
        def start(self, rule_set: RuleSet, data: st.DataObject) -> None:
            self.rule_set, self.position = rule_set, data.draw(positions(rule_set), label="position")
            check_position(rule_set, self.position)

        @rule(data=st.data())
        def anyone_tries_anything(self, data: st.DataObject) -> None:
            move = data.draw(any_moves(self.rule_set, self.position), label="move")
            self.position = check_move(self.rule_set, self.position, move).position

        @rule(steps=st.integers(1, 100), seed=SEEDS)
        def play_goes_on(self, steps: int, seed: int) -> None:
            before, self.position = self.position, walk(self.rule_set, self.position, steps, Random(seed))
            if self.position != before:
                check_position(self.rule_set, self.position)

    return Round
