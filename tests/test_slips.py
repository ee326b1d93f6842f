"""A beginner's slips with the typed functions get `InvalidInput` and the mend, in every game."""

from dataclasses import dataclass
from importlib import import_module
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry

every_game = pytest.mark.parametrize("name", registry.GAMES)


def table(name):
    """A game's public module, its rules, a deal, and a legal move there."""
    module, rules = import_module(registry.game_named(name).module), registry.default_rules(name)
    position = module.deal(rules, 2)
    return module, rules, position, [move for seat in (0, 1) for move in module.legal_moves(rules, position, seat)][-1]


def calls(module, move):
    """Each function of rules and a position."""
    yield lambda rules, position: module.judge(rules, position, move)
    yield lambda rules, position: module.apply(rules, position, move)
    yield lambda rules, position: module.legal_moves(rules, position, 0)
    yield lambda rules, position: module.shuffled(rules, position, move, Random(0))
    yield from (getattr(module, name) for name in ("is_stuck", "scores") if name in module.__all__)


@every_game
def test_rules_that_were_not_loaded_or_are_another_games(name):
    module, rules, position, move = table(name)
    others = [registry.default_rules(other) for other in registry.GAMES if other != name]
    alone = [lambda rules, _: module.deal(rules, 2), lambda rules, _: module.winners(rules, [[1, 0]])]
    for wrong in (rules.name, None, ls.to_json(rules), *others):
        for call in (*calls(module, move), *alone):
            with pytest.raises(ls.InvalidInput, match=rf"Get one from {module.__name__}\.load_rules"):
                call(wrong, position)


@every_game
def test_a_position_that_was_not_read_or_is_another_games(name):
    module, rules, position, move = table(name)
    for wrong in (ls.to_json(position), None, *(table(other)[2] for other in registry.GAMES if other != name)):
        for call in calls(module, move):
            with pytest.raises(ls.InvalidInput, match=rf"Get one from {module.__name__}\.read_position"):
                call(rules, wrong)


@pytest.mark.parametrize(("dealt", "passed"), [("ligretto", "nerts"), ("nerts", "ligretto")])
@pytest.mark.parametrize("call", [lambda *table: ls.legal_moves(*table, 0), ls.is_stuck, ls.scores])
def test_a_position_of_another_deck(dealt, passed, call):
    position = ls.deal(ls.load_rules(dealt), 2)
    top = position.players[0].stack[-1]
    with pytest.raises(ls.InvalidInput) as raised:
        call(ls.load_rules(passed), position)
    assert str(raised.value) == (
        f"the position holds {top}, which the deck of these rules lacks. Pass the rules that it was made under."
    )


@pytest.mark.parametrize("pile", ["hand", "discard"])
def test_another_deck_is_seen_without_a_stack_too(pile):
    position = ls.read_sketch(ls.Rules(), {"players": [{"stack": [], "hand": [], "discard": [], pile: ["...", "G5"]}]})
    with pytest.raises(ls.InvalidInput, match="the position holds G5,"):
        ls.scores(ls.load_rules("nerts"), position)


def test_a_position_of_a_longer_deck():
    position = ls.read_sketch(ls.Rules(), {"players": [{"stack": ["...", "G2"], "row": [["R10"]]}]})
    with pytest.raises(ls.InvalidInput, match=r"^the position does not fit these rules: .*the deck has no"):
        ls.legal_moves(ls.Rules(deck=ls.Deck(ranks=9), building=ls.BuildDown()), position, 0)


def test_a_fault_in_a_users_own_kind_is_not_taken_for_a_slip():
    @dataclass(frozen=True, kw_only=True)
    class Faulty(ls.Misplay):
        kind: str = "test.faulty"

        def penalise(self, position, seat, card):
            raise KeyError("mine")

    rules = ls.Rules(misplay=Faulty())
    with pytest.raises(KeyError, match="mine"):
        ls.judge(rules, ls.read_sketch(rules, {"players": [{"row": ["G5"]}]}), ls.Play(player=0, card="G5", onto=None))


@pytest.mark.parametrize("seat", [-1, 2, True, "0"])
def test_legal_moves_of_a_seat_that_is_not_there(seat):
    with pytest.raises(ls.InvalidInput, match=r"The seats at this table are 0 to 1\."):
        ls.legal_moves(ls.Rules(), ls.deal(ls.Rules(), 2), seat)


@every_game
def test_load_rules_narrows_a_rule_set_to_its_game(name):
    module, rules, _, _ = table(name)
    assert module.load_rules(rules) is rules
    with pytest.raises(ls.InvalidInput, match="these are rules of"):
        module.load_rules(next(registry.default_rules(other) for other in registry.GAMES if other != name))


def test_a_cards_colour_is_its_suit():
    assert (ls.Card("4g").colour, ls.Card("AS").colour) == ("G", "S")


def test_a_fault_in_a_users_policy_is_not_taken_for_a_slip():
    class Broken(ls.AnyFromStack):
        def allows(self, number):
            raise KeyError("my own fault")

    with pytest.raises(KeyError, match="my own fault"):
        ls.legal_moves(ls.Rules(stack_play=Broken()), ls.deal(ls.Rules(), players=2, seed=1), player=0)
