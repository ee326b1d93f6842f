"""The public modules' part of the surface: names, arguments, fields and methods."""

import dataclasses
import inspect
from functools import cached_property
from importlib import import_module
from types import NoneType, UnionType
from typing import ForwardRef, Literal, Union, get_args, get_origin

from ligretto_spec.protocol import registry

MODULES = [*(registry.game_named(name).module for name in registry.GAMES), "ligretto_spec.testing"]


def python_lines():
    homes = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}".replace("ligretto_spec", "ls")
            if (home := homes.setdefault(id(value), (path, value))[0]) != path:
                yield f"python {path} is {home}"
    for path, value in homes.values():
        yield from (f"python {line}" for line in _described(path, value, homes))


def _described(path, value, homes):
    if inspect.isfunction(value):
        yield from _function(path, value)
    elif inspect.isclass(value):
        yield from _class(path, value, homes)
    else:
        yield from (f"{path} may be {_type(member)}" for member in get_args(value) or [value])


def _function(path, function):
    signature = inspect.signature(function)
    yield f"{path}() -> {_type(signature.return_annotation)}"
    for place, each in enumerate(each for each in signature.parameters.values() if each.name not in ("self", "cls")):
        how = {each.KEYWORD_ONLY: "", each.VAR_KEYWORD: "**", each.VAR_POSITIONAL: "*"}.get(each.kind, f"#{place} ")
        yield f"{path}({how}{each.name}: {_type(each.annotation)}{_default(each.default)})"


def _class(path, cls, homes):
    yield f"{path} class"
    for base in cls.__mro__[1:]:
        if id(base) in homes or base in (str, ValueError, Exception):
            yield f"{path} extends {homes[id(base)][0] if id(base) in homes else base.__name__}"
    # What a public base has is listed there.
    inherited = {each for base in cls.__mro__[1:] if id(base) in homes for each in base.__mro__}
    for base in cls.__mro__:
        if base not in inherited and base.__module__.startswith("ligretto_spec."):
            yield from _members(path, base)


def _members(path, cls):
    fields, hints = getattr(cls, "__dataclass_fields__", {}), inspect.get_annotations(cls)
    for name, hint in hints.items():
        if not name.startswith("_"):
            yield f"{path}.{name}: {_type(hint)}{_field_default(fields[name]) if name in fields else ''}"
    for name, member in vars(cls).items():
        if name.startswith("_") or name in hints:
            continue
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield f"{path}.{name}: {_type(inspect.signature(getter).return_annotation)}"
        elif isinstance(member, classmethod):
            yield from _function(f"{path}.{name}", member.__func__)
        elif inspect.isfunction(member):
            overrides = any(name in vars(base) for base in cls.__mro__[1:])
            yield from () if overrides else _function(f"{path}.{name}", member)
        else:
            yield f"{path}.{name}{_default(member)}"
    if not fields and not issubclass(cls, tuple):
        for name in ("__new__", "__init__"):
            yield from _function(path, getattr(cls, name)) if name in vars(cls) else ()


def _field_default(field):
    if field.default_factory is not dataclasses.MISSING:
        return _default(field.default_factory())
    return _default(field.default)


def _default(value):
    if value is inspect.Parameter.empty or value is dataclasses.MISSING:
        return ""
    return f" = {type(value).__name__}()" if dataclasses.is_dataclass(value) else f" = {value!r}"


def _type(hint):
    """A type in words that no version of Python changes."""
    origin, inner = get_origin(hint), get_args(hint)
    if isinstance(hint, str | ForwardRef):
        text = getattr(hint, "__forward_arg__", hint)
        return "Json" if "list[Json]" in text else text
    if isinstance(hint, list):
        return f"[{', '.join(map(_type, hint))}]"
    if origin in (Union, UnionType):
        return " | ".join(sorted(map(_type, inner)))
    if origin is Literal:
        return " | ".join(sorted(map(repr, inner)))
    if origin:
        return f"{_type(origin)}[{', '.join(map(_type, inner))}]"
    return "None" if hint in (None, NoneType) else "..." if hint is ... else hint.__name__
