"""The theorems of docs/theorems.md, at full size, under every option."""

from dataclasses import replace
from itertools import chain, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.stalemate import is_dead
from ligretto_spec.support.ligretto.properties import PROPERTIES
from ligretto_spec.support.ligretto.properties.memory import Memory
from ligretto_spec.support.ligretto.properties.order import commute, independent
from ligretto_spec.support.ligretto.properties.search import dead_by_search, stuck_by_search
from ligretto_spec.support.ligretto.properties.symmetry import Renaming, changes_ruling, keeps_contrast
from ligretto_spec.testing import any_moves, check_move, positions, round_machine, rule_sets

MISPLAYS = {"needs-one", "pile-complete", "wrong-colour", "wrong-number"}
QUICK = settings(max_examples=settings().max_examples // 5)
TABLES = rule_sets().flatmap(lambda rules: st.tuples(st.just(rules), positions(rules)))
CHANCE = st.integers(0, 2**32).map(Random)


def tries(rules, position, chance, count=12):
    """Some legal moves and some blunders. Drawing a table costs far more than trying a move on it."""
    legal = [move for seat in range(len(position.players)) for move in ls.legal_moves(rules, position, seat)]
    legal = [ls.shuffled(rules, position, move, chance) for move in (*legal, ls.Remedy())]
    return [*chance.sample(legal, min(count, len(legal))), *PROPERTIES.blunders(rules, position, chance)]


def rulings(rules, position, chance):
    return [ls.judge(rules, position, move) for move in tries(rules, position, chance)]


def cards_of(position, seat):
    player = position.players[seat]
    landed = [card.card for card in chain(*position.centre) if card.owner == seat]
    return sorted([*player.stack, *chain(*player.row), *player.hand, *player.discard, *landed])


@QUICK
@given(TABLES, CHANCE)
def test_a_valid_position_stays_valid(table, chance):
    rules, before = table
    for after in {ruling.position for ruling in rulings(rules, before, chance)}:
        assert ls.read_position(rules, ls.to_json(after)) == after
        assert all(cards_of(after, seat) == sorted(rules.deck.cards) for seat in range(len(after.players)))
        assert all(
            [card.card for card in p] == [*whole_pile(rules.deck, p[0].card.suit)[: len(p)]] for p in after.centre
        )


@QUICK
@given(TABLES, CHANCE)
def test_a_refusal_that_is_no_misplay_changes_nothing(table, chance):
    for ruling in rulings(*table, chance):
        assert ruling.legal or ruling.code in MISPLAYS or ruling.position == table[1]


@QUICK
@given(TABLES, CHANCE)
def test_a_finished_round_is_frozen(table, chance):
    rules, running = table
    over = replace(running, over=True)
    for move in tries(rules, running, chance):
        ruling = ls.judge(rules, over, move)
        assert (ruling.code, ruling.position) == ("round-over", over)


@QUICK
@given(TABLES, CHANCE)
def test_the_centre_only_grows(table, chance):
    for ruling in rulings(*table, chance):
        piles = {pile[0]: pile for pile in ruling.position.centre}
        assert all(piles[pile[0]][: len(pile)] == pile for pile in table[1].centre)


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
    chance = Random(0)
    accepted = [m for m in everything if ls.judge(rules, position, ls.shuffled(rules, position, m, chance)).legal]
    assert sorted(map(repr, ls.legal_moves(rules, position, seat))) == sorted(map(repr, accepted))


@QUICK
@given(TABLES, CHANCE)
def test_a_running_round_can_get_on_or_has_a_remedy(table, chance):
    rules, position = table
    remedy = ls.judge(rules, position, ls.shuffled(rules, position, ls.Remedy(), chance))
    assert position.over or remedy.legal == stuck_by_search(Memory(rules), position)


@QUICK
@given(rule_sets(), st.integers())
def test_stuck_and_dead_equal_their_definitions_by_search(rules, seed):
    chance = Random(f"{seed} {rules}")
    for _ in range(6):
        position, memory = PROPERTIES.corner(rules, 2, chance), Memory(rules)
        stuck = stuck_by_search(memory, position)
        assert ls.is_stuck(rules, position) == stuck
        assert is_dead(rules, position) == (stuck and dead_by_search(memory, position))


def may_reroute(rules, position, move):
    """A play onto a covered card, or any play of a race, can be late."""
    tops = {None, *(pile[-1] for pile in position.centre)}
    return rules.collision.reroute and (isinstance(move, ls.Race) or getattr(move, "onto", None) not in tops)


@QUICK
@given(TABLES, CHANCE)
def test_renaming_colours_or_seats_changes_no_ruling(table, chance):
    rules, position = table
    seats = range(len(position.players))
    namings = [dict(zip(rules.deck.suits, order, strict=True)) for order in permutations(rules.deck.suits)]
    allowed = [suits for suits in namings if keeps_contrast(rules, suits)]
    assert len(allowed) == (8 if getattr(rules.building, "colour", None) == "opposite" else 24)
    for move in tries(rules, position, chance, count=6):
        order = seats if may_reroute(rules, position, move) else chance.sample(seats, len(seats))
        assert not changes_ruling(rules, position, move, Renaming(suits=chance.choice(allowed), seats=order))


@QUICK
@given(TABLES, CHANCE)
def test_moves_of_different_seats_on_different_piles_commute(table, chance):
    rules, position = table
    moves = tries(rules, position, chance)
    for first, second in (chance.sample(moves, 2) for _ in range(60)):
        assert not independent(rules, position, first, second) or commute(rules, position, first, second)


def outcome(rules, position, plays):
    codes = {}
    for play in plays:
        ruling = ls.judge(rules, position, play)
        position, codes[play] = ruling.position, ruling.code
    return position, codes


@QUICK
@given(TABLES, CHANCE)
def test_a_race_is_some_order_of_its_plays(table, chance):
    rules, position = table
    for race in (move for move in PROPERTIES.blunders(rules, position, chance) if isinstance(move, ls.Race)):
        ruling = ls.judge(rules, position, race)
        assert not PROPERTIES.of_move(rules, position, race, ruling)
        if ruling.legal and rules.collision.kind != "both-back":
            codes = {play: each.code for play, each in zip(race.plays, ruling.plays, strict=True)}
            assert (ruling.position, codes) in [outcome(rules, position, order) for order in permutations(race.plays)]


@QUICK
@given(TABLES, CHANCE)
def test_a_score_keeps_within_its_bounds(table, chance):
    rules, before = table
    worth, cards = rules.scoring, 4 * rules.deck.ranks
    least = cards * min(0, worth.centre, worth.stack) + 4 * min(0, worth.ten) + min(0, worth.out)
    most = cards * max(0, worth.centre, worth.stack) + 4 * max(0, worth.ten) + max(0, worth.out)
    for player, score in zip(before.players, ls.scores(rules, before), strict=True):
        assert least <= score + player.fines <= most
    for ruling in rulings(rules, before, chance):
        misplayed = any(each.code in MISPLAYS for each in (ruling, *(ruling.plays or ())))
        for was, now in zip(before.players, ruling.position.players, strict=True):
            assert len(now.stack) <= len(was.stack) + (misplayed and rules.misplay.kind == "under-stack")


@QUICK
@given(TABLES, st.data())
def test_judging_is_pure_and_all_survives_json(table, data):
    move = data.draw(any_moves(*table))
    assert check_move(*table, move) == ls.judge(*table, move)


TestRound = round_machine(rule_sets()).TestCase
TestRound.settings = settings(max_examples=settings().max_examples // 15, stateful_step_count=12)


@pytest.mark.parametrize("preset", ["ligretto", "ligretto-2017", pytest.param("nerts", marks=pytest.mark.verify)])
def test_the_invariants_hold_from_the_deal_to_the_end(preset):
    rules, chance = ls.load_rules(preset), Random(1)
    position, theory = ls.deal(rules, 3, seed=1), PROPERTIES.remembering(rules)
    for _ in range(5000):
        legal = [move for seat in range(3) for move in ls.legal_moves(rules, position, seat)]
        eager = [move for move in legal if move.do in ("play", "refill", "call")]
        move = ls.Remedy() if ls.is_stuck(rules, position) else chance.choice(eager or legal)
        move = ls.shuffled(rules, position, move, chance)
        if chance.random() < 0.05:
            move = chance.choice([*PROPERTIES.blunders(rules, position, chance)])
        ruling = ls.judge(rules, position, move)
        assert [*theory.of_move(rules, position, move, ruling), *theory.of_position(rules, ruling.position)] == []
        if (position := ruling.position).over:
            break
    assert position.over
