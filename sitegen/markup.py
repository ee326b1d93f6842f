"""Pages, and the small pieces of Markdown and HTML that they are made of.

A link's target is a path from the docs folder, such as `rules/GAME.md#RULE`. It is made relative later.
"""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ligretto_spec.protocol import registry

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
GAMES = tuple(registry.game_named(name) for name in registry.GAMES)

SITE_ONLY = re.compile(r"<!-- site: (.*?) -->", re.DOTALL)
FENCE = r"^(?P<fence>```+).*?^(?P=fence)"
"""Patterns that rewrite a page match this first, so that they leave blocks of code alone."""

_CODE_OR_CARD = re.compile(r"`([^`]+)`|\b(red|green|blue|yellow) \d+\b", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Page:
    """One page of Markdown."""

    path: str
    text: str
    label: str = ""
    """Its name in the navigation, where a pattern in mkdocs.yml lists it."""
    hide: tuple[str, ...] = ()
    """The side bars that it does without."""
    is_searched: bool = True


def with_relative_links(page: Page) -> str:
    """A page's text. Markdown links lead to files, which MkDocs resolves, and HTML links to the site's addresses."""
    folder, here = posixpath.dirname(f"/{page.path}"), _address(page.path)
    text = re.sub(r"\]\(@(/[^)#]*)", lambda found: f"]({_relative(found[1], folder)}", page.text)
    return re.sub(r'href="@/([^"#]*)', lambda found: f'href="{_relative(_address(found[1]), here)}', text)


def _address(path: str) -> str:
    return "/" + re.sub(r"(^|/)index\.md$|\.md$", "/", path).lstrip("/")


def _relative(address: str, here: str) -> str:
    return posixpath.relpath(address, here) + ("/" if address.endswith("/") else "")


def slug(heading: str) -> str:
    """The anchor that GitHub and the site give a heading."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")


def sentence(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]


# Markdown


def blocks(*parts: str) -> str:
    """Markdown from its paragraphs."""
    return "\n\n".join(filter(None, parts)) + "\n"


def prose(text: str) -> str:
    """Plain text as one line of Markdown. What stands in backticks stays code."""
    parts = re.split(r"(`[^`]+`)", re.sub(r"\s+", " ", text))
    return "".join(
        part if index % 2 else re.sub(r"[\\*_\[\]]", r"\\\g<0>", escape(part, quote=False))
        for index, part in enumerate(parts)
    )


def refer(markdown: str, target: str, style: str = "") -> str:
    """A Markdown link."""
    return f"[{markdown}](@/{target})" + (f"{{ .{style} }}" if style else "")


def styled(paragraph: str, style: str) -> str:
    """A paragraph that the site gives a class, or nothing if it is empty."""
    return f"{paragraph}\n{{ .{style} }}" if paragraph else ""


def site_only(markdown: str) -> str:
    """Markdown that the committed page leaves out."""
    return f"<!-- site: {markdown} -->" if markdown else ""


def boxed(style: str, *markdown: str) -> str:
    """Paragraphs that the site puts into an element with a class."""
    return blocks(site_only(f'<div class="{style}" markdown>'), *markdown, site_only("</div>"))


def table(head: Sequence[str], rows: Iterable[Sequence[str]], style: str = "") -> str:
    """A table whose cells are one line each."""
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in (head, ["---"] * len(head), *rows))
    return boxed(f"facts {style}".strip(), "\n".join(f"| {line} |" for line in lines))


def fenced(language: str, text: str, title: str = "") -> str:
    """A block of code."""
    titled = f' title="{title}"' if title else ""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}{titled}\n{text.rstrip()}\n{fence}"


def introduction(name: str) -> str:
    """A sentence that leads to the written page about a game or a preset, if there is one."""
    path = "players/learn.md" if name == "ligretto" else f"games/{name}.md"
    return f" New players can start with {refer('the introduction', path)}." if (DOCS / path).exists() else ""


# HTML, for the site alone


def link(html: str, target: str, style: str = "") -> str:
    """An HTML link."""
    styled = f' class="{style}"' if style else ""
    return f'<a{styled} href="@/{escape(target)}">{html}</a>'


def tag(name: str, style: str, *html: str) -> str:
    """An element around some HTML, or nothing if there is none."""
    styled = f' class="{style}"' if style else ""
    return f"<{name}{styled}>{''.join(html)}</{name}>" if any(html) else ""


def code(text: str) -> str:
    """A name or a value, as code."""
    return f"<code>{escape(text)}</code>"


def words(text: str) -> str:
    """Plain text as HTML. What stands in backticks is code, and the names of cards get their colours."""

    def marked(found: re.Match[str]) -> str:
        return tag("code", "", found[1]) if found[1] else tag("span", f"card-name ls-{found[2][0].upper()}", found[0])

    return _CODE_OR_CARD.sub(marked, escape(re.sub(r"\s+", " ", text), quote=False))


def folded(summary: str, *markdown: str) -> str:
    """Markdown that opens on a click. Search passes over it."""
    inner = (f'<details class="more" markdown data-search-exclude>\n<summary>{summary}</summary>', *markdown)
    return blocks(*inner, "</details>") if markdown else ""
