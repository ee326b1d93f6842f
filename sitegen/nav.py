"""The navigation. A page that is not listed here still gets a place."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from typing import TypeAlias

from ligretto_spec.protocol import registry

from .markup import Page

_Tree: TypeAlias = dict[str, "str | _Tree"]

_TABS = ("Home", "Learn", "Rules", "Variants", "Playground", "For implementers", "About")
_TESTING = ("For implementers", "Test your engine")
_TOOLS = ("For implementers", "Study the game")
_REFERENCE = ("For implementers", "Reference")
_SECTIONS: Mapping[str, tuple[str, ...]] = {
    "index": (),
    "players/learn": ("Learn",),
    "players/sheet": ("Learn",),
    "players/disputed": ("Learn",),
    "players/*": ("Learn",),
    "family": ("Learn", "Other games"),
    "games/*": ("Learn", "Other games"),
    "house-rules": ("Variants",),
    "playground": (),
    "tutorial": _TESTING,
    "check": _TESTING,
    "logs": _TESTING,
    "shuffles-and-leaks": _TESTING,
    "identify": _TESTING,
    "diff": _TESTING,
    "downloads": _TESTING,
    "explore": _TOOLS,
    "simulate": _TOOLS,
    "protocol": _REFERENCE,
    "formats": _REFERENCE,
    "commands": _REFERENCE,
    "python": _REFERENCE,
    "policies": _REFERENCE,
    "compatibility": _REFERENCE,
    "trust": ("About",),
    "theorems": ("About",),
    "speed": ("About",),
    "architecture": ("About",),
    "*": _REFERENCE,
}
"""Written pages in the order of the navigation. The first pattern that fits a page counts."""


def navigation(pages: Iterable[Page]) -> list[object]:
    """The value of `nav` for MkDocs."""
    tree: _Tree = {tab: {} for tab in _TABS}
    for page in sorted(pages, key=_order):
        *sections, label = page.place or _place(page)
        branch = tree
        for section in sections:
            inner = branch.setdefault(section, {})
            assert isinstance(inner, dict), f"{page.path}: {section} is both a page and a section"
            branch = inner
        assert not branch.get(label), f"{page.path} and {branch[label]} have the same title"
        branch[label] = page.path
    return _listed(tree)


def _pattern(page: Page) -> str:
    return next(pattern for pattern in _SECTIONS if fnmatch(page.path, f"{pattern}.md"))


def _order(page: Page) -> tuple[bool, int]:
    """A section's index comes first, and generated pages keep their order, after the written ones."""
    return not page.path.endswith("index.md"), list(_SECTIONS).index(_pattern(page)) + page.path.startswith("formal/")


def _place(page: Page) -> tuple[str, ...]:
    name = page.path.removesuffix(".md")
    if (game := name.removeprefix("formal/")) != name and game in registry.GAMES:
        return "Rules", registry.game_named(game).title, "Formal semantics"
    if not (sections := _SECTIONS[_pattern(page)]):
        return ("Home" if name == "index" else name.capitalize(),)
    return *sections, page.title


def _listed(tree: _Tree) -> list[object]:
    return [{label: entry if isinstance(entry, str) else _listed(entry)} for label, entry in tree.items() if entry]
