"""The strategies shrink to small cases, print what they drew, and suit Hypothesis's default settings."""

import re
from dataclasses import dataclass

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import ligretto_spec as ls
from ligretto_spec import dice, idiot, stress
from ligretto_spec.testing import any_moves, positions, round_machine

pytestmark = pytest.mark.slow

RULES = ls.Rules()
GAMES = [RULES, idiot.Rules(), dice.Rules(), stress.Rules()]
HEALTH_CHECKS = settings(suppress_health_check=())


def smallest(strategy, condition):
    return find(strategy, condition, settings=settings(max_examples=1000))


def test_a_centre_pile_of_three_shrinks_to_that_pile_alone():
    position = smallest(positions(RULES), lambda each: any(len(pile) >= 3 for pile in each.centre))
    assert (position.centre, len(position.players)) == ((("R1@0", "R2@0", "R3@0"),), 2)


def test_the_other_games_shrink_too():
    position = smallest(positions(idiot.Rules()), lambda each: len(each.pile) >= 3)
    assert (len(position.pile), len(position.players)) == (3, 2)
    position = smallest(positions(dice.Rules()), lambda each: len(each.players[0].dice) >= 3)
    assert [len(player.dice) for player in position.players] == [3, 1]
    position = smallest(positions(stress.Rules()), lambda each: len(each.centre[0]) >= 3)
    assert len(position.centre[0]) == 3


def test_a_race_shrinks_to_two_plays_without_times():
    race = smallest(any_moves(RULES, ls.deal(RULES, 4)), lambda move: isinstance(move, ls.Race))
    assert [(play.player, play.at) for play in race.plays] == [(0, None), (1, None)]


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.game)
def test_a_failure_shows_the_move_itself(rules):
    drawn = []

    @given(any_moves(rules, smallest(positions(rules), lambda each: True)))
    def never_a_play(move):
        drawn.append(move)
        assert move.do != "play"

    with pytest.raises(AssertionError) as failure:
        never_a_play()
    assert f"move={drawn[-1]!r}" in "".join(failure.value.__notes__)


@dataclass(frozen=True, kw_only=True)
class Loses(ls.Misplay):
    kind: str = "test.loses"

    def penalise(self, position, seat, card):
        return position.with_player(seat, position.players[seat].without(card))


def test_the_state_machine_shows_its_start_and_names_the_invariant():
    with pytest.raises(AssertionError, match="conservation: seat 0 has lost") as failure:
        run_state_machine_as_test(
            round_machine(ls.Rules(misplay=Loses())), settings=settings(report_multiple_bugs=False)
        )
    shown = "\n".join(failure.value.__notes__)
    assert "Position(" in shown
    assert "state.cards_are_conserved()" in shown


def test_the_state_machine_shows_each_move(monkeypatch):
    monkeypatch.setattr("ligretto_spec.spec.dice.invariants._others_are_untouched", lambda *arguments: False)
    monkeypatch.setattr("ligretto_spec.testing._machine.check_position", lambda *arguments: None)
    with pytest.raises(AssertionError, match=r"play-moves-one-die|roll-changes-numbers") as failure:
        run_state_machine_as_test(round_machine(dice.Rules()), settings=settings(report_multiple_bugs=False))
    assert re.search(r"state\.\w+\(move=(Play|Roll)\(player=0", "".join("".join(failure.value.__notes__).split()))


@pytest.mark.parametrize(
    ("rules", "players"),
    [*((rules, None) for rules in GAMES), (ls.Rules(deck=ls.Deck(ranks=13, max_players=32)), 32)],
    ids=["ligretto", "idiot", "dice", "stress", "largest"],
)
def test_no_health_check_fails(rules, players):
    sizes = []

    @settings(HEALTH_CHECKS, max_examples=20)
    @given(positions(rules, players=players), st.data())
    def draw(position, data):
        data.draw(any_moves(rules, position))
        sizes.append(len(position.players))

    draw()
    assert len(sizes) >= 20
    assert players is None or set(sizes) == {players}
