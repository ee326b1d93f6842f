"""The request that `ask` and `compare` take as an argument."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.ignored import ignored_keys
from ligretto_spec.protocol.text import parse, read_file
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable

from .reading import read_standard_input


def is_file(request: str) -> bool:
    """Whether the argument names a file."""
    looks_inline = request.lstrip().startswith(("{", "[")) or "=" in request or not request.strip()
    return request != "-" and (os.path.exists(request) or not looks_inline)


def read_request(request: str) -> tuple[object, bool]:
    """The data in the argument itself, in its file or on standard input, and whether it was TOML."""
    if is_file(request):
        data, is_toml = read_file(Path(request))
    else:
        data, is_toml = read_standard_input() if request == "-" else parse(request)
    if is_toml and isinstance(data, dict):
        with error_context(printable(request) if is_file(request) else ""):
            _check_id(data.get("id"))
    return data, is_toml


def _check_id(value: object) -> None:
    """The answer repeats the `id` in JSON, which lacks some of TOML's values."""
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        raise InvalidInput("id: JSON has no dates, times, nan or inf. Put the value in quotes.") from None


def note_ignored_keys(game: AnyGame, request: Mapping[str, object]) -> None:
    """Say on standard error which keys are ignored, though they may have been meant."""
    for note in ignored_keys(game, request):
        print("note:", note, file=sys.stderr)
