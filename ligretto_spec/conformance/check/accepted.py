"""The file of accepted departures: rules that a program is known to break."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, NotRequired

import tomli_w
from typing_extensions import TypedDict

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.shapes import Text, Whole, validate
from ligretto_spec.protocol.text import read_file
from ligretto_spec.protocol.values import choose
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable

FORMAT = 1


class Entry(NamedTuple):
    """One accepted departure. Without a cause, it accepts every finding of its rule."""

    rule: str
    cause: str = ""
    why: str = ""


class _Departure(TypedDict):
    rule: Text
    cause: NotRequired[Text]
    why: NotRequired[Text]


class _File(TypedDict):
    format: NotRequired[Whole]
    departure: NotRequired[list[object]]


def read_accepted(path: Path) -> list[Entry]:
    """The entries of a file."""
    data, _ = read_file(path)
    known = [rule for name in registry.GAMES for rule in registry.game_named(name).book.rules]
    with error_context(printable(str(path))):
        file = validate(_File, data, closed=True)
        if file.get("format", FORMAT) != FORMAT:
            raise InvalidInput(f"format: this release reads format {FORMAT}, not {file['format']}. Upgrade it.")
        accepted = []
        for index, written in enumerate(file.get("departure", ())):
            entry = validate(_Departure, written, closed=True, place=("departure", index))
            with error_context(f"departure[{index}].rule"):
                rule = choose(entry["rule"], known, "a rule", "rules")
            if (cause := entry.get("cause", "").strip().lower()) and cause.partition("/")[0] != rule:
                raise InvalidInput(
                    f"departure[{index}].cause: expected one that starts with {rule}/. Copy it from the report."
                )
            accepted.append(Entry(rule, cause, entry.get("why", "")))
    return accepted


def write_accepted(accepted: Iterable[Entry], suffix: str) -> str:
    """The text of such a file."""
    entries = [{key: text for key, text in entry._asdict().items() if text or key == "why"} for entry in accepted]
    if suffix.lower() == ".json":
        return json.dumps({"format": FORMAT, "departure": entries}, indent=2) + "\n"
    return "\n".join([f"format = {FORMAT}\n", *(f"[[departure]]\n{tomli_w.dumps(entry)}" for entry in entries)])
