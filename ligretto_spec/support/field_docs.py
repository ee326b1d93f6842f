"""Make `help()` explain the fields of a dataclass.

Python discards the string under a field, which editors and the reference show. This reads it back from the source.
"""

import ast
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import pairwise
from textwrap import fill

from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet


class _Docstring(str):
    """A class's docstring. Read as `cls.__doc__`, it lists the fields too, so no source is parsed until then."""

    __slots__ = ()

    def __get__(self, instance: object, cls: type) -> str:
        return _with_fields(str(self), cls)


def document_fields(values: Iterable[object]) -> None:
    """Add their fields to the docstrings of those values that are dataclasses."""
    for value in values:
        if isinstance(value, type) and is_dataclass(value):
            value.__doc__ = _Docstring(vars(value)["__doc__"] or "")


@cache
def _with_fields(docstring: str, cls: type) -> str:
    assert is_dataclass(cls)
    texts = dict(shared_field_texts(cls)) | {
        name: text for base in reversed(cls.__mro__) for name, text in _written(base)
    }
    names = [field.name for field in fields(cls) if field.name in texts and not field.name.startswith("_")]
    lines = [fill(f"{name}: {texts[name]}", 100, initial_indent=" " * 4, subsequent_indent=" " * 8) for name in names]
    return "\n".join([inspect.cleandoc(docstring), "", "Attributes:", *lines]) if lines else docstring


def shared_field_texts(cls: type) -> Iterator[tuple[str, str]]:
    """The fields that are explained in one place for many classes."""
    if issubclass(cls, Policy):
        yield "kind", "The name by which a rule set chooses this class."
    if issubclass(cls, RuleSet) and hasattr(cls, "game"):
        yield from ((name, option.text) for name, option in registry.game_named(cls.game).book.options.items())


def _written(cls: type) -> Iterator[tuple[str, str]]:
    """Each field that has a string under it in the body of this class."""
    if is_dataclass(cls):
        with suppress(OSError):  # An app that ships only bytecode has no source.
            (body,) = ast.parse(inspect.getsource(cls)).body
            assert isinstance(body, ast.ClassDef)
            for pair in pairwise(body.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                        yield name, " ".join(text.split())
