"""Building a frozen value quickly, for the few that every move makes."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

T = TypeVar("T")

_THAWED = {"__slots__": (), **{name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}}


def fast_constructor(frozen: type[T]) -> Callable[..., T]:
    """A function from the fields of a frozen, slotted dataclass, all of them and in order, to its value.

    The class's own `__init__` takes four times as long, as it must get round the freezing for each field. This one
    fills in a thawed subclass, and then freezes the whole. It does not call `__post_init__`.
    """
    names = [field.name for field in fields(cast(Any, frozen))]
    body = ["self = Thawed()", *(f"self.{name} = {name}" for name in names), "self.__class__ = Frozen", "return self"]
    scope: dict[str, Any] = {"Frozen": frozen, "Thawed": type(f"Thawed{frozen.__name__}", (frozen,), _THAWED)}
    exec(f"def construct({', '.join(names)}): {'; '.join(body)}", scope)
    return cast(Callable[..., T], scope["construct"])
