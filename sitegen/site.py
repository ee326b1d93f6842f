"""What the site adds to the committed Markdown: figures in place of pictures, every example, and the downloads."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path

from ligretto_spec.render.svg import STYLE, SYMBOLS

from . import downloads, formal, pictures, plain, playground, rules, trace
from .markup import FENCE, GAMES, ROOT, SITE_ONLY, Page, blocks, fenced, with_relative_links

_LINK = re.compile(rf"{FENCE}|(?<!!)\[(?P<text>[^]]*)\]\((?P<path>\.\./[^)#]*)(?P<anchor>#[^)]*)?\)", re.M | re.S)
_SITE_ONLY = re.compile(rf"{FENCE}|{SITE_ONLY.pattern}", re.M | re.S)
_LEFT_OUT = """\
# Playground

This copy of the site was built without the playground. To include it, install Node.js 18 or newer, run
`python -m sitegen.playground`, and build the site again.
"""


def generate(folder: Path) -> dict[str, Page]:
    """Write the site's other files into an empty folder, and return its generated pages by path."""
    (folder / "assets").mkdir()
    (folder / "assets" / "cards.css").write_text(STYLE, encoding="utf-8")
    pages = [*plain.pages(for_site=True), downloads.build(folder, GAMES)]
    pages += [page for game in GAMES for page in (*rules.topic_pages(game), trace.page(game))]
    return {page.path: page for page in [*pages, *playground_or_notice(folder)]}


def playground_or_notice(folder: Path) -> list[Page]:
    """Add the playground's runtime to the folder. If it was never fetched, a notice takes the playground's place."""
    if not playground.is_fetched():
        return [Page(path="playground.md", text=_LEFT_OUT, hide=("navigation", "toc"))]
    playground.build(folder)
    return []


def source_of(page: Page) -> str:
    """A generated page as a Markdown file."""
    settings = {"hide": page.hide, "search": {"exclude": not page.is_searched}}
    return f"---\n{json.dumps(settings)}\n---\n\n{page.text}"


def finished(path: str, markdown: str) -> str:
    """Any page as the site shows it."""
    text = _SITE_ONLY.sub(lambda found: found[0] if found["fence"] else found[2], markdown)
    text = _LINK.sub(lambda found: _inside_the_site(path, found), formal.with_typesetting(pictures.with_figures(text)))
    text = with_relative_links(Page(path=path, text=text))
    if posixpath.basename(path) == "sheet.md":
        text += '\n<div class="sheet"></div>\n'
    return f"{text}\n<div>{SYMBOLS}</div>\n" if 'href="#ls-' in text else text


def linked_sources(path: str, markdown: str) -> Iterator[Page]:
    """A page for each file outside the docs folder that a page links to."""
    for found in _LINK.finditer(markdown):
        if (name := _outside(path, found)) and (ROOT / name).is_file():
            text = fenced(f'{Path(name).suffix[1:] or "text"} linenums="1"', (ROOT / name).read_text(encoding="utf-8"))
            yield Page(
                path=f"source/{name}.md",
                text=blocks(f"# `{name}`", text),
                hide=("navigation", "toc"),
                is_searched=False,
            )


def _outside(path: str, link: re.Match[str]) -> str:
    """The target of a link as a path from the repository's root, if it lies outside the docs folder."""
    target = posixpath.normpath(posixpath.join("docs", posixpath.dirname(path), link["path"] or ""))
    return "" if target.startswith("docs") else target


def _inside_the_site(path: str, link: re.Match[str]) -> str:
    """A link to a file of the repository leads to its copy, and a link to a folder becomes text."""
    if not (name := _outside(path, link)):
        return link[0]
    if (ROOT / name).is_dir():
        return link["text"]
    line = re.match(r"#L(\d+)", link["anchor"] or "")
    return f"[{link['text']}](@/source/{name}.md{f'#line-0-{line[1]}' if line else ''})"


def expanded(nav: object, pages: Mapping[str, Page]) -> object:
    """The navigation, in which a pattern such as `options/dice/*` has become the generated pages that it matches."""
    match nav:
        case list():
            return [expanded(entry, pages) for entry in nav]
        case dict():
            return {label: expanded(entry, pages) for label, entry in nav.items()}
        case str() if "*" in nav:
            return [{page.label: path} for path, page in pages.items() if page.label and fnmatch(path, nav)]
    return nav
