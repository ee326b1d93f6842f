"""The invariants and theorems as assertions."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.values import read_move, read_position
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling as AnyRuling
from ligretto_spec.support.properties import Violation, properties_of
from ligretto_spec.support.view import view_of

from ._given import loaded

if TYPE_CHECKING:
    import ligretto_spec as ls
    from ligretto_spec import dice, idiot, stress


def check_position(rules: RuleSet, position: object) -> None:
    """Raise `AssertionError`, naming the invariant, unless all that must hold of a position does."""
    rules = loaded(rules)
    game = registry.game_of(rules)
    fail_on(rules, properties_of(game)(game, rules).of_position(position))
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
    """Judge a move in a valid position, check the ruling and the position that follows, and return the ruling."""
    rules = loaded(rules)
    game = registry.game_of(rules)
    inputs = repr((rules, position, move))
    ruling = game.judge(rules, position, move)
    if inputs != repr((rules, position, move)) or ruling != game.judge(rules, position, move):
        raise AssertionError("purity: judging changed its inputs, or gave another ruling the second time")
    fail_on(rules, properties_of(game)(game, rules).of_move(position, move, ruling))
    written = game.wire.write_move(move)
    if game.wire.write_move(read_move(game, rules, json.loads(json.dumps(written)))) != written:
        raise AssertionError("round-trip: the move reads back from JSON as another")
    if ruling.position != position:
        check_position(rules, ruling.position)
    return ruling


def fail_on(rules: RuleSet, violations: Iterable[Violation]) -> None:
    """Raise `AssertionError` for the first violation, if there is one."""
    for fault in violations:
        moves = "; ".join(map(view_of(registry.game_of(rules)).describe, fault.moves))
        raise AssertionError(f"{fault.name}: {fault.detail}" + (f", after: {moves}" if moves else ""))
