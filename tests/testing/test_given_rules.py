"""Every function of `testing` takes rules in all the forms that `Match.start` does."""

import pytest

import ligretto_spec as ls
from ligretto_spec import testing

DEAL, FLIP = ls.deal(ls.Rules(), 2), ls.Flip(player=0)
USES = {
    "positions": testing.positions,
    "any_moves": lambda rules: testing.any_moves(rules, DEAL),
    "check_position": lambda rules: testing.check_position(rules, DEAL),
    "check_move": lambda rules: testing.check_move(rules, DEAL, FLIP),
    "assert_same": lambda rules: testing.assert_same(rules, DEAL, FLIP, ls.apply(ls.Rules(), DEAL, FLIP)),
    "lockstep": lambda rules: testing.lockstep(rules, dict, dict.update),
    "round_machine": testing.round_machine,
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_presets_name_is_taken_and_anything_that_is_no_rules_is_refused(use):
    use("ligretto")
    for wrong in ("ligreto", None, 3, ls.Rules):
        with pytest.raises(ls.InvalidInput, match=r"^rules: .*preset"):
            use(wrong)


def test_the_options_of_a_mapping_are_in_force():
    assert len(testing.check_move({"flip": {"count": 2}}, DEAL, FLIP).position.players[0].discard) == 2
