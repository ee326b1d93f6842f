"""The README and `docs/` as a reader of the repository sees them: up to date, and with no dead link."""

import re
import shutil
from collections import Counter
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from ligretto_spec import InvalidInput
from ligretto_spec.protocol import registry
from sitegen import plain
from sitegen.markup import DOCS, GAMES, ROOT

GITHUB = MarkdownIt("commonmark").enable("table")


def rendered(path):
    html = GITHUB.render(path.read_text(encoding="utf-8"))
    return re.sub(r"<!--.*?-->", "", html, flags=re.DOTALL)


def anchors(html):
    """GitHub numbers the headings that repeat."""
    found, seen = set(re.findall(r'<\w+ [^>]*?\b(?:id|name)="([^"]+)"', html)), Counter()
    for heading in re.findall(r"<h\d>(.*?)</h\d>", html):
        name = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading.lower()).replace(" ", "-")
        found.add(f"{name}-{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return found


def dead_links(root):
    pages = {path: rendered(path) for path in [root / "README.md", *sorted(root.glob("docs/**/*.md"))]}
    known = {path: anchors(html) for path, html in pages.items()}
    for path, html in pages.items():
        for link in re.findall(r'<(?:a|img) [^>]*?\b(?:href|src)="([^"]*)"', html):
            address = urlsplit(link)
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            is_state = target.name == "playground.md" and "=" in address.fragment
            is_anchored = target not in known or is_state or unquote(address.fragment) in {"", *known[target]}
            if not address.scheme and not (target.is_relative_to(root) and target.exists() and is_anchored):
                yield f"{path.relative_to(root).as_posix()}: {link}"


@pytest.fixture
def repository(tmp_path):
    shutil.copytree(DOCS, tmp_path / "docs")
    shutil.copy(ROOT / "README.md", tmp_path)
    return tmp_path


def test_the_generated_files_are_up_to_date():
    stale = [path.relative_to(ROOT).as_posix() for path in plain.stale(ROOT)]
    assert not stale, "Run `python -m sitegen` and commit the result."


def test_no_link_or_picture_is_dead():
    assert list(dead_links(ROOT)) == []


def test_a_missing_page_picture_or_anchor_counts_as_dead(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "a.md").write_text('# Is `it` 99?\n\n<a id="x.y"></a>\n\n# Is `it` 99?\n')
    alive = (
        "[1](docs/a.md#is-it-99) [2](docs/a.md#is-it-99-1) [3](docs/a.md#x.y) `[4](no.md)` <!-- site: [5](no.md) -->"
    )
    (tmp_path / "README.md").write_text(f"{alive} [6](docs/b.md) ![7](b.svg) [8](docs/a.md#z) [9](#z)")
    assert [link.split()[1] for link in dead_links(tmp_path)] == ["docs/b.md", "b.svg", "docs/a.md#z", "#z"]


@pytest.mark.slow
def test_updating_restores_an_edit_draws_a_new_picture_and_deletes_an_unused_one(repository):
    (repository / "docs/rules/dice.md").write_text("edited")
    (repository / "docs/pictures/unused.svg").write_text("<svg/>")
    (repository / "docs/new.md").write_text("![Two cards](pictures/cards/R9-Y9.svg)\n")
    changed = {path.relative_to(repository / "docs").as_posix() for path in plain.update(repository)}
    assert changed >= {"rules/dice.md", "pictures/unused.svg", "pictures/cards/R9-Y9.svg"}
    assert "# The rules of Ligretto Dice" in (repository / "docs/rules/dice.md").read_text(encoding="utf-8")
    assert not (repository / "docs/pictures/unused.svg").exists()


@pytest.mark.slow
def test_a_mistake_in_a_picture_names_its_page(repository):
    (repository / "docs/new.md").write_text("![A deal](pictures/deal/ligreto-2.svg)\n")
    with pytest.raises(InvalidInput, match=r'docs/new\.md.*ligreto-2\.svg.*Did you mean "ligretto"'):
        plain.update(repository)


def test_the_generated_files_are_marked_and_weigh_under_2_mb():
    paths = [path for folder in plain.FOLDERS for path in (DOCS / folder).rglob("*.*")]
    assert [path for path in paths if not path.read_text(encoding="utf-8").startswith(plain.NOTICE)] == []
    assert 100_000 < sum(path.stat().st_size for path in paths) < 2_000_000


def test_no_page_shows_markup_that_only_mkdocs_reads():
    pages = {path: re.sub(r"<code.*?</code>", "", rendered(path), flags=re.DOTALL) for path in DOCS.rglob("*.md")}
    assert [path.name for path, html in pages.items() if re.search(r"\{ *[#.][a-z]|<p>(:::|!!!|\?\?\?) ", html)] == []


def test_each_picture_is_a_document_with_every_symbol_that_it_uses():
    for path in DOCS.glob("pictures/**/*.svg"):
        elements = list(ElementTree.parse(path).iter())
        used = {element.get("href")[1:] for element in elements if element.get("href")}
        assert used <= {element.get("id") for element in elements}, path


def words_of(html):
    return " ".join(re.findall(r"\w+", re.sub(r"<.*?>|&\w+;", " ", html)))


@pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)
def test_a_rule_book_shows_the_reasons_and_folds_the_edge_cases(game):
    html = rendered(DOCS / "rules" / f"{game.name}.md")
    for rule in game.book.rules.values():
        shown, _, folded = html.partition(f'<a id="{rule.id}">')[2].partition("<a id=")[0].partition("<details")
        for label, text in (("Ruling ", rule.ruling), ("", rule.note)):
            for line in text.splitlines():
                said = line.removeprefix("For implementers: ")
                assert words_of(label + said) in words_of(shown if said == line else folded), rule.id


@pytest.mark.parametrize("game", GAMES, ids=registry.GAMES)
def test_a_rule_book_has_each_rule_with_its_wording_sources_and_options(game):
    html = rendered(DOCS / "rules" / f"{game.name}.md")
    assert "<img" in html
    for rule in game.book.rules.values():
        section = html.partition(f'<a id="{rule.id}">')[2].partition("<a id=")[0]
        assert words_of(f"{rule.title} {rule.text}") in words_of(section), rule.id
        assert all(f">{game.book.sources[key].label}</a>" in section for key in rule.sources), rule.id
        assert all(f"options/{game.name}/{option}.md" in section for option in rule.options), rule.id
