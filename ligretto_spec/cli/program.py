"""The program that a command is to question."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from ligretto_spec.spec.core.errors import InvalidInput

Command: TypeAlias = Annotated[str, Parameter(json_list=False, json_dict=False)]


def required(command: Sequence[str], name: str) -> None:
    """Refuse a call that names no program."""
    if not command:
        raise InvalidInput(f"name your program after two hyphens: ligretto-spec {name} -- node adapter.js")
