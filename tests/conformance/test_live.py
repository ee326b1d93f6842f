"""`check` and `identify` on programs that deal for themselves and keep their game."""

import pytest

import ligretto_spec as ls
from tests.engines.live import Live
from tests.engines.questions import NAIVE

QUICK = 0.15


@pytest.mark.parametrize("game", NAIVE)
def test_a_right_engine_conforms(game):
    engine = NAIVE[game]()
    report = ls.check(Live(engine), engine.rules, effort=QUICK)
    assert report.verdict == "conforms", str(report)
    assert len(report.passed) >= 7
