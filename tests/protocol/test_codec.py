"""The codec's conventions, on classes that belong to no game."""

from dataclasses import dataclass

import pytest

from ligretto_spec import Card, InvalidInput
from ligretto_spec.protocol.codec import REQUIRED, Codec
from ligretto_spec.protocol.shapes import validate


@dataclass(frozen=True, kw_only=True)
class Seat:
    piles: tuple[tuple[Card, ...], ...]
    shown: Card | None
    debt: int = 0


@dataclass(frozen=True, kw_only=True)
class Table:
    seats: tuple[Seat, ...]
    over: bool = False


CODEC = Codec(keys={"over": REQUIRED})
TABLE = Table(seats=(Seat(piles=((), (Card("G4"),)), shown=None), Seat(piles=(), shown=Card("R1"), debt=2)))
DATA = {"seats": [{"piles": [[], ["G4"]], "shown": None}, {"piles": [], "shown": "R1", "debt": 2}], "over": False}


def read(data):
    return CODEC.reader(Table)(validate(CODEC.shape(Table), data), {Card: Card})


def test_a_default_is_left_out_unless_its_key_is_required():
    assert repr(CODEC.writer(Table)(TABLE)) == repr(DATA)


def test_what_is_written_reads_back():
    assert read(DATA) == TABLE


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"seats": []}, "over: this key is missing."),
        ({"seats": [{"piles": []}], "over": True}, "seats[0].shown: this key is missing."),
        ({"seats": [{"piles": [[], ["G1", "X"]], "shown": None}], "over": True}, 'seats[0]: piles[1][1]: "X" is not'),
    ],
)
def test_an_error_names_the_place(data, message):
    with pytest.raises(InvalidInput) as raised:
        read(data)
    assert str(raised.value).startswith(message)


def test_a_sketch_may_leave_out_any_key():
    assert validate(CODEC.shape(Table, sketch=True), {"seats": [{}]}) == {"seats": [{}]}


def test_toml_gets_back_only_the_nulls_that_are_required():
    assert CODEC.with_nulls(Table, {"seats": [{"piles": []}]}) == {"seats": [{"shown": None, "piles": []}]}
