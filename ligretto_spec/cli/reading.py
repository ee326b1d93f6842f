"""What commands read from standard input."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

from ligretto_spec.protocol.inputs import note_input
from ligretto_spec.protocol.text import LONGEST_LINE, parse, read_stream
from ligretto_spec.spec.core.errors import InvalidInput, error_context

STANDARD_INPUT = "standard input"
_CHUNK = 2**16


def standard_input() -> BinaryIO:
    """Its bytes, if it is open."""
    if not sys.stdin:
        raise InvalidInput(f"{STANDARD_INPUT} is closed. Pipe something in.")
    note_input(0)
    return sys.stdin.buffer


def read_standard_input() -> tuple[object, bool]:
    """All of it as data, and whether it was TOML."""
    stream = standard_input()
    with error_context(STANDARD_INPUT):
        return parse(read_stream(stream))


def bounded_lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """Each line that is not blank. A line past the limit gives `None` at once, and its rest is thrown away."""
    while line := stream.readline(LONGEST_LINE + 1):
        if line[LONGEST_LINE:] == b"\r":  # the line's end is not counted, and may be CRLF
            line += stream.readline(1)
        if line[LONGEST_LINE:] not in (b"", b"\n", b"\r\n"):
            yield None
            while line and not line.endswith(b"\n"):
                line = stream.readline(_CHUNK)
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield line
