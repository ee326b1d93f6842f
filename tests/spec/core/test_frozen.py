"""A value that is built the fast way is the same value in every respect."""

import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

import ligretto_spec as ls
from ligretto_spec.spec.core.frozen import fast_constructor
from ligretto_spec.spec.ligretto.centre import openings

FIELDS = {"stack": ("R1",), "row": (("G2",),), "hand": ("B3",), "discard": ("Y4",), "fines": 5}


def test_it_equals_hashes_pickles_and_changes_like_one_from_the_class():
    fast, plain = fast_constructor(ls.Player)(*FIELDS.values()), ls.Player(**FIELDS)
    assert (type(fast), fast, hash(fast), repr(fast)) == (ls.Player, plain, hash(plain), repr(plain))
    assert pickle.loads(pickle.dumps(fast)) == plain
    assert replace(fast, fines=0) == replace(plain, fines=0)


def test_it_is_frozen():
    fast = fast_constructor(ls.Player)(*FIELDS.values())
    with pytest.raises(FrozenInstanceError):
        fast.fines = 0
    with pytest.raises(FrozenInstanceError):
        del fast.fines


def test_the_openings_that_are_kept_serve_no_other_deck_or_centre():
    up, down, centre = ls.Deck(), ls.Deck(order="down"), ((ls.Owned("G1@0"),),)
    ones = {"R1", "G1", "B1", "Y1"}
    assert set(openings(up, centre)) == {*ones, "G2"}
    assert set(openings(down, centre)) == {*ones, "G10"}
    assert set(openings(down, ())) == ones
