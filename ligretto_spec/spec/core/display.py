"""How a position shows itself. The drawings are not part of the specification, so the package registers them."""

from functools import singledispatch


@singledispatch
def as_text(value: object) -> str:
    """What `print` shows."""
    return repr(value)


@singledispatch
def as_svg(value: object) -> str | None:
    """What a notebook shows, if there is a picture."""
    return None


class Drawn:
    """The base of each game's `Position`."""

    __slots__ = ()

    def __str__(self) -> str:
        return as_text(self)

    def _repr_svg_(self) -> str | None:
        return as_svg(self)
