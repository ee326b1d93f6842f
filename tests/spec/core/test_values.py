import copy
import pickle

import pytest

from ligretto_spec import Card, InvalidInput, Owned
from ligretto_spec.spec.core.errors import error_context, quoted


@pytest.mark.parametrize(("typed", "name"), [("4g", "G4"), (" r10 ", "R10"), ("AS", "SA"), ("H1", "HA"), ("13d", "DK")])
def test_a_card_is_read_in_any_case_and_order(typed, name):
    assert Card(typed) == name
    assert Card(typed) is Card(name) is copy.deepcopy(Card(name)) is pickle.loads(pickle.dumps(Card(name)))


@pytest.mark.parametrize("typed", ["", "G", "G0", "G14", "GK", "G4@1", 4, None])
def test_anything_else_is_no_card(typed):
    with pytest.raises(InvalidInput, match=r"is not a card|names an owner"):
        Card(typed)


@pytest.mark.parametrize("typed", ["G4", "G4@", "G4@-1", "G4@²", "G4@1@1"])
def test_a_centre_card_needs_a_seat(typed):
    with pytest.raises(InvalidInput, match="G4@0"):
        Owned(typed)


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card("G4").rank = 5
    assert (Owned("4g@1").card.rank, Owned("4g@1").owner) == (4, 1)


def test_places_nest_and_the_innermost_code_stays():
    with pytest.raises(InvalidInput) as raised, error_context("file", "bad-rules"), error_context("key", "too-large"):
        raise InvalidInput("wrong.")
    again = pickle.loads(pickle.dumps(raised.value))
    assert (str(again), again.code) == ("file: key: wrong.", "too-large")


def test_a_quoted_value_is_short_and_safe_to_print():
    assert quoted("x" * 1000) == '"' + "x" * 59 + "..."
    assert quoted("\x1b\x9b\ud800").isascii()


def test_a_cards_colour_is_its_suit():
    assert (Card("4g").colour, Card("AS").colour) == ("G", "S")
