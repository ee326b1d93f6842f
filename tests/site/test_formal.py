"""The formal pages: every block has a true caption, and the site typesets it whole at the width of a phone."""

import re
import unicodedata
from dataclasses import replace
from html import unescape

import pytest

from ligretto_spec import InvalidInput
from ligretto_spec.protocol import registry
from sitegen import formal, notation
from sitegen.markup import DOCS
from tests.docs.page import blocks

every_game = pytest.mark.parametrize("game", registry.GAMES)

CUT_OFF = """boxes => boxes.filter(box => {
    const text = document.createRange();
    text.selectNodeContents(box);
    const outer = box.getBoundingClientRect(), inner = [...text.getClientRects()].filter(each => each.width);
    const left = Math.max(outer.left, 0), right = Math.min(outer.right, innerWidth);
    return inner.some(each => each.left < left - 1 || each.right > right + 1);
}).map(box => box.id || box.textContent)"""

HAS_A_BAR = """rule => {
    const [premises, conclusion] = [".premises", ".conclusion"].map(part => rule.querySelector(part));
    const [above, below] = [premises, conclusion].map(part => part.getBoundingClientRect());
    return parseFloat(getComputedStyle(conclusion).borderTopWidth) >= 1
        && above.bottom <= below.top + 1 && below.width >= above.width - 1;
}"""


def page_of(game):
    return (DOCS / "formal" / f"{game}.md").read_text(encoding="utf-8")


def definitions(game):
    return list(formal.definitions_in(page_of(game)))


def symbols(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


@every_game
def test_every_block_has_a_caption_with_its_name_its_own_anchor_and_its_rules(game):
    found = definitions(game)
    assert [each.text for each in found] == [block.text for block in blocks(page_of(game)) if block.language == "text"]
    assert len({each.anchor for each in found}) == len(found)
    for each in found:
        assert each.name.split()[0] == (notation.BAR.search(each.text) or re.match(r"([\w-]+)", each.text))[1]
        assert each.rules
        assert re.findall(r"\((.+?)\)", each.links) == [f"../rules/{game}.md#{rule}" for rule in each.rules]


def test_every_block_of_ligretto_links_to_the_lean_declaration_of_its_name():
    for each in definitions("ligretto"):
        name, whole_name = (re.sub(r"\W", "", text).lower() for text in (each.name.split()[0], each.name))
        assert each.twin.lower() in (name, whole_name)
        assert formal.twin_source(each).split()[1] == each.twin


def test_a_link_to_a_file_without_the_twin_is_an_error():
    deck = replace(definitions("ligretto")[0], lean_file="proofs/Model/Rules.lean")  # which has DeckOption
    with pytest.raises(InvalidInput, match=r"Rules\.lean, which does not declare Deck\."):
        formal.twin_source(deck)


@every_game
def test_typesetting_keeps_every_symbol_in_order(game):
    for each in definitions(game):
        shown = unescape(re.sub(r"<.*?>", "", notation.typeset(each.text, "#")))
        name = each.name if notation.BAR.search(each.text) else ""
        assert symbols(shown) == symbols(name + notation.BAR.sub("", each.text))


@pytest.mark.slow
@pytest.mark.parametrize("width", [390, 700, 1280])
@every_game
def test_no_block_is_cut_off_and_each_inference_rule_has_a_bar(page, game, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"formal/{game}/")
    page.locator(".formal details").evaluate_all("twins => twins.forEach(twin => twin.open = true)")
    found = definitions(game)
    assert page.locator(".formal").evaluate_all("boxes => boxes.map(box => box.id)") == [each.anchor for each in found]
    assert page.locator(".formal, .md-typeset pre > code").evaluate_all(CUT_OFF) == []
    bars = page.locator(".formal .inference").evaluate_all(f"rules => rules.map({HAS_A_BAR})")
    assert bars == [True for each in found if notation.BAR.search(each.text)]


@pytest.mark.slow
def test_a_line_that_does_not_wrap_counts_as_cut_off(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("formal/ligretto/")
    page.add_style_tag(content="#def-valid * { white-space: nowrap }")
    assert page.locator(".formal").evaluate_all(CUT_OFF) == ["def-valid"]


@pytest.mark.slow
def test_a_reader_goes_from_an_inference_rule_to_its_twin_to_its_rule_and_back(page):
    page.goto("formal/ligretto/#rule-play-open")
    box = page.locator(":target")
    box.get_by_text("Lean: PlayOpen").click()
    assert box.locator("pre").inner_text().startswith("theorem PlayOpen")
    box.get_by_role("link", name="centre.opens-with-one").click()
    page.wait_for_url("**/rules/ligretto/#centre.opens-with-one")
    page.goto("rules/ligretto/centre/")
    page.get_by_text("Formally").first.click()
    page.get_by_role("link", name="Play-Open").click()
    page.wait_for_url("**/formal/ligretto/#rule-play-open")
