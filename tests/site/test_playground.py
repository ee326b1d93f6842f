"""The playground in a real browser. Starting Python takes seconds, so most tests share one tab."""

import json
import subprocess
import sys

import pytest

from ligretto_spec.protocol import registry
from tests.tools.playground.visitor import GREEN_PILE, link_to

pytestmark = pytest.mark.slow

LEGAL = ("pg-pile-0.row.0", GREEN_PILE)
MISPLAY = ("pg-pile-0.row.1", GREEN_PILE)
PATIENCE_MS = 120_000


class Tab:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_selector('#pg[data-busy="false"]', timeout=PATIENCE_MS)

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

    def element(self, name):
        return self.page.locator(f'[id="{name}"]')

    def click(self, *names):
        for name in names:
            self.element(name).click()
            self.settle()

    def choose(self, name, value):
        field = self.element(name)
        if not field.is_visible():
            self.page.locator(f'details:has([id="{name}"]) > summary').click()
        field.select_option(value)
        self.settle()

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
        return [int(score) for score in self.page.locator("#pg-scores dd").all_inner_texts()]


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
    tab.element("pg-seed").fill("12")
    tab.click("pg-deal")
    assert tab.notice == "Dealt ligretto for 4 players, from seed 12."
    assert tab.scores == [-20] * 4
    tab.page.go_back()
    tab.element("pg-area-4").wait_for(state="detached")
    assert tab.scores == [-3, -5]


def test_a_legal_play_and_undo(tab):
    tab.click(*LEGAL)
    assert tab.notice == "Move 1. Seat 0 plays G3 onto G2@1. Legal."
    assert tab.scores == [0, -5]
    tab.click("pg-undo")
    assert tab.scores == [-3, -5]


def test_a_misplay_leads_to_its_rule(tab, site_url, page):
    tab.click(*MISPLAY)
    link = tab.page.locator("#pg-ruling .pg-refused a").evaluate("link => link.href")
    assert link == f"{site_url}rules/ligretto/#centre.same-colour"
    page.goto(link)
    assert page.locator('[id="centre.same-colour"]').count() == 1


def test_a_change_of_rules_judges_the_move_again(tab):
    tab.click(*MISPLAY)
    tab.choose("pg-rules-misplay", "fine")
    tab.element("pg-rules-misplay-points").fill("4")
    tab.keys("Enter")
    assert tab.scores == [-7, -5]
    assert tab.focus == "pg-rules-misplay-points"


def test_a_refused_value_is_explained_in_view_and_put_back(tab):
    tab.page.locator("#pg-rules-options > summary").click()
    tab.element("pg-rules-layout-stack").fill("40")
    tab.keys("Tab")
    assert "more than the deck's 40 cards" in tab.notice
    assert 0 < tab.element("pg-notice").bounding_box()["y"] < 900
    assert tab.element("pg-rules-layout-stack").input_value() == "10"


def test_a_race_under_two_rule_sets(tab):
    tab.choose("pg-other", "ligretto")
    tab.choose("pg-other-collision", "first-to-reach")
    tab.click("pg-race", *LEGAL, "pg-pile-1.row.0", GREEN_PILE)
    tab.element("pg-time-1").fill("40")
    tab.click("pg-race")
    assert tab.page.locator(".pg-sides li strong").all_inner_texts() == ["Lands", "Refused", "Refused", "Lands"]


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


def test_a_shared_link_shows_the_same_table_in_a_new_tab(tab, page):
    tab.choose("pg-rules-misplay", "fine")
    tab.click(*MISPLAY, "pg-copy")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert copied == tab.page.url
    friend = Tab(page)
    page.goto(copied)
    assert friend.element("pg-loading").is_visible()
    friend.settle()
    assert not friend.element("pg-loading").is_visible()
    assert friend.scores == [-4, -5]
    assert friend.element("pg-play").inner_text() == tab.element("pg-play").inner_text()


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
    assert tab.notice.endswith("Legal.")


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

    tab.choose("pg-rules-misplay", "fine")
    tab.click(*LEGAL, "pg-1-flip-1")
    assert read_by("rules", "pg-save-rules")["misplay"] == {"kind": "fine", "points": 1}
    replayed = read_by("replay", "pg-save-record")
    assert replayed["legal"]
    assert len(replayed["rulings"][0]) == 2


@pytest.mark.parametrize("name", registry.GAMES)
def test_each_game_takes_a_move_and_opens_its_examples_on_a_phone(tab, name):
    game = registry.game_named(name)
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.choose("pg-preset", game.preset)
    tab.page.locator("#pg-board .pg-cover").first.click()
    tab.settle()
    tab.page.locator("#pg-board .pg-target").first.click()
    tab.settle()
    assert tab.notice.startswith("Move 1. ")
    assert tab.page.locator("#pg-ruling .pg-verdict").is_visible()
    first, last = game.book.examples[0], game.book.examples[-1]
    tab.choose("pg-examples", f"{name}/{first.name}")
    tab.click("pg-open")
    assert first.rule in tab.element("pg-example").inner_text()
    tab.visit(f"example={name}/{last.name}")
    assert last.rule in tab.element("pg-example").inner_text()
    tab.choose("pg-other", game.preset)
    tab.page.locator("#pg-rules-options > summary").click()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
