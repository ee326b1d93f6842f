"""The program that a command is to question, or the log that it reads instead."""

import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from ligretto_spec.conformance.logs.source import Log, opened
from ligretto_spec.protocol.inputs import note_input
from ligretto_spec.spec.core.errors import InvalidInput

from .reading import STANDARD_INPUT, standard_input

Command: TypeAlias = Annotated[str, Parameter(json_list=False, json_dict=False)]
LogFlag: TypeAlias = Annotated[str | None, Parameter(allow_leading_hyphen=True)]


def open_log(log: str) -> AbstractContextManager[Log]:
    """The log that `--log` names."""
    return opened(standard_input(), STANDARD_INPUT) if log == "-" else opened(log)


def required(command: Sequence[str], name: str, log: str | None = None) -> None:
    """Refuse a call that names neither a program nor a log, or both. The files that it names are inputs."""
    if command and log is not None:
        raise InvalidInput("--log takes the place of a program. Name one or the other.")
    if not command and log is None:
        raise InvalidInput(
            f"name your program after two hyphens: ligretto-spec {name} -- node adapter.js\n"
            f"  Or name a log: ligretto-spec {name} --log game.jsonl"
        )
    if log == "-":
        standard_input()
    for word in command if log is None else [log]:
        for file in (word, word.partition("=")[2], shutil.which(word) or ""):
            note_input(file)
