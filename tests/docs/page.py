"""Reads the fenced blocks of a Markdown page."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

OPENING = re.compile(r"(?P<indent>\s*)(?P<fence>`{3,}|~{3,})\s*(?P<language>[\w+-]*)(?P<rest>[^`]*)")
TITLE = re.compile(r"""\btitle=(["'])(.+?)\1""")
INCLUDE = re.compile(r'^--8<-- "(.+)"\n', re.MULTILINE)


@dataclass(frozen=True)
class Block:
    line: int  # of the opening fence, from 1
    language: str
    title: str | None
    text: str


@dataclass(frozen=True)
class Command:
    line: int
    text: str
    output: str


def blocks(markdown):
    lines = enumerate(markdown.splitlines(), start=1)
    for number, line in lines:
        if opening := OPENING.fullmatch(line):
            title = TITLE.search(opening["rest"])
            text = INCLUDE.sub(_included, _body(lines, opening, number))
            yield Block(number, opening["language"], title and title[2], text)


def _body(lines, opening, start):
    fence, body = opening["fence"], []
    for _, line in lines:
        if re.fullmatch(rf"\s*{fence}+\s*", line):
            return "".join(body)
        body.append(line.removeprefix(opening["indent"]) + "\n")
    raise ValueError(f"line {start}: the block is never closed")


def _included(match):
    return (ROOT / match[1]).read_text(encoding="utf-8")


def commands(block):
    """Split a console block into its `$ ` lines, each with the output that the page shows."""
    for match in re.finditer(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
        yield Command(block.line + 1 + block.text.count("\n", 0, match.start()), match[1], match[2])


def needs_node(markdown):
    consoles = (block for block in blocks(markdown) if block.language == "console")
    return any(re.search(r"\bnode\b", command.text) for block in consoles for command in commands(block))


def is_slow(markdown):
    return "<!-- slow -->" in markdown
