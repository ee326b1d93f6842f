"""The address holds the table, and nothing in it is trusted."""

import json
from pathlib import Path

import pytest

from ligretto_spec.tools.playground import link

from .visitor import GREEN_PILE, RACE, Visitor, link_to, packed

FLIP = {"do": "flip", "player": 0}
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_link_shows_what_its_maker_saw():
    maker = Visitor(link_to())
    maker.enter("pg-rules-misplay", "fine")
    maker.enter("pg-other", "ligretto-fr")
    maker.press("pg-pile-0.row.1", GREEN_PILE)
    assert len(maker.link) < 700
    assert maker.press("pg-copy")["copy"] == maker.link
    friend = Visitor(maker.link)
    assert friend.html == maker.html
    assert friend.reply["reveal"] == "pg-comparison"
    assert "Under Ligretto (French rules): refused" in friend.panel("ruling")


def test_a_link_holds_a_race_that_has_not_landed():
    maker = Visitor(link_to())
    maker.press(*RACE)
    maker.enter("pg-time-1", "40")
    friend = Visitor(maker.link)
    assert (friend.html, friend.shown("pg-time-1")) == (maker.html, "40")


RELEASED = json.loads((Path(__file__).parent / "released_links.json").read_text())


def written(house):
    return " with ".join(filter(None, [house.preset.name, ", ".join(house.settings)]))


@pytest.mark.parametrize("made", RELEASED.values(), ids=RELEASED)
def test_a_link_of_the_first_release_opens(made):
    visitor = Visitor(made["link"])
    table = visitor.playground.state.table
    assert (written(table.house), table.other and written(table.other)) == (made["rules"], made["other"])
    assert [step.ruling.code for step in table.steps] == made["codes"]
    assert visitor.panel("ruling").startswith(f"Move {len(made['codes'])}.")
    assert "Player 2" in visitor.panel("board")


def test_a_seed_that_did_not_deal_the_position_is_not_shown():
    assert Visitor(link_to(seed=3)).shown("pg-seed") == ""


DAMAGED = {
    "cut short": (lambda: link_to()[:-9], "cut short"),
    "a changed letter": (lambda: link_to()[:50] + "AA" + link_to()[52:], "damaged"),
    "not Base64": (lambda: "v1=ø", "damaged"),
    "not UTF-8": (lambda: packed(b"\xff"), "damaged"),
    "a later version": (lambda: "v2=" + link_to()[3:], 'starts with "v2"'),
    "too long": (lambda: "v1=" + "A" * 30_000, "30,000 characters"),
    "too large unpacked": (lambda: packed(b" " * 2**20), "512 KiB"),
    "too deep": (lambda: packed(b"[" * 5000 + b"]" * 5000), "nested deeper"),
    "not an object": (lambda: packed(b"[]"), "expected an object"),
    "too many moves": (lambda: link_to(moves=[FLIP] * 1001), "1,000 moves"),
    "a lost card": (lambda: link_to(rules={"deck": {"ranks": 11}}), "position: "),
    "a seat too many": (lambda: link_to(moves=[FLIP | {"player": 2}]), "seat"),
    "a flip as the race": (lambda: link_to(race=FLIP), 'race: expected the move "race"'),
    "a racer too many": (
        lambda: link_to(race={"do": "race", "plays": [{"player": 2, "card": "G1", "onto": None}]}),
        "seat",
    ),
    "scores of another table": (lambda: link_to(rounds=[[1, 2, 3]]), "there are 2 players"),
    "a file as rules": (lambda: link_to(rules="variants/nerts.toml"), "cannot name a file"),
    "a file to extend": (lambda: link_to(other={"extends": "variants/nerts.toml"}), "cannot name a file"),
    "an unknown example": (lambda: "example=ligretto/no-such-thing", "is not an example of Ligretto"),
    "an unknown game": (lambda: "example=chess/castling", "is not a game"),
    "markup": (lambda: f"example=ligretto/{MARKUP}", MARKUP),
}


@pytest.mark.parametrize(("make", "words"), DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_link_gets_a_message_and_a_table(make, words):
    visitor = Visitor(make())
    assert visitor.reply["problem"]
    assert visitor.notice.startswith("This link cannot be opened: ")
    assert words in visitor.notice
    assert "pg-pile-0.stack" in visitor.controls()
    assert "<img" not in visitor.html


def test_names_in_a_link_never_become_markup():
    visitor = Visitor(link_to(rules={"name": MARKUP, "misplay": "fine"}, other={"name": MARKUP}, example=MARKUP))
    assert "problem" not in visitor.reply
    assert "<img" not in visitor.html


def test_a_table_takes_no_more_moves_than_a_link_holds():
    visitor = Visitor(link_to(moves=[FLIP] * 1000))
    assert "at most 1,000 moves" in visitor.send({"do": "move", "move": FLIP})["notice"]
    assert len(visitor.moves()) == 1000


def test_no_link_is_made_that_would_be_refused(monkeypatch):
    visitor = Visitor(link_to())
    monkeypatch.setattr(link, "LONGEST_LINK", 100)
    assert "too long for a link" in visitor.send({"do": "move", "move": FLIP})["notice"]
    assert "too long for a link" in visitor.press("pg-copy")["notice"]
    assert visitor.moves() == []
