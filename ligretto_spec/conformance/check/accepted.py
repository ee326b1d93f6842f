"""The file of accepted departures: rules that a program is known to break."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NotRequired

import tomli_w
from typing_extensions import TypedDict

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.shapes import Text, Whole, validate
from ligretto_spec.protocol.text import read_file
from ligretto_spec.protocol.values import choose
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable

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
    with error_context(printable(str(path))):
        file = validate(_File, data, closed=True)
        if file.get("format", FORMAT) != FORMAT:
            raise InvalidInput(f"format: this release reads format {FORMAT}, not {file['format']}. Upgrade it.")
        accepted = {}
        for index, entry in enumerate(file.get("departure", ())):
            with error_context(f"departure[{index}].rule"):
                accepted[choose(entry["rule"], known, "a rule", "rules")] = entry.get("why", "")
    return accepted


def write_accepted(accepted: Mapping[str, str], suffix: str) -> str:
    """The text of such a file."""
    entries = [{"rule": rule, "why": why} for rule, why in accepted.items()]
    if suffix.lower() == ".json":
        return json.dumps({"format": FORMAT, "departure": entries}, indent=2) + "\n"
    return "\n".join([f"format = {FORMAT}\n", *(f"[[departure]]\n{tomli_w.dumps(entry)}" for entry in entries)])
