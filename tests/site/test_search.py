"""The site's search box, as a visitor uses it."""

import re

import pytest

pytestmark = pytest.mark.slow

ANSWERS = {
    "can I play a 1 from the stack?": r"#play\.from-stack|players/disputed/#.*1",
    "two cards at the same time": r"ligretto/#collision\.one-stays",
    "what happens when nobody can play": r"ligretto/#stalemate|players/.*#.*nobody",
    "wrong card penalty": r"ligretto/#misplay\.penalty|players/.*#.*wrong",
    "who wins": r"ligretto/#match\.win|players/.*#.*win",
    "how many players": r"ligretto/#deck\.players",
    "when do I refill the row": r"ligretto/#row\.refill|players/.*#.*fill",
    "can I use both hands": r"one-hand|players/.*#.*both-hands",
    "I forgot to shout ligretto": r"ligretto/#end\.call|players/.*#.*call",
    "when is the game over": r"ligretto/#match\.win|players/.*#.*game-end",
    "what does a 2 do in idiot": r"idiot/#(special\.reset|on-your-turn)",
    "who starts in idiot": r"idiot/#(setup\.start|deal)",
    "99 or 100": r"players/disputed/#.*99",
    "centre.ascending": r"ligretto/#centre\.ascending",
    "centre.same-colour": r"ligretto/#centre\.same-colour",
    "hand.flip": r"ligretto/#hand\.flip",
    "tutorial": r"/tutorial/",
    "center": r"ligretto/#(topic-)?centre",
    "color": r"ligretto/#centre\.same-colour",
    "simultaneous": r"ligretto/#(collision\.one-stays|topic-collision|play\.no-turns)",
    "nertz": r"games/nerts/",
    "dutch blitz vs nerts": r"presets/dutch-blitz-vs-nerts/",
    "legal_moves": r"reference/playing/",
}

# Each result is a page, with its best section under the title. The theme highlights the query in each address.
TOP_THREE = """() => {
    const results = [...document.querySelectorAll(".md-search-result__item")].slice(0, 3);
    const links = results.flatMap(result => [...result.querySelectorAll(":scope > a")].slice(0, 2));
    return links.length > 0 && links.map(link => link.href);
}"""


def top_three(page, query):
    box = page.get_by_role("textbox", name="Search")
    box.fill("")
    box.press("Backspace")
    page.locator(".md-search-result__item").first.wait_for(state="detached")
    box.fill(query)
    box.press("End")
    return [re.sub(r"\?[^#]*", "", link) for link in page.wait_for_function(TOP_THREE).json_value()]


def test_the_answer_is_in_the_top_three(page):
    page.goto(".")
    found = {query: top_three(page, query) for query in ANSWERS}
    assert {query: links for query, links in found.items() if not re.search(ANSWERS[query], " ".join(links))} == {}


def test_a_result_does_not_show_the_other_words_that_found_it(page):
    page.goto(".")
    top_three(page, "center")
    shown = page.locator(".md-search-result__list").inner_text().lower()
    assert "centre" in shown
    assert "center" not in shown
