"""HTML in which every string is text, unless it is marked as markup."""

import json
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from ligretto_spec.protocol.data import Data

_VOID = ("input",)


class Markup(str):
    """HTML that is safe as it stands."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content] | None"


def joined(content: Content) -> Markup:
    """Text escaped, markup kept, and `None` left out."""
    if isinstance(content, str):
        return content if isinstance(content, Markup) else Markup(escape(content))
    return Markup("".join(map(joined, content or ())))


def tag(opening: str, /, *content: Content, **attributes: object) -> Markup:
    """An element, such as `tag("p.pg-note", "words", aria_live="off")`. `False` and `None` drop an attribute."""
    name, *classes = opening.split(".")
    pairs = {"class": " ".join(classes) or None, **attributes}.items()
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in pairs
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>" + ("" if name in _VOID else f"{joined(content)}</{name}>"))


def control(opening: str, event: Data, /, *content: Content, **attributes: object) -> Markup:
    """An element that sends an event: a button when pressed, a field when changed, a form when submitted."""
    return tag(opening, *content, data_event=json.dumps(event), **attributes)


def options(choices: Iterable[tuple[object, str]], chosen: object) -> list[Markup]:
    """The entries of a list to choose from, given as values with their labels."""
    return [tag("option", label, value=str(value), selected=value == chosen) for value, label in choices]


def field(label: str, element: Markup) -> Markup:
    """An input or a list, with its label."""
    return tag("label.pg-field", tag("span", label), element)


def panel(name: str, title: str, *content: Content) -> Markup:
    """A section of the page."""
    return tag("section.pg-panel", tag("h2", title), content, id=f"pg-{name}", aria_label=title)
