"""The types of plain JSON data."""

from typing import Any, TypeAlias

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"
"""What the public API hands out."""

Data: TypeAlias = dict[str, Any]
"""A JSON object inside the package, where a shape or the oracle has already checked it."""

HIDDEN = "?"
"""In a view, a card that the seat may not see."""
