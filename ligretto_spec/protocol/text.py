"""Files and text: the one place that reads JSON and TOML, as people really save them."""

import json
import math
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, NoReturn

from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable, quoted

from .data import Data
from .inputs import note_input

LONGEST_LINE = 8 * 2**20
LARGEST_FILE = 64 * 2**20
DEEPEST = 32

# tomllib takes quadratic time over one long dotted key.
_DEEP_KEY = rf"""(?m)(?:^|[{{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{DEEPEST}}}"""

_PASTING_MISTAKES = {
    "```": "Remove the ``` lines around it.",
    r"[^\S \t\r\n]": "That is a no-break or other special space. Type a plain one.",
    "[\u2018\u2019\u201c\u201d]": 'That is a curly quote. Type a straight one: ".',
}
_JSON_MISTAKES = _PASTING_MISTAKES | {
    r",?\s*[]}]": "Look for a comma too many, or a missing value, before the bracket.",
    r"//|/\*|#": "JSON has no comments. Remove it, or write TOML.",
    r"'|\w": "Put keys and words in double quotes, and commas between items.",
}
_JSON_FILE_MISTAKES = _JSON_MISTAKES | {
    r"(?<=\n)\{": "If this is a log, with one object on each line, read it with check --log, or check_log in Python.",
}
_TOML_MISTAKES = _PASTING_MISTAKES | {
    r"null\b": "TOML has no null. Leave the key out.",
    r"[A-Za-z]": "Put words in quotes.",
    r"\n": "A string, and a table in braces, must end on the line where it starts.",
}


def read_file(path: Path) -> tuple[object, bool]:
    """The data in a JSON or TOML file, and whether it was TOML. Errors name the file."""
    with error_context(printable(str(path))):
        return parse(read_text(path), path.suffix)


def read_text(path: Path) -> str:
    """The text of a file of bounded size."""
    note_input(path)
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except (OSError, ValueError) as error:
        if isinstance(error, InvalidInput):
            raise
        raise InvalidInput(f"cannot be read: {getattr(error, 'strerror', error)}. Check the path.") from None


def read_stream(stream: BinaryIO) -> str:
    """The text of a stream in UTF-8, UTF-16 or UTF-32, with any line ends."""
    raw = stream.read(LARGEST_FILE + 1)
    if len(raw) > LARGEST_FILE:
        raise InvalidInput(f"larger than the limit of {LARGEST_FILE >> 20} MiB. Split it.", "too-large")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InvalidInput(f"line {line} is neither UTF-8 nor UTF-16. Save the file as UTF-8.", "bad-json") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, suffix: str = "") -> tuple[object, bool]:
    """The data in a text, and whether it was TOML. Without a known suffix, a text that opens with `{` is JSON."""
    if not text.strip():
        raise InvalidInput("there is nothing in it. Write JSON or TOML.", "bad-json")
    if suffix.lower() == ".json" or text.lstrip().startswith("{"):
        return parse_json(text, _JSON_FILE_MISTAKES), False
    return parse_toml(text), True


def parse_json(text: str, mistakes: Mapping[str, str] = _JSON_MISTAKES) -> object:
    """Strict JSON: no repeated key, no NaN, and nesting within the limit."""
    try:
        data = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = _cause(mistakes, text, error.pos)
        raise InvalidInput(f"not JSON at {place}: {error.msg.removesuffix(' at')}.{cause}", "bad-json") from None
    except RecursionError:
        raise _too_deep() from None
    except InvalidInput:
        raise
    except ValueError:
        raise InvalidInput("a number has too many digits.", "too-large") from None
    check_depth(data)
    return data


def parse_toml(text: str) -> Data:
    """TOML, with nesting within the limit."""
    if text.count(".") >= DEEPEST and re.search(_DEEP_KEY, text):
        raise _too_deep()
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        cause = _cause(_TOML_MISTAKES, text, _offset(text, str(error)))
        raise InvalidInput(f"not TOML: {printable(str(error)[:200])}.{cause}", "bad-json") from None
    check_depth(data)
    return data


def _offset(text: str, toml_error: str) -> int:
    """Where in the text an error of tomllib points. Before Python 3.14 only its message says."""
    if not (place := re.search(r"at line (\d+), column (\d+)\)$", toml_error)):
        return len(text)
    return len(text) - len(text.split("\n", int(place[1]) - 1)[-1]) + int(place[2]) - 1


def _cause(mistakes: Mapping[str, str], text: str, offset: int) -> str:
    """The fix for a common mistake at the place where a parser stopped."""
    return next((f" {fix}" for pattern, fix in mistakes.items() if re.compile(pattern).match(text, offset)), "")


def check_depth(data: object) -> None:
    """Refuse lists and objects that nest past the limit."""
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(DEEPEST):
        inner = [each.values() if isinstance(each, dict) else each for each in level]
        level = [item for items in inner for item in items if type(item) in _CONTAINERS]
        if not level:
            return
        if len(level) > LARGEST_FILE:
            break
    raise _too_deep()


def _too_deep() -> InvalidInput:
    return InvalidInput(f"nested deeper than the limit of {DEEPEST}.", "too-large")


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise InvalidInput(f"the key {quoted(key)} appears twice in one object. Keep one.", "bad-json")
            seen.add(key)
    return data


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _not_a_number(text)


def _not_a_number(text: str) -> NoReturn:
    raise InvalidInput(f"{quoted(text)} is not a number that JSON can hold.", "bad-json")


_CONTAINERS = frozenset((dict, list))
_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_float=_finite, parse_constant=_not_a_number)


def spelling(word: object) -> str:
    """The form in which names are compared, so that `Take_Back` means `take-back`."""
    return (word if isinstance(word, str) else quoted(word)).strip().lower().replace("_", "-").replace(" ", "-")
