import re
from xml.etree import ElementTree

import pytest

from ligretto_spec.protocol import registry
from ligretto_spec.render.scene import Area, Pile, Scene, all_shown, hidden, top_shown
from ligretto_spec.render.svg import SYMBOLS, card_words, pile_svg, scene_html
from ligretto_spec.support.view import view_of

DEFINED = {symbol.get("id"): symbol for symbol in ElementTree.fromstring(SYMBOLS).iter("g")}


def drawn(pile, **how):
    return ElementTree.fromstring(pile_svg(pile, **how))


def pieces(svg):
    return [(int(piece.get("data-index")), "".join(piece.itertext())) for piece in svg.iter("g")]


def test_folded_cards_are_one_back_with_their_count_and_highest_index():
    pile = Pile(key="0.stack", label="stack", cards=("G5", "R1", "R2", "R3", "B10"), shown=frozenset({0, 4}))
    svg = drawn(pile)
    assert svg.get("data-key") == "0.stack"
    assert pieces(svg) == [(0, "5"), (3, "+3"), (4, "10")]
    assert svg.get("aria-label") == "stack: blue 10 on 3 cards on green 5"


def test_a_hidden_pile_gives_away_only_its_size():
    assert pile_svg(hidden("k", "hand", ["G5", "R1"])) == pile_svg(hidden("k", "hand", ["SA", "B7"]))
    assert pieces(drawn(hidden("k", "hand", ["G5", "R1"]))) == [(1, "2")]


def test_an_empty_place_is_drawn_and_named():
    svg = drawn(all_shown("k", "row", []))
    assert (svg.get("aria-label"), [each.get("class") for each in svg]) == ("row: empty", ["ls-gap"])


def test_a_centre_card_shows_its_owner():
    svg = drawn(top_shown("k", "", ["G1@0", "G2@11"]))
    assert [text.text for text in svg.iter("text")] == ["+1", "2", "11"]
    assert svg.get("aria-label") == "green 2 of seat 11 on 1 card"


@pytest.mark.parametrize(
    ("name", "words"),
    [("Y10", "yellow 10"), ("HQ", "queen of hearts"), ("SA@2", "ace of spades of seat 2"), ("R", "red die")],
)
def test_cards_in_words(name, words):
    assert card_words(name) == words


@pytest.mark.parametrize("variant", ["", "-edge"])
def test_each_suit_has_a_shape_of_its_own(variant):
    assert len({DEFINED[f"ls-{suit}{variant}"].find("path").get("d") for suit in "RGBYSHDC"}) == 8


@pytest.mark.parametrize("number", range(1, 7))
def test_a_die_has_as_many_pips_as_its_number(number):
    face = DEFINED[drawn(all_shown("k", "", [f"G{number}"]), pips=True).find("g/use").get("href")[1:]]
    assert len({(pip.get("x"), pip.get("y")) for pip in face.iter("use")}) == number


def test_only_marked_cards_are_framed_and_said_to_be():
    svg = drawn(all_shown("k", "", ["G1", "G2"]), marked={("k", 0), ("other", 1)})
    assert [piece.find("rect[@class='ls-mark']") is not None for piece in svg] == [True, False]
    assert svg.get("aria-label") == "green 2 on green 1 (marked)"


@pytest.mark.parametrize("pips", [False, True])
def test_a_long_pile_wraps_to_fit_a_phone(pips):
    svg = drawn(all_shown("k", "", ["R1"] * 52), pips=pips)
    _, _, width, height = map(int, svg.get("viewBox").split())
    corners = [tuple(map(int, re.findall(r"\d+", piece.get("transform", "0 0")))) for piece in svg]
    assert width <= 320
    assert len(set(corners)) == 52
    assert all(x + 36 < width and y + 36 < height for x, y in corners)


def test_text_stays_text():
    evil = "\"><script>alert('&')</script>"
    area = Area(label=evil, note=evil, piles=(all_shown(evil, evil, [evil + "\x00", "G1"]),))
    root = ElementTree.fromstring(scene_html(Scene(areas=(area,), note=evil)))
    assert root.find(".//script") is None
    assert root.find(".//svg").get("data-key") == evil
    assert "".join(root.itertext()).count(evil) == 5


@pytest.mark.parametrize("preset", registry.preset_files())
def test_every_deal_uses_only_symbols_that_exist(preset):
    rules = registry.preset(preset)
    game = registry.game_of(rules)
    scene = view_of(game).scene(rules, game.deal(rules, game.seats(rules)[0], 1))
    used = re.findall(r'href="#([^"]+)"', scene_html(scene, pips=view_of(game).pips) + SYMBOLS)
    assert set(used) <= set(DEFINED)
