"""Pages, and the small pieces of HTML that they are made of."""

import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ligretto_spec.render.svg import SYMBOLS

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"

_FROM_ROOT = re.compile(r'href="@/([^"#]*)')
_CODE_OR_CARD = re.compile(r"`([^`]+)`|\b([RGBYSHDC])(?:1[0-3]|[1-9AJQK])(?:@\d+)?\b")


@dataclass(frozen=True, kw_only=True)
class Page:
    """One page of Markdown."""

    path: str
    text: str
    place: tuple[str, ...] = ()
    """The sections of the navigation that hold it, and then its own label. Written pages get theirs from `nav`."""
    hide: tuple[str, ...] = ()
    """The theme's side bars that it does without."""

    @property
    def title(self) -> str:
        """Its main heading."""
        heading = re.search(r"^# (.+)", self.text, re.MULTILINE)
        return heading[1].replace("`", "") if heading else self.path


def blocks(*parts: str) -> str:
    """Markdown from its paragraphs."""
    return "\n\n".join(filter(None, parts)) + "\n"


def finished(page: Page) -> str:
    """A page's Markdown with its links made relative, and with the symbols that its drawings need."""
    here = _address(page.path)
    text = _FROM_ROOT.sub(lambda found: f'href="{_relative(_address(found[1]), here)}', page.text)
    if page.place or page.hide:
        text = f"---\ntitle: {json.dumps(page.title)}\nhide: {json.dumps(page.hide)}\n---\n\n{text}"
    return f"{text}\n<div>{SYMBOLS}</div>\n" if 'href="#ls-' in text else text


def _address(path: str) -> str:
    return "/" + re.sub(r"(^|/)index\.md$|\.md$", "/", path).lstrip("/")


def _relative(address: str, here: str) -> str:
    return posixpath.relpath(address, here) + ("/" if address.endswith("/") else "")


def link(html: str, target: str, style: str = "") -> str:
    """A link to a file of the docs folder, such as `rules/GAME.md#RULE`, that works on whichever page it lands."""
    styled = f' class="{style}"' if style else ""
    return f'<a{styled} href="@/{escape(target)}">{html}</a>'


def introduction(name: str) -> str:
    """A sentence that leads to the written page about a game or a preset, if there is one."""
    path = f"games/{name}.md"
    return f" For players there is {link('an introduction', path)}." if (DOCS / path).exists() else ""


def tag(name: str, style: str, *html: str) -> str:
    """An element around some HTML, or nothing if there is none."""
    styled = f' class="{style}"' if style else ""
    return f"<{name}{styled}>{''.join(html)}</{name}>" if any(html) else ""


def code(text: str) -> str:
    """A name or a value, as code."""
    return f"<code>{escape(text)}</code>"


def words(text: str) -> str:
    """Plain text as HTML. What stands in backticks is code, and the names of cards get their colours."""

    def styled(found: re.Match[str]) -> str:
        return tag("code", "", found[1]) if found[1] else tag("span", f"card-name ls-{found[2]}", found[0])

    return _CODE_OR_CARD.sub(styled, escape(re.sub(r"\s+", " ", text), quote=False))


def sentence(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]


def table(head: Sequence[str], rows: Iterable[Sequence[str]], style: str = "") -> str:
    """A table of HTML cells. The first cell of a row is its heading."""
    top = "".join(f'<th scope="col">{cell}</th>' for cell in head)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>' for first, *rest in rows
    )
    inner = f'<table class="facts"><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>'
    return f'<div class="wide {style}" tabindex="0">{inner}</div>'


def fenced(language: str, text: str, title: str = "") -> str:
    """A block of code."""
    titled = f' title="{title}"' if title else ""
    return f"````{language}{titled}\n{text.rstrip()}\n````"


def folded(summary: str, *markdown: str) -> str:
    """Markdown that opens on a click. Search passes over it."""
    inner = (f'<details class="more" markdown data-search-exclude>\n<summary>{summary}</summary>', *markdown)
    return blocks(*inner, "</details>") if markdown else ""
