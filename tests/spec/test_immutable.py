"""Nothing that the specification holds or hands out can be changed."""

import copy
import pickle
import pkgutil
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import cached_property
from importlib import import_module
from inspect import getmembers, ismethod, isroutine
from pathlib import PurePath
from random import Random
from types import MappingProxyType, ModuleType, NoneType
from typing import get_args, get_origin

import pytest

import ligretto_spec as ls
from ligretto_spec import spec
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core import cards
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import options_of
from ligretto_spec.spec.idiot.pile import series_ladder
from ligretto_spec.spec.ligretto import centre

from .test_arguments import FIELDS

MODULES = [each.name for each in pkgutil.walk_packages(spec.__path__, f"{spec.__name__}.")]
PLAIN = (NoneType, bool, int, float, str, range)


def mutable_parts(value, path="value", seen=None):
    """The path of each part of a value that can be changed. A type that is not known to be immutable counts."""
    seen = {} if seen is None else seen
    if type(value) in PLAIN or id(value) in seen:
        return
    seen[id(value)] = value
    parts = parts_of(value)
    if parts is None:
        yield path
    for name, part in parts or ():
        yield from mutable_parts(part, f"{path}.{name}", seen)


def parts_of(value):
    """The named parts of a value, or None if the value itself can be changed."""
    if isinstance(value, tuple | frozenset):
        return enumerate(value)
    if isinstance(value, MappingProxyType):
        return [*value.items(), *enumerate(value)]
    if isinstance(value, Field):
        return [("metadata", value.metadata)]
    if ismethod(value):
        return [("self", value.__self__)]
    if get_origin(value) or type(value).__module__ == "typing" or isinstance(value, ModuleType | PurePath):
        return ()
    if isinstance(value, type):
        return class_parts(value) if value.__module__.startswith(spec.__name__) else ()
    if isroutine(value) or isinstance(value, property | cached_property):
        return ()
    return attributes(value) if is_frozen(value) else None


def class_parts(kind):
    own = [(name, part) for name, part in named(kind) if not name.startswith("_") and not hasattr(part, "__get__")]
    return own + [(each.name, each) for each in (fields(kind) if is_dataclass(kind) else ())]


def named(scope):
    return [(name, part) for name, part in vars(scope).items() if not name.startswith("__") and part is not MISSING]


def attributes(value):
    names = [name for name, _ in getmembers(type(value), lambda member: isinstance(member, cached_property))]
    names += [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    return [(name, getattr(value, name)) for name in (*names, *getattr(value, "__dict__", ()))]


def is_frozen(value):
    return type(value).__dataclass_params__.frozen if is_dataclass(value) else isinstance(value, cards.Name)


def played(rules):
    """Positions, lists of moves, moves and rulings from a short random game."""
    game, rng = registry.game_of(rules), Random(0)
    position = game.deal(rules, 2, 0)
    for _ in range(60):
        yield (moves := game.legal_moves(rules, position, rng.randrange(2)))
        if moves:
            move = game.shuffled(rules, position, rng.choice(moves), rng)
            ruling = game.judge(rules, position, move)
            position = ruling.position
            yield from (move, ruling, position, game.judge(rules, position, move))
    if game.scores:
        yield game.scores(rules, position)


def as_lists(value):
    """The same value, built again from lists in place of its tuples."""
    if is_dataclass(value):
        return replace(value, **{each.name: as_lists(getattr(value, each.name)) for each in fields(value)})
    return [*map(as_lists, value)] if isinstance(value, tuple) else value


def test_the_walk_finds_a_list_however_deep_it_lies():
    deck = ls.Deck()
    vars(deck)["planted"] = MappingProxyType({"key": ([],)})
    assert list(mutable_parts(ls.Rules(deck=deck))) == ["value.deck.planted.key.0"]
    assert list(mutable_parts(({}, set(), Random()))) == ["value.0", "value.1", "value.2"]


@pytest.mark.parametrize("module", MODULES)
def test_no_module_holds_a_mutable_value(module):
    assert [path for name, value in named(import_module(module)) for path in mutable_parts(value, name)] == []


@pytest.mark.parametrize("preset", registry.preset_files())
def test_rules_and_what_they_give_are_immutable_and_can_be_copied(preset):
    rules = registry.preset(preset)
    values = (rules, *played(rules))
    assert list(mutable_parts(values)) == []
    for again in (pickle.loads(pickle.dumps(values)), copy.deepcopy(values)):
        assert again == values
        assert hash(again) == hash(values)
        assert list(mutable_parts(again)) == []


def test_cached_results_are_immutable():
    deck = ls.Deck()
    results = (
        centre.openings(deck, ((ls.Owned("G1@0"),),)),
        centre._fitting(deck),
        series_ladder(registry.default_rules("idiot").effects),
        keys_of(ls.Layout),
        options_of(ls.Rules),
    )
    assert list(mutable_parts(results)) == []


@pytest.mark.parametrize("name", registry.GAMES)
def test_lists_given_to_a_constructor_become_tuples(name):
    game, rules = registry.game_named(name), registry.default_rules(name)
    position, values = game.deal(rules, 2, 0), FIELDS[name] | {"player": 0, "at": None}
    kinds = get_args(import_module(game.module).Move)
    moves = tuple(kind(**{each.name: values[each.name] for each in fields(kind)}) for kind in kinds)
    assert list(mutable_parts((as_lists(position), as_lists(rules), moves))) == []
    assert as_lists(position) == position


@pytest.mark.parametrize("name", ["ligretto", "stress"])
def test_one_list_among_tuples_becomes_a_tuple(name):
    position = registry.game_named(name).deal(registry.default_rules(name), 2, 0)
    for value in (position, position.players[0]):
        for each in fields(value):
            assert replace(value, **{each.name: as_lists(getattr(value, each.name))}) == value
    for value, group in ((position, "centre"), (position.players[0], "row")):
        for piles in ((["pile"],), [("pile",)]):
            assert getattr(replace(value, **{group: piles}), group) == (("pile",),)


def test_a_board_may_be_given_as_a_dict():
    dice = import_module("ligretto_spec.dice")
    assert hash(dice.Position(players=(), board={"R": 2}).board) == hash(dice.Board(R=2))


def test_cards_and_dice_take_no_assignment():
    for piece in (ls.Card("G4"), ls.Owned("G4@0"), import_module("ligretto_spec.dice").Die("G4")):
        for name in ("rank", "card", "number", "__class__"):
            with pytest.raises(AttributeError, match="cannot be changed"):
                setattr(piece, name, type(piece))
            with pytest.raises(AttributeError, match="cannot be changed"):
                delattr(piece, name)


def test_changing_the_json_of_an_example_leaves_the_book_as_it_was():
    example = registry.game_named("ligretto").book.examples[0]
    example.request.clear()
    example.expect.clear()
    assert example.request
    assert example.expect


def test_the_openings_of_one_deck_or_centre_do_not_serve_another():
    up, down, piles = ls.Deck(), ls.Deck(order="down"), ((ls.Owned("G1@0"),),)
    ones = {"R1", "G1", "B1", "Y1"}
    assert set(centre.openings(up, piles)) == {*ones, "G2"}
    assert set(centre.openings(down, piles)) == {*ones, "G10"}
    assert set(centre.openings(down, ())) == ones
