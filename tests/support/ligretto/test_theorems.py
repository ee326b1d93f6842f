"""The theorems of docs/theorems.md, at full size, under every option."""

from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.stalemate import is_dead
from ligretto_spec.support.ligretto.game import GAME
from ligretto_spec.support.ligretto.properties import PROPERTIES, keeps_contrast, recoloured
from ligretto_spec.support.ligretto.properties.memory import Memory, misplays_of
from ligretto_spec.support.ligretto.properties.order import commute, independent
from ligretto_spec.support.ligretto.properties.search import dead_by_search, stuck_by_search
from ligretto_spec.support.properties import Renaming
from ligretto_spec.testing import any_moves, check_move, positions, rule_sets
from ligretto_spec.testing._choices import Choose
from ligretto_spec.testing._ligretto import race
from tests.spec.examples import steps

QUICK = settings(max_examples=settings().max_examples // 3)
TABLES = rule_sets().flatmap(lambda rules: st.tuples(st.just(rules), positions(rules)))
STEPS = steps(rule_sets(), drawn=10)


@QUICK
@given(STEPS)
def test_a_valid_position_stays_valid(steps):
    for rules, _, _, ruling in steps:
        assert ls.read_position(rules, ls.to_json(ruling.position)) == ruling.position


@QUICK
@given(TABLES, st.data())
def test_legal_moves_are_exactly_those_that_judge_accepts(table, data):
    rules, position = table
    seat = data.draw(st.integers(0, len(position.players) - 1))
    player, tops = position.players[seat], [None, *(pile[-1] for pile in position.centre)]
    slots = range(-1, len(player.row) + 1)
    everything = [
        *(ls.Play(player=seat, card=card, onto=top) for card in rules.deck.cards for top in tops),
        *(ls.Build(player=seat, card=card, slot=slot) for card in rules.deck.cards for slot in slots),
        *(ls.Refill(player=seat, slot=slot) for slot in slots),
        *(kind(player=seat) for kind in (ls.Flip, ls.Recycle, ls.Call)),
    ]
    rng = Random(0)
    accepted = [m for m in everything if ls.judge(rules, position, ls.shuffled(rules, position, m, rng)).legal]
    assert sorted(map(repr, ls.legal_moves(rules, position, seat))) == sorted(map(repr, accepted))


@QUICK
@given(TABLES)
def test_a_running_round_can_make_progress_or_has_a_remedy(table):
    rules, position = table
    remedy = ls.judge(rules, position, ls.shuffled(rules, position, ls.Remedy(), Random(0)))
    by_agreement = rules.stalemate.trigger == "agreement"
    assert position.over or remedy.legal == (by_agreement or stuck_by_search(Memory(rules), position))


@QUICK
@given(rule_sets(), st.data())
def test_stuck_and_dead_equal_their_definitions_by_search(rules, data):
    for _ in range(6):
        position, memory = data.draw(positions(rules, players=2)), Memory(rules)
        stuck = stuck_by_search(memory, position)
        assert ls.is_stuck(rules, position) == stuck
        assert is_dead(rules, position) == (stuck and dead_by_search(memory, position))


def may_reroute(rules, position, move):
    """A play onto a covered card, or any play of a race, can be late."""
    tops = {None, *(pile[-1] for pile in position.centre)}
    return rules.collision.reroute and (isinstance(move, ls.Race) or getattr(move, "onto", None) not in tops)


@QUICK
@given(STEPS, st.data())
def test_renaming_colours_or_seats_changes_no_ruling(steps, data):
    rules, position, _, _ = steps[0]
    suits, seats = rules.deck.suits, range(len(position.players))
    namings = [recoloured(rules, dict(zip(suits, order, strict=True))) for order in permutations(suits)]
    allowed = [cards for cards in namings if keeps_contrast(rules, cards)]
    assert len(allowed) == (8 if getattr(rules.building, "colour", None) == "opposite" else 24)
    cards, order = data.draw(st.sampled_from(allowed)), dict(enumerate(data.draw(st.permutations(seats))))
    for _, _, move, ruling in steps:
        renaming = Renaming(cards, None if may_reroute(rules, position, move) else order)
        assert not PROPERTIES(GAME, rules).changes_ruling(renaming, position, move, ruling)


@QUICK
@given(STEPS)
def test_moves_of_different_seats_on_different_piles_commute(steps):
    for (rules, position, first, _), (_, _, second, _) in combinations(steps, 2):
        assert not independent(rules, position, first, second) or commute(rules, position, first, second)


def outcome(rules, position, plays):
    codes = {}
    for play in plays:
        ruling = ls.judge(rules, position, play)
        position, codes[play] = ruling.position, ruling.code
    return position, codes


@st.composite
def races(draw, rules, position):
    return race(Choose(draw), rules, position)


@QUICK
@given(TABLES, st.data())
def test_a_race_is_some_order_of_its_plays(table, data):
    rules, position = table
    for move in (data.draw(races(rules, position)) for _ in range(3)):
        ruling = ls.judge(rules, position, move)
        assert not PROPERTIES(GAME, rules).of_move(position, move, ruling)
        if ruling.legal and rules.collision.kind != "both-back":
            is_timed = rules.collision.kind == "first-to-reach" and all(play.at for play in move.plays)
            order = sorted(move.plays, key=lambda play: play.at) if is_timed else move.plays
            codes = {play: each.code for play, each in zip(move.plays, ruling.plays, strict=True)}
            assert (ruling.position, codes) == outcome(rules, position, order)


@QUICK
@given(TABLES, st.data())
def test_judging_is_pure_and_all_survives_json(table, data):
    move = data.draw(any_moves(*table))
    assert check_move(*table, move) == ls.judge(*table, move)


@pytest.mark.parametrize("preset", ["ligretto", "ligretto-2017", pytest.param("nerts", marks=pytest.mark.verify)])
def test_the_invariants_hold_from_the_deal_to_the_end(preset):
    rules, rng = ls.load_rules(preset), Random(1)
    position, properties = ls.deal(rules, 3, seed=1), PROPERTIES(GAME, rules)
    for _ in range(5000):
        legal = [move for seat in range(3) for move in ls.legal_moves(rules, position, seat)]
        eager = [move for move in legal if move.do in ("play", "refill", "call")]
        move = ls.Remedy() if ls.is_stuck(rules, position) else rng.choice(eager or legal)
        move = ls.shuffled(rules, position, move, rng)
        if rng.random() < 0.05:
            move = rng.choice(misplays_of(rules, position, rng.randrange(3)) or [move])
        ruling = ls.judge(rules, position, move)
        assert [*properties.of_move(position, move, ruling), *properties.of_position(ruling.position)] == []
        if (position := ruling.position).over:
            break
    assert position.over
