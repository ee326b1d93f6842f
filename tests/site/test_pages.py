"""The built site: its links, its weight, what it holds for every game, and how it looks in a browser."""

import json
import re
from collections import Counter
from html import escape
from html.parser import HTMLParser
from itertools import combinations
from urllib.parse import unquote, urljoin, urlsplit

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.rule_set import options_of

from .conftest import SITE_URL

pytestmark = pytest.mark.slow
GAMES = [registry.game_named(name) for name in registry.GAMES]
every_game = pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.ids, self.links, self.resources = text, Counter(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        values = dict(attrs)
        self.ids.update([values["id"]] if "id" in values else [])
        addresses = [values[name] for name in ("href", "src", "srcset", "poster", "data") if values.get(name)]
        (self.links if tag == "a" or values.get("rel") == "canonical" else self.resources).extend(addresses)


@pytest.fixture(scope="module")
def pages(site):
    """By address, under a made-up base. The page for a wrong address cannot know its base, and is left out."""
    paths = sorted(site.rglob("index.html"))
    addresses = (path.relative_to(site).as_posix().removesuffix("index.html") for path in paths)
    return {address: Parsed(path.read_text(encoding="utf-8")) for address, path in zip(addresses, paths, strict=True)}


def resolves(site, pages, here, link):
    address = urlsplit(urljoin(f"/base/{here}", link))
    if not address.path.startswith("/base/"):
        return False
    path, anchor = unquote(address.path).removeprefix("/base/"), unquote(address.fragment)
    if path not in pages:
        return (site / path).is_file()
    if path == "playground/" and anchor.startswith("example="):
        game, _, name = anchor.removeprefix("example=").partition("/")
        return name in [example.name for example in registry.game_named(game).book.examples]
    return not anchor or anchor in pages[path].ids or (path == "playground/" and "=" in anchor)


def test_every_link_and_anchor_resolves(site, pages):
    links = {(here, link) for here, page in pages.items() for link in page.links + page.resources}
    inner = [(here, link) for here, link in sorted(links) if not urlsplit(link).scheme]
    assert len(inner) > 1000
    assert [(here, link) for here, link in inner if not resolves(site, pages, here, link)] == []


def test_no_anchor_stands_twice(pages):
    assert [(here, name) for here, page in pages.items() for name, count in page.ids.items() if count > 1] == []


def test_nothing_comes_from_another_host(site, pages):
    styles = (path.read_text(encoding="utf-8") for path in site.rglob("*.css"))
    resources = [address for style in styles for address in re.findall(r"""(?:url\(|@import )["']?([^"')]+)""", style)]
    resources += [address for page in pages.values() for address in page.resources]
    assert [address for address in resources if urlsplit(address).netloc] == []


def test_every_page_weighs_under_500_kb(pages):
    assert {here: size for here, page in pages.items() if (size := len(page.text.encode())) >= 500_000} == {}


def test_a_doctest_is_shown_as_code(pages):
    assert [here for here, page in pages.items() if re.search(r"(<blockquote>\s*){3}", page.text)] == []


def test_no_markup_shows_as_text(pages):
    texts = {here: re.sub(r"<(code|script).*?</\1>", "", page.text, flags=re.DOTALL) for here, page in pages.items()}
    assert [here for here, text in texts.items() if re.search(r"<!-- site|\{ [#.][a-z]|\]\(|@/|pictures/", text)] == []


def test_the_sitemap_lists_every_page_under_the_base_path(site, pages):
    listed = re.findall(r"<loc>(.*?)</loc>", (site / "sitemap.xml").read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(SITE_URL + here for here in pages)


def test_the_page_for_a_wrong_address_works_at_any_depth(site, page):
    page.route("**/no/such/page/", lambda route: route.fulfill(status=404, path=site / "404.html"))
    failed = []
    page.on("response", lambda response: response.ok or failed.append(response.url))
    page.goto("no/such/page/")
    page.get_by_role("link", name="Rule book").first.click()
    page.get_by_role("heading", name="The rule books").wait_for()
    assert [address for address in failed if not address.endswith("no/such/page/")] == []


@every_game
def test_each_rule_has_its_anchor_and_all_that_stands_behind_it(game, pages):
    for rule in game.book.rules.values():
        assert rule.id in pages[f"rules/{game.name}/"].ids
        [onward] = re.findall(rf'class="onward" href="([^"]*)#{rule.id}"', pages[f"rules/{game.name}/"].text)
        text = pages[f"rules/{game.name}/{onward}"].text
        section = text.partition(f'id="{rule.id}"')[2].partition("<h2")[0]
        wanted = [escape(game.book.sources[source].label, quote=False) for source in rule.sources]
        wanted += ["<strong>Ruling.</strong>"] * bool(rule.ruling) + ["Formally", "In the code"] * rule.checkable
        wanted += [f'id="example-{example.name}"' for example in game.book.examples if example.rule == rule.id]
        assert [each for each in wanted if each not in section] == [], rule.id


@every_game
def test_each_kind_and_key_is_compared_on_a_position(game, pages):
    for option in options_of(game.rule_set):
        sections = pages[f"options/{game.name}/{option.name}/"].text.split("<h2")[1:]
        assert sections
        for section in sections:
            labels = re.findall(r"<tr>\s*<td><code>(.*?)</code>", section)
            assert len(labels) > 1, section[:60]
            headings = "".join(re.findall(r'<div class="side-head">.*?</div>', section))
            assert [label for label in labels if f"{label}</code>" not in headings] == [], section[:60]


def test_a_value_is_not_credited_to_the_sources_of_its_key(pages):
    rows = re.findall(r"(?s)<tr>\s*<td><code>(.*?)</code>(.*?)</tr>", pages["options/ligretto/scoring/"].text)
    credited = [value for value, row in rows if 'class="source"' in row]
    assert credited == ["0", "0"]  # no bonus for a 10, and none for the caller


@every_game
def test_any_two_presets_are_compared_on_each_option_in_which_they_differ(game, pages):
    for a, b in combinations(registry.presets(game), 2):
        name = f"{a.name}-vs-{b.name}"
        assert all(f"../{name}/" in pages[f"presets/{rules.name}/"].links for rules in (a, b))
        text = pages[f"presets/{name}/"].text
        for option in (each.name for each in options_of(game.rule_set)):
            assert (f'<h2 id="{option}"' in text) == (getattr(a, option) != getattr(b, option)), (name, option)
            if section := text.partition(f'<h2 id="{option}"')[2].partition("<h2")[0]:
                shown = text.partition("<h2")[0] if option in ("deck", "layout") else section
                if len(re.findall(r'class="(?:side|side whole|column)"', shown)) != 2:
                    assert "no position was found" in section, (name, option)
                    assert option in ls.diff(a, b).masked, (name, option)


@every_game
def test_the_vectors_to_download_hold_their_answers(game, site):
    lines = (site / "downloads" / f"{game.preset}.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 100
    for vector in map(json.loads, lines[::20]):
        assert (vector["game"], ls.ask(vector["request"])) == (game.name, vector["answer"])


def test_no_page_is_wider_than_a_phone(page, pages):
    page.set_viewport_size({"width": 360, "height": 700})
    kinds = {
        (here.partition("/")[0], here.count("/")): here for here in sorted(pages, key=lambda at: len(pages[at].text))
    }
    too_wide = []
    for here in sorted({*kinds.values(), *(here for here in pages if here.startswith("players/"))} - {"playground/"}):
        page.goto(here or ".")
        too_wide += [here] * (page.evaluate("document.documentElement.scrollWidth") > 360)
    assert too_wide == []


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_a_first_visit_follows_the_system(page, scheme, is_dark):
    page.emulate_media(color_scheme=scheme)
    page.goto(".")
    page.wait_for_function("__md_get('__palette')")  # the theme's script has chosen
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (max(map(int, re.findall(r"\d+", colour)[:3])) < 100) == is_dark


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheet_prints_on_one_page(page, paper):
    page.goto("players/sheet/")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("address", ["players/sheet/", "rules/dice/"])
def test_a_page_prints_in_the_same_colours_from_dark_mode(page, address):
    page.goto(address)
    page.emulate_media(media="print")
    page.add_style_tag(content="* { transition: none !important }")
    colours = """scheme => {
        document.body.dataset.mdColorScheme = scheme;
        const styles = [...document.querySelectorAll("body, article, article *")].map(each => getComputedStyle(each));
        return styles.map(style => [style.color, style.backgroundColor, style.borderColor]);
    }"""
    assert page.evaluate(colours, "slate") == page.evaluate(colours, "default")
