"""Check that data has the shape of a `TypedDict`, and say plainly where it has not."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Any, TypeAlias, cast

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ligretto_spec.spec.core.errors import InvalidInput, printable, quoted
from ligretto_spec.spec.core.policy import per_class

from .data import Data

LARGEST_WHOLE = 10**15
_ENOUGH_KEYS = 100
"""More than any shape has, so an unknown key is among them."""

Text: TypeAlias = Annotated[str, Field(strict=True)]
Flag: TypeAlias = Annotated[bool, Field(strict=True)]
Whole: TypeAlias = Annotated[int, Field(strict=True, ge=-LARGEST_WHOLE, le=LARGEST_WHOLE)]
Natural: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=LARGEST_WHOLE)]
Number: TypeAlias = Annotated[float, Field(strict=True, allow_inf_nan=False)]
# Without fail_fast, a long list of wrong items would become as many errors.
FAIL_FAST = Field(fail_fast=True)
Names: TypeAlias = Annotated[list[Text], FAIL_FAST]


def _as_pile(slot: object) -> object:
    return [] if slot is None else [slot] if isinstance(slot, str) else slot


Slot: TypeAlias = Annotated[Names, BeforeValidator(_as_pile, json_schema_input_type=list[str] | str | None)]
Row: TypeAlias = Annotated[list[Slot], FAIL_FAST]

_EXPECTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a number",
    "bool_type": "true or false",
    "string_type": "a string",
    "string_unicode": "a string",
    "list_type": "a list",
    "tuple_type": "a list",
    "dict_type": "an object",
}


@per_class
def adapter(shape: type) -> TypeAdapter[Any]:
    """Pydantic's validator for a shape, built when first needed."""
    return TypeAdapter(shape)


def validate(shape: type, data: object, *, closed: bool = False, place: tuple[int | str, ...] = ()) -> Data:
    """The keys of the data that the shape knows. Others are ignored, or refused if `closed`.

    Errors name their place, starting with `place` if the data is part of something larger.
    """
    if closed and isinstance(data, dict) and len(data) > _ENOUGH_KEYS:
        data = dict(islice(data.items(), _ENOUGH_KEYS))  # Pydantic would make an error of every unknown key.
    try:
        return cast(Data, adapter(shape).validator.validate_python(data, extra="forbid" if closed else "ignore"))
    except ValidationError as error:
        raise explained(error, shape, place) from None


def explained(error: ValidationError, shape: type, within: tuple[int | str, ...] = ()) -> InvalidInput:
    """The first of pydantic's errors, in our words. A stray key comes first, as it may be the missing one."""
    errors = error.errors(include_url=False)
    first = next((each for each in errors if each["type"] == "extra_forbidden"), errors[0])
    place = _path(within + first["loc"])
    return InvalidInput(f"{place}: {_problem(first, shape)}" if place else _problem(first, shape))


def _path(steps: Iterable[int | str]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{printable(step[:40])}" for step in steps).lstrip(".")


def _problem(error: ErrorDetails, shape: type) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "missing":
        return "this key is missing."
    if kind == "extra_forbidden":
        return f"this key is not known here. {_likely_key(str(error['loc'][-1]), shape)}"
    if kind == "value_error":
        return str(context["error"])
    if kind in _EXPECTED:
        return f"expected {_EXPECTED[kind]}, not {quoted(error['input'])}."
    return f"{printable(error['msg'].replace('Input should be', 'expected'))}, not {quoted(error['input'])}."


def _likely_key(key: str, shape: type) -> str:
    from difflib import get_close_matches

    schema = adapter(shape).json_schema()
    parts: list[Mapping[str, Data]] = [schema, *schema.get("$defs", {}).values()]
    known = [name for part in parts for name in part.get("properties", {}) if name != key]
    close = get_close_matches(key[:40].lower(), known, n=1)
    return f'Did you mean "{close[0]}"?' if close else "Remove it."
