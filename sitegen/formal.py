"""The formal pages: each `text` block with the caption above it, and how the site shows the two."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ligretto_spec import InvalidInput

from .markup import DOCS, blocks, code, fenced, folded, styled
from .notation import typeset

_CAPTIONED = re.compile(
    r'^<a id="(?P<anchor>[\w-]+)"></a>\*\*(?P<name>[^*]+)\*\* ·\s(?P<links>[^·`]+?)'
    r"(?: ·\sLean: \[`(?P<twin>\w+)`\]\(\.\./\.\./(?P<lean_file>[^)]+)\))?"
    r"\n\n```text\n(?P<text>[^`]+)```$",
    re.MULTILINE,
)


@dataclass(frozen=True, kw_only=True)
class Definition:
    """A definition or an inference rule."""

    anchor: str
    name: str
    links: str
    """The rules that it states, as Markdown links."""
    twin: str
    """Its name in Lean. It is empty for a game that has no Lean model."""
    lean_file: str
    text: str

    @property
    def rules(self) -> tuple[str, ...]:
        """The IDs of the rules that it states."""
        return tuple(re.findall(r"\[(.+?)\]", self.links))


def definitions_in(markdown: str) -> Iterator[Definition]:
    """Every captioned block of a page."""
    return (Definition(**found.groupdict("")) for found in _CAPTIONED.finditer(markdown))


def twin_source(definition: Definition) -> str:
    """The Lean declaration that a caption links to."""
    source = (DOCS.parent / definition.lean_file).read_text(encoding="utf-8")
    declaration = rf"^(?:def|abbrev|structure|inductive|theorem) {definition.twin}(?![\w.]).*(?:\n .*)*"
    if found := re.search(declaration, source, re.MULTILINE):
        return found[0]
    raise InvalidInput(f"{definition.name} links to {definition.lean_file}, which does not declare {definition.twin}.")


def with_typesetting(markdown: str) -> str:
    """A page for the site, in which each captioned block has become HTML."""
    return _CAPTIONED.sub(lambda found: _figure(Definition(**found.groupdict(""))), markdown)


def quoted(text: str, target: str) -> str:
    """A block as another page shows it, with its name linked to `target`."""
    return blocks('<div class="formal" markdown>', typeset(text, f"@/{target}"), "</div>")


def _figure(definition: Definition) -> str:
    return blocks(
        f'<div class="formal" id="{definition.anchor}" markdown>',
        typeset(definition.text, f"#{definition.anchor}"),
        styled(definition.links, "states"),
        _twin(definition) if definition.twin else "",
        "</div>",
    )


def _twin(definition: Definition) -> str:
    whole_file = f"From [{definition.lean_file}](../../{definition.lean_file})"
    return folded(f"Lean: {code(definition.twin)}", fenced("lean4", twin_source(definition)), whole_file)
