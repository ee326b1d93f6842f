"""What the source says of a public name. Reading the source gives the same text under every version of Python."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from itertools import pairwise
from types import FunctionType
from typing import TypeVar, get_args, get_origin


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """A function, a method, a field or a type alias."""

    name: str
    signature: str
    text: str
    is_field: bool = False
    module: str = ""
    """Where it is declared."""


@cache
def _body(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(sys.modules[module])).body


def declared(module: str, name: str) -> Declaration | None:
    """A name of a module, unless it comes from another package. An alias has to be followed through the imports."""
    value = getattr(import_module(module), name, None)
    if isinstance(value, type | FunctionType):
        module, name = value.__module__, value.__name__
    if not module.startswith("ligretto_spec"):
        return None
    for found in _declarations(_body(module)):
        if found.name == name:
            return replace(found, module=module)
    for node in _body(module):
        if isinstance(node, ast.ImportFrom):
            for alias in (alias for alias in node.names if (alias.asname or alias.name) == name):
                origin = resolve_name("." * node.level + (node.module or ""), sys.modules[module].__package__)
                return declared(origin, alias.name)
    return None


def members(cls: type) -> Iterator[Declaration]:
    """The public fields and methods of a class and its bases, the bases first."""
    for base, arguments in reversed(_bases(cls, {}).items()):
        [node] = (node for node in _body(base.__module__) if getattr(node, "name", "") == base.__name__)
        assert isinstance(node, ast.ClassDef)
        for found in _declarations(node.body):
            if not found.name.startswith("_"):
                yield replace(found, signature=_substituted(found.signature, arguments), module=base.__module__)


def _substituted(signature: str, arguments: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: arguments.get(word[0], word[0]), signature)


def _bases(cls: type, arguments: dict[str, str]) -> dict[type, dict[str, str]]:
    """A class and its bases in this package, each with the types that its type variables stand for."""
    found = {cls: arguments}
    for alias in vars(cls).get("__orig_bases__", cls.__bases__):
        base = get_origin(alias) or alias
        if base.__module__.startswith("ligretto_spec"):
            given = (
                arguments.get(each.__name__, each.__name__) if isinstance(each, TypeVar) else _short(each)
                for each in get_args(alias)
            )
            variables = (variable.__name__ for variable in getattr(base, "__parameters__", ()))
            found |= _bases(base, dict(zip(variables, given, strict=False)))
    return found


def _short(annotation: object) -> str:
    name = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    return re.sub(r"\b(\w+\.)+", "", name)


def _declarations(body: list[ast.stmt]) -> Iterator[Declaration]:
    for node, following in pairwise([*body, None]):
        match node:
            case ast.ClassDef():
                yield Declaration(name=node.name, signature="", text=ast.get_docstring(node) or "")
            case ast.FunctionDef(name="__init__"):
                yield from (each for each in _declarations(node.body) if each.signature == each.name)  # `self.x = ...`
            case ast.FunctionDef() if "overload" not in map(ast.unparse, node.decorator_list):
                yield _function(node)
            case ast.AnnAssign(target=ast.Name(id=name)):
                yield _field(name, ast.unparse(node.annotation), node.value, following)
            case ast.Assign(targets=[ast.Name(id=name)]) if not ast.unparse(node.value).startswith("TypeVar"):
                yield _field(name, "", node.value, following)
            case ast.Assign(targets=[ast.Attribute(value=ast.Name(id="self"), attr=name)]):
                yield _field(name, "", None, following)


def _function(node: ast.FunctionDef) -> Declaration:
    returns, text = ast.unparse(node.returns) if node.returns else "None", ast.get_docstring(node) or ""
    if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
        return Declaration(name=node.name, signature=f"{node.name}: {returns}", text=text, is_field=True)
    arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args))
    arguments = re.sub(r"(?<=\S)=", " = ", arguments)
    return Declaration(name=node.name, signature=f"{node.name}({arguments}) -> {returns}", text=text)


def _field(name: str, annotation: str, value: ast.expr | None, following: ast.stmt | None) -> Declaration:
    if isinstance(value, ast.Call) and ast.unparse(value.func) == "field":
        value = next((keyword.value for keyword in value.keywords if keyword.arg == "default"), None)
    signature = (
        name
        + (f": {annotation}" if annotation not in ("", "TypeAlias") else "")
        + (f" = {ast.unparse(value)}" if value else "")
    )
    match following:
        case ast.Expr(value=ast.Constant(value=str(text))):
            return Declaration(name=name, signature=signature, text=inspect.cleandoc(text), is_field=True)
    return Declaration(name=name, signature=signature, text="", is_field=True)
