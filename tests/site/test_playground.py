"""The playground in a real browser. Starting Python takes seconds, so most tests share one tab."""

import json
import subprocess
import sys

import pytest

from ligretto_spec.protocol import registry
from tests.tools.playground.visitor import GREEN_PILE, LEGAL, MISPLAY, RACE, link_to

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 780}
PATIENCE_MS = 300_000


class Tab:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)

    def settle(self):
        self.page.wait_for_selector('#pg[data-busy="false"]')

    def load(self, address):
        self.page.goto(address)
        self.settle()

    def visit(self, link):
        """Change the address, as one does who pastes a link."""
        self.page.evaluate(
            """link => new Promise(done => {
                history.replaceState(null, "", "#elsewhere");
                addEventListener("hashchange", done, { once: true });
                location.hash = link;
            })""",
            link,
        )
        self.settle()

    def back(self):
        self.page.evaluate(
            "() => new Promise(done => { addEventListener('hashchange', done, { once: true }); history.back(); })"
        )
        self.settle()

    def shows(self, selector):
        """Whether the middle of an element is on the screen, with nothing in front of it."""
        return self.page.locator(selector).evaluate(
            """element => {
                const { x, y, width, height } = element.getBoundingClientRect();
                return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            }"""
        )

    def element(self, name):
        return self.page.locator(f'[id="{name}"]')

    def click(self, *names):
        for name in names:
            self.element(name).click()
            self.settle()

    def choose(self, name, value):
        self.element(name).select_option(value)
        self.settle()

    def house_rule(self, setting):
        if not self.element(f"pg-rules-{setting}").is_visible():
            self.page.locator("#pg-rules-options > summary").click()
        self.click(f"pg-rules-{setting}")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def tab_to(self, name, key="Tab"):
        for _ in range(80):
            if self.focus == name:
                return
            self.page.keyboard.press(key)
        pytest.fail(f"{key} never reaches {name}")

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.id")

    @property
    def notice(self):
        return self.page.locator("#pg-notice[role=status]").inner_text()

    @property
    def scores(self):
        return [int(score.split()[0]) for score in self.page.locator("#pg-board .pg-score").all_inner_texts()]

    @property
    def ruling(self):
        return " ".join(self.element("pg-ruling").inner_text().split())


@pytest.fixture(scope="module")
def loaded(browser, site_url):
    """One tab, with all that it asks for and every error of its scripts."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    tab = Tab(context.new_page())
    tab.requests, tab.errors = [], []
    context.on("request", lambda request: tab.requests.append(request.url))
    context.on("weberror", lambda error: tab.errors.append(str(error.error)))
    context.route(lambda url: not url.startswith(site_url), lambda route: route.abort())
    tab.load(f"{site_url}playground/")
    assert tab.element("pg").get_attribute("data-state") == "ready", tab.element("pg-reason").text_content()
    yield tab
    context.close()


@pytest.fixture
def tab(loaded, site_url):
    loaded.page.set_viewport_size({"width": 1280, "height": 900})
    loaded.page.evaluate("document.querySelectorAll('#pg details').forEach(fold => fold.open = false)")
    loaded.visit(link_to())
    yield loaded
    assert loaded.errors == []
    assert [url for url in loaded.requests if not url.removeprefix("blob:").startswith(site_url)] == []


def test_python_comes_from_the_site_itself(tab, site_url):
    assert f"{site_url}playground/runtime/pyodide.asm.wasm" in tab.requests


def test_no_other_page_loads_python(site):
    pages = [path for path in site.rglob("*.html") if b"playground.js" in path.read_bytes()]
    assert pages == [site / "playground" / "index.html"]


def test_a_deal_and_the_way_back(tab):
    tab.choose("pg-players", "4")
    assert tab.notice == "Dealt Ligretto for 4 players."
    assert tab.scores == [-20] * 4
    tab.back()
    assert (tab.scores, tab.element("pg-players").input_value()) == ([-3, -5], "2")


def test_a_race_survives_a_house_rule_and_back_restores_both_after_another_game(tab):
    tab.click(*RACE)
    tab.house_rule("collision=both-back")
    tab.choose("pg-preset", "stress")
    assert "they all go back" in tab.notice
    tab.back()
    assert tab.element("pg-rules-collision=both-back").is_checked()
    tab.click("pg-race")
    assert tab.page.locator("#pg-ruling li strong").all_inner_texts() == ["Refused", "Refused"]


def test_a_situation_is_set_up_and_played_on_a_phone(tab):
    tab.page.set_viewport_size(PHONE)
    tab.click("pg-arrange", "pg-pile-0.row.1", "pg-use-R2", "pg-place-1")
    place = tab.element("pg-use-Y1").bounding_box()
    tab.click("pg-use-Y1")
    assert tab.shows("#pg-invalid")
    assert tab.element("pg-use-Y1").bounding_box() == place
    tab.click("pg-undo", "pg-pile-centre.new", "pg-use-R1")
    assert all(map(tab.shows, ["#pg-use-R1", "#pg-remove", "#pg-select-seat"]))
    tab.click("pg-arrange", "pg-pile-0.row.1", "pg-pile-centre.R1@0")
    assert tab.ruling.startswith("Move 1. Player 1 plays red 2 onto red 1. Legal")
    assert tab.scores == [3 - 2 * 1, -5]


def test_no_button_moves_under_the_finger_on_a_phone(tab):
    tab.page.set_viewport_size(PHONE)
    tab.element("pg-2-flip").scroll_into_view_if_needed()
    names = ("pg-2-flip", "pg-2-recycle", "pg-undo", "pg-redo", "pg-cancel")
    tab.click("pg-2-flip")
    places = [tab.element(name).bounding_box() for name in names]
    # Eleven flips empty the hand. The twelfth is refused, which makes the ruling longer.
    for name in (*["pg-2-flip"] * 11, "pg-2-recycle", "pg-undo", "pg-pile-1.row.0", "pg-cancel"):
        box = tab.element(name).bounding_box()
        tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.settle()
        assert [tab.element(each).bounding_box() for each in names] == places, name
    assert tab.ruling.startswith("Move 12. Player 2 flips. Refused")


def test_a_misplay_leads_to_its_rule_and_no_link_is_dead(tab, site_url, page):
    tab.click(*MISPLAY)
    rule = tab.page.locator("#pg-ruling .pg-refused a").evaluate("link => link.href")
    page.goto(rule)
    assert page.locator(":target").get_attribute("id") == "centre.same-colour"
    links = tab.page.locator("#pg a").evaluate_all("links => links.map(link => link.href)")
    assert [link for link in links if not page.request.get(link).ok] == []


def test_a_change_of_rules_judges_the_move_again(tab):
    tab.click(*MISPLAY)
    tab.house_rule("misplay=fine")
    tab.element("pg-rules-misplay-points").fill("4")
    tab.keys("Enter")
    assert tab.scores == [-7, -5]
    assert tab.focus == "pg-rules-misplay-points"


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_a_refused_value_is_explained_in_view_and_put_back(tab, key):
    tab.page.locator("#pg-rules-options > summary").click()
    tab.element("pg-rules-layout-stack").fill("40")
    tab.keys(key)
    assert "more than the deck's 40 cards" in tab.notice
    assert tab.shows("#pg-notice")
    assert tab.element("pg-rules-layout-stack").input_value() == "10"


def test_a_refused_choice_is_put_back(tab):
    tab.choose("pg-preset", "nerts")
    tab.house_rule("building-step=any")
    assert tab.notice.startswith("The rule was not changed.")
    assert tab.element("pg-rules-building-step=one").is_checked()


def test_both_rulings_of_a_race_show_on_a_phone(tab):
    tab.page.set_viewport_size(PHONE)
    tab.click(*RACE, "pg-race", "pg-if-collision=both-back")
    assert all(map(tab.shows, ["#pg-ruling .pg-legal", "#pg-ruling .pg-refused", "#pg-ruling .pg-second"]))


def test_a_race_under_two_rule_sets(tab):
    tab.click(*RACE)
    tab.element("pg-time-1").fill("soon")
    tab.click("pg-race")
    assert '"soon" is not a time' in tab.notice
    assert tab.element("pg-time-1").input_value() == "200"
    tab.element("pg-time-1").fill("40")
    tab.click("pg-race", "pg-if-collision=first-to-reach")
    assert tab.page.locator(".pg-sides li strong").all_inner_texts() == ["Lands", "Refused", "Refused", "Lands"]
    address = tab.page.url
    tab.page.get_by_role("link", name="See both").click()
    assert tab.page.url == address


def test_a_card_under_a_built_pile_is_picked_where_it_shows(tab):
    tab.visit(link_to({"players": [{"row": [["S9", "H8", "C7"], ["C9"]]}]}, "nerts"))
    eight = tab.page.locator('[data-key="0.row.0"] [data-index="1"] text').bounding_box()
    tab.page.mouse.click(eight["x"] + eight["width"] / 2, eight["y"] + eight["height"] / 2)
    tab.settle()
    assert tab.notice.startswith("You hold the 8 of hearts.")


def test_the_keyboard_alone_plays_and_keeps_its_focus(tab):
    tab.element("pg-preset").focus()
    tab.tab_to("pg-pile-0.stack")
    tab.keys("ArrowDown")
    assert tab.focus == "pg-pile-1.stack"
    tab.keys("ArrowUp", "ArrowRight", "Enter")
    assert tab.focus == GREEN_PILE
    tab.keys("Escape")
    assert tab.focus == "pg-pile-0.row.0"
    tab.keys("Space", "Enter")
    assert (tab.scores, tab.focus) == ([0, -5], "pg-pile-0.row.0")
    assert tab.page.evaluate("getComputedStyle(document.activeElement).outlineWidth") == "3px"
    tab.keys("ArrowLeft", "Enter", "Enter", "Enter", "Escape")
    assert tab.focus == "pg-pile-0.stack"
    tab.tab_to("pg-undo")
    tab.keys("Enter", "Enter", "Enter")
    assert (tab.scores, tab.focus) == ([-3, -5], "pg-undo")


def test_the_focus_stays_at_a_seat_whose_pile_has_run_out(tab):
    tab.visit(link_to({"players": [{"stack": ["G1"]}, {}]}))
    tab.element("pg-pile-0.stack").focus()
    tab.keys("Enter", "Enter")
    assert tab.focus == "pg-pile-0.row.0"


def test_a_shared_link_opens_on_its_comparison_on_a_phone(tab, page):
    tab.house_rule("misplay=fine")
    tab.click(*MISPLAY)
    tab.choose("pg-other", "nerts")
    tab.click("pg-copy")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert copied == tab.page.url
    friend = Tab(page)
    page.set_viewport_size(PHONE)
    friend.load(copied)
    assert not friend.element("pg-loading").is_visible()
    assert (friend.scores, friend.ruling) == ([-4, -5], tab.ruling)
    assert friend.element("pg-other").input_value() == "nerts"
    assert all(map(friend.shows, ["#pg-other", "#pg-ruling .pg-verdict", "#pg-ruling .pg-second"]))


def test_a_damaged_link_gets_a_message_that_stays_text(tab):
    tab.visit(link_to()[:-20])
    assert "damaged, or was cut short" in tab.notice
    tab.visit("example=ligretto/<img src=x onerror=alert(1)>")
    assert "<img src=x onerror=alert(1)>" in tab.notice
    assert tab.page.locator("#pg img").count() == 0
    tab.click(*LEGAL)
    assert tab.scores == [0, -5]


def test_a_heading_in_the_address_leaves_the_table_alone(tab):
    tab.click(*LEGAL)
    tab.visit("how-to-use-it")
    assert tab.scores == [0, -5]


@pytest.mark.parametrize(
    ("lost", "status"),
    [
        ("worker.js", 404),
        ("idiomorph.esm.js", 404),
        ("package.zip", 404),
        ("pyodide.asm.mjs", 404),
        ("pyodide-lock.json", 500),
        ("pyodide.asm.wasm", 200),
    ],
)
def test_a_failed_load_is_explained(page, lost, status):
    page.context.route(f"**/{lost}", lambda route: route.fulfill(status=status, body="Not what was asked for"))
    tab = Tab(page)
    tab.load("playground/")
    assert "could not start" in page.get_by_role("alert").inner_text()
    assert tab.element("pg-reason").inner_text()
    assert not tab.element("pg-loading").is_visible()


def test_the_commands_read_the_downloads(tab, tmp_path):
    def read_by(command, button):
        with tab.page.expect_download() as download:
            tab.click(button)
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        ran = subprocess.run([sys.executable, "-m", "ligretto_spec", command, path, "--json"], capture_output=True)
        return json.loads(ran.stdout)

    tab.house_rule("misplay=fine")
    tab.click(*LEGAL, "pg-1-flip")
    assert read_by("rules", "pg-save-rules")["misplay"] == {"kind": "fine", "points": 1}
    replayed = read_by("replay", "pg-save-record")
    assert replayed["legal"]
    assert len(replayed["rulings"][0]) == 2


@pytest.mark.parametrize("name", registry.GAMES)
def test_each_game_takes_a_move_and_opens_its_examples_on_a_phone(tab, name):
    game = registry.game_named(name)
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.choose("pg-preset", game.preset)
    for control in (".pg-cover", ".pg-target"):
        if not tab.ruling.startswith("Move 1. "):
            tab.page.locator(f"#pg-board {control}").first.click()
            tab.settle()
    assert tab.shows("#pg-ruling .pg-verdict")
    tab.click("pg-arrange")
    tab.page.locator("#pg-board .pg-cover").last.click()
    tab.settle()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
    fits = next(each for each in game.book.examples if each.request["op"] == "fits" and "error" not in each.expect)
    tab.choose("pg-examples", f"{name}/{fits.name}")
    assert game.book.rules[fits.rule].title in tab.element("pg-example").inner_text()
    assert tab.scores == []
    tab.choose("pg-other", game.preset)
    tab.page.locator("#pg-rules-options > summary").click()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
