"""The running totals of the tools give the winners that the whole list of rounds gives."""

import ligretto_spec as ls
from ligretto_spec.tools.score_sheet import ScoreSheet


def test_the_totals_carry_over_negative_scores():
    sheet = ScoreSheet(ls.Rules(win=ls.Points(points=40)))
    assert [sheet.add(scores) for scores in ([14, 15], [20, -3], [-40, 0], [30, 28])] == [(), (), (), (1,)]
    assert sheet.totals == [24, 40]


def test_a_users_rule_sees_every_round():
    class TwoInARow(ls.Points):
        def winners(self, rounds):
            return (0,) if [scores[0] for scores in rounds[-2:]] == [1, 1] else ()

    sheet = ScoreSheet(ls.Rules(win=TwoInARow()))
    assert [sheet.add([score, 0]) for score in (1, 0, 1, 1)] == [(), (), (), (0,)]


def test_earlier_rounds_are_not_added_up_again():
    reads = []

    class Watched(list):
        def __iter__(self):
            reads.append(self)
            return super().__iter__()

    sheet = ScoreSheet(ls.Rules())
    for _ in range(100):
        sheet.add(Watched([0, 0]))
    assert len(reads) <= 200
