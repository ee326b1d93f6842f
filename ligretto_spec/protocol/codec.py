"""The JSON form of a dataclass, derived from its fields: a shape to validate, a reader and a writer.

A tuple is a list, a card is its name, and a field with a default is left out while it has that value.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from inspect import Parameter, signature
from types import NoneType
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, cast, get_args, get_origin, get_type_hints

from pydantic import BeforeValidator
from typing_extensions import TypedDict

from ligretto_spec.spec.core.errors import InvalidInput

from .data import Data
from .shapes import FAIL_FAST, Flag, Number, Text, Whole

Pieces: TypeAlias = Mapping[object, Callable[[Any], object]]
"""For each type of card or die, the function that reads one from its name."""
Reader: TypeAlias = Callable[[Any, Pieces], Any]
Writer: TypeAlias = Callable[[Any], Any]


@dataclass(frozen=True, kw_only=True)
class Key:
    """How the JSON form of a field differs from what its type and default suggest."""

    required: bool | None = None
    """Whether the key must be given. A required key is always written."""
    shape: object = None
    """Replaces the derived shape."""
    prepare: Callable[[object], object] | None = None
    """Normalises the data before its shape is checked."""
    read: Callable[[Any], object] | None = None
    """Replaces the derived reader."""
    read_first: bool = False
    """Whether its error is the one reported when several keys are wrong."""


REQUIRED = Key(required=True)


@dataclass(frozen=True, kw_only=True)
class _Field:
    name: str
    hint: Any
    default: object
    key: Key

    @property
    def required(self) -> bool:
        return self.default is Parameter.empty if self.key.required is None else self.key.required


@dataclass(frozen=True, kw_only=True)
class Codec:
    """Derives shapes, readers and writers. Build each once, and keep it."""

    keys: Mapping[str, Key] = field(default_factory=dict)
    """The exceptions, by field name."""
    whole: object = Whole
    """The shape of an `int`."""
    separator: str = ": "
    """What an error puts between an object's place and its key."""

    def shape(self, cls: type, *, sketch: bool = False, inner: bool = False) -> type:
        """A `TypedDict` for `validate`. In a sketch every key is optional."""
        keys: dict[str, object] = {}
        if do := getattr(cls, "do", None):
            keys["do"] = NotRequired[Literal[do]] if inner else Literal[do]
        for each in self._fields(cls):
            shape = each.key.shape or self._shape(each.hint, sketch)
            if each.key.prepare:
                shape = Annotated[shape, BeforeValidator(each.key.prepare)]
            keys[each.name] = shape if each.required and not sketch else NotRequired[shape]
        result: type = cast(Any, TypedDict)(_title(cls, sketch, inner), keys)
        result.__doc__ = _SKETCH if sketch else _summary(cls)
        return result

    def reader(self, cls: type, *, inner: bool = False) -> Reader:
        """A function from data of the right shape to a value. Its errors name the place."""
        fields = sorted(self._fields(cls), key=lambda each: not each.key.read_first)
        readers = [(each.name, self._field_reader(each), _when_absent(each)) for each in fields]
        separator = self.separator if inner else ""

        def read(data: Data, pieces: Pieces) -> object:
            values = {}
            for name, read_field, absent in readers:
                value = data.get(name)
                try:
                    values[name] = absent if value is None else read_field(value, pieces) if read_field else value
                except InvalidInput as error:
                    raise _at(separator + name, error) from None
            return cls(**values)

        return read

    def writer(self, cls: type, *, inner: bool = False) -> Writer:
        """A function from a value to plain dicts and lists, with the keys in the order of the fields."""
        start = {"do": do} if (do := getattr(cls, "do", None)) and not inner else {}
        writers = [(each.name, self._writer(each.hint), each.required, each.default) for each in self._fields(cls)]

        def write(value: object) -> Data:
            data: Data = start.copy()
            for name, write_field, required, default in writers:
                item = getattr(value, name)
                if required or item != default:
                    data[name] = write_field(item) if write_field else item
            return data

        return write

    def with_nulls(self, cls: type, data: Data) -> Data:
        """Unchecked data from TOML, which has no null, with `None` for each missing key that must be given as null."""
        fields = self._fields(cls)
        restored = {each.name: None for each in fields if each.required and _if_present(each.hint)} | data
        for each in fields:
            item, items = _item(each.hint), data.get(each.name)
            if is_dataclass(item) and isinstance(item, type) and isinstance(items, list):
                restored[each.name] = [self.with_nulls(item, one) if isinstance(one, dict) else one for one in items]
        return restored

    def _fields(self, cls: type) -> list[_Field]:
        return [
            _Field(name=name, hint=hint, default=default, key=self.keys.get(name, Key()))
            for name, hint, default in _declared(cls)
        ]

    def _shape(self, hint: Any, sketch: bool) -> Any:
        if item := _item(hint):
            return Annotated[cast(Any, list)[self._shape(item, sketch)], FAIL_FAST]
        if present := _if_present(hint):
            return self._shape(present, sketch) | None
        if _is_piece(hint):
            return Text
        if is_dataclass(hint) and isinstance(hint, type):
            return self.shape(hint, sketch=sketch, inner=True)
        return {int: self.whole, bool: Flag, float: Number}.get(hint, hint)

    def _field_reader(self, each: _Field) -> Reader | None:
        if read := each.key.read:
            return lambda value, pieces: read(value)
        return self._reader(_if_present(each.hint) or each.hint)

    def _reader(self, hint: Any) -> Reader | None:
        """`None` for a type whose data is already the value."""
        if item := _item(hint):
            if _is_piece(_if_present(item) or item):
                return _pile_reader(item)
            return _list_reader(self._reader(item) or (lambda value, pieces: value))
        if _is_piece(hint):
            return lambda name, pieces: pieces[hint](name)
        return self.reader(hint, inner=True) if is_dataclass(hint) and isinstance(hint, type) else None

    def _writer(self, hint: Any) -> Writer | None:
        """`None` for a type whose value is already the data."""
        if item := _item(hint):
            if _is_piece(item):
                name = remembered(str)
                return lambda pile: [*map(name, pile)]
            write_item = self._writer(item)
            return (lambda items: [*map(write_item, items)]) if write_item else list
        if present := _if_present(hint):
            write = self._writer(present)
            return (lambda value: None if value is None else write(value)) if write else None
        if _is_piece(hint):
            return str
        if hint is float:
            return lambda number: int(number) if isinstance(number, float) and number.is_integer() else number
        return self.writer(hint, inner=True) if is_dataclass(hint) and isinstance(hint, type) else None


def remembered(read: Callable[[Any], object]) -> Callable[[Any], object]:
    """A faster reader or writer of pieces. It keeps only names in our own spelling, which bounds its size."""

    class Known(dict[object, object]):
        def __missing__(self, name: object) -> object:
            piece = read(name)
            if piece == name:
                self[name] = piece
            return piece

    return Known().__getitem__


def _pile_reader(piece: object) -> Reader:
    one_by_one = _list_reader(lambda name, pieces: pieces[piece](name))

    def read(pile: list[object], pieces: Pieces) -> object:
        try:
            return tuple(map(pieces[piece], pile))
        except InvalidInput:
            return one_by_one(pile, pieces)  # Fails too, and names the index.

    return read


def _list_reader(read_item: Reader) -> Reader:
    def read(items: list[object], pieces: Pieces) -> object:
        values = []
        for item in items:
            try:
                values.append(read_item(item, pieces))
            except InvalidInput as error:
                raise _at(f"[{len(values)}]", error) from None
        return tuple(values)

    return read


class _Placed(InvalidInput):
    """An error whose message already starts with a place."""


def _at(step: str, error: InvalidInput) -> InvalidInput:
    """The error with one more step in front of its place. The outermost step is a key."""
    message = f"{step}{error}" if isinstance(error, _Placed) else f"{step}: {error}"
    return (InvalidInput if step.isidentifier() else _Placed)(message, error.code)


@cache
def _declared(cls: Any) -> list[tuple[str, object, object]]:
    """Each field's name, type and default."""
    hints = get_type_hints(cls)
    return [(name, hints[name], each.default) for name, each in signature(cls).parameters.items()]


def _when_absent(each: _Field) -> object:
    return None if each.default is Parameter.empty else each.default


def _item(hint: object) -> Any:
    """`X`, if the type is `tuple[X, ...]`."""
    return get_args(hint)[0] if get_origin(hint) is tuple else None


def _if_present(hint: object) -> Any:
    """`X`, if the type is `X | None`."""
    return get_args(hint)[0] if NoneType in get_args(hint) else None


def _is_piece(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, str)


def _title(cls: type, sketch: bool, inner: bool) -> str:
    """The name of a shape in the schemas."""
    if sketch:
        return f"Sketched{cls.__name__}" if inner else "Sketch"
    if do := getattr(cls, "do", None):
        return ("Racing" if inner else "") + str(do).title().replace("-", "")
    return cls.__name__


def _summary(cls: type) -> str:
    """The sentences of a docstring's first line, except those about Python code."""
    first, *others = str(vars(cls)["__doc__"] or "").partition("\n")[0].removesuffix(".").split(". ")
    return ". ".join([first, *(sentence for sentence in others if "`" not in sentence)]) + "."


_SKETCH = 'Only what matters. A list may start with "...", which stands for other cards or dice.'
