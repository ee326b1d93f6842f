"""What a user writes. It must pass `mypy --strict`."""

from typing import assert_type

from hypothesis import given
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec import dice, idiot, stress
from ligretto_spec.testing import any_moves, check_move, check_position, positions, round_machine, rule_sets


@given(rules=rule_sets(misplay=ls.Fine(points=2)), data=st.data())
def check_my_rules(rules: ls.Rules, data: st.DataObject) -> None:
    position = assert_type(data.draw(positions(rules, players=3)), ls.Position)
    move = assert_type(data.draw(any_moves(rules, position)), ls.Move)
    check_position(rules, assert_type(check_move(rules, position, move), ls.Ruling).position)


assert_type(rule_sets(), st.SearchStrategy[ls.Rules])
Round = round_machine(rule_sets(ls.Rules)).TestCase
assert_type(positions(idiot.Rules()), st.SearchStrategy[idiot.Position])
assert_type(any_moves(dice.Rules(), dice.deal(dice.Rules(), 2)), st.SearchStrategy[dice.Move])


def check_a_report(report: ls.Report) -> stress.Ruling:
    rules = assert_type(stress.load_rules(report.rules), stress.Rules)
    return check_move(rules, stress.deal(rules), stress.Call(player=0))
