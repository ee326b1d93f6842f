"""The file of accepted departures: rules that a program is known to break."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NotRequired

import tomli_w
from typing_extensions import TypedDict

from ligretto_spec import registry
from ligretto_spec.core.errors import InvalidInput, located, printable
from ligretto_spec.formats.shapes import Text, Whole, shaped
from ligretto_spec.formats.text import read_file
from ligretto_spec.formats.values import choose

FORMAT = 1


class _Departure(TypedDict):
    rule: Text
    why: NotRequired[Text]


class _File(TypedDict):
    format: NotRequired[Whole]
    departure: NotRequired[list[_Departure]]


def read_accepted(path: Path) -> dict[str, str]:
    """Each accepted rule, with its author's reason."""
    data, _ = read_file(path)
    known = [rule for name in registry.GAMES for rule in registry.game_named(name).book.rules]
    with located(printable(str(path))):
        file = shaped(_File, data, closed=True)
        if file.get("format", FORMAT) != FORMAT:
            raise InvalidInput(f"format: this release reads format {FORMAT}, not {file['format']}. Upgrade it.")
        accepted = {}
        for index, entry in enumerate(file.get("departure", ())):
            with located(f"departure[{index}].rule"):
                accepted[choose(entry["rule"], known, "a rule", "rules")] = entry.get("why", "")
    return accepted


def write_accepted(accepted: Mapping[str, str], suffix: str) -> str:
    """The text of such a file."""
    entries = [{"rule": rule, "why": why} for rule, why in accepted.items()]
    if suffix.lower() == ".json":
        return json.dumps({"format": FORMAT, "departure": entries}, indent=2) + "\n"
    return "\n".join([f"format = {FORMAT}\n", *(f"[[departure]]\n{tomli_w.dumps(entry)}" for entry in entries)])
