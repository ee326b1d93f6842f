"""JSON Schemas of one game's files and messages. They hold shapes, in the spelling that this package writes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, fields

from pydantic import TypeAdapter

from ligretto_spec.spec.core.policy import Key, Policy, keys_of, kind_of
from ligretto_spec.spec.core.rule_set import Option, kinds_of, options_of

from .data import Data
from .game import OPS, PROTOCOL, AnyGame
from .records import FORMAT
from .requests import ERROR_CODES, SHAPES, takes_position
from .rule_sets import LONGEST_NAME
from .shapes import adapter

_TEXT, _FLAG, _WHOLE = {"type": "string"}, {"type": "boolean"}, {"type": "integer"}
_NATURAL = _WHOLE | {"minimum": 0}


def schema_of(what: str, game: AnyGame, kinds: Sequence[type[Policy]] = ()) -> Data:
    """The schema of `rules`, a `record`, a `request` or an `answer`, with a user's own kinds."""
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"{game.title}: {what}"}
    rules = _rule_set(game, kinds)
    if what == "rules":
        return head | rules
    definitions = _values(game, closed=what == "record") | {"rules": {"anyOf": [_TEXT, rules]}, "ruling": _ruling()}
    return head | _BODIES[what](game) | {"$defs": definitions}


def _object(required: Data, optional: Data | None = None, *, closed: bool = False) -> Data:
    body = {"type": "object", "properties": required | (optional or {}), "required": list(required)}
    return body | ({"additionalProperties": False} if closed else {})


def _list(items: Mapping[str, object]) -> Data:
    return {"type": "array", "items": items}


def _or_null(schema: Mapping[str, object]) -> Data:
    return {"anyOf": [schema, {"type": "null"}]}


def _ref(name: str) -> Data:
    return {"$ref": f"#/$defs/{name}"}


def _rule_set(game: AnyGame, kinds: Sequence[type[Policy]]) -> Data:
    about = {"game": {"const": game.name}, "extends": _TEXT, "description": _TEXT, "$schema": _TEXT}
    options = {option.name: _option(game, option, kinds) for option in options_of(game.rule_set)}
    return _object({}, about | {"name": _TEXT | {"maxLength": LONGEST_NAME}} | options, closed=True)


def _option(game: AnyGame, option: Option, extra: Iterable[type[Policy]]) -> Data:
    kinds = kinds_of(option, extra)
    names, classes = list(kinds), dict.fromkeys([*option.kinds, *kinds.values()])
    words = {"description": text.text} if (text := game.book.options.get(option.name)) else {}
    by_name = [{"enum": names}] if names else []
    return words | {"anyOf": by_name + [_policy(each) for each in classes]}


def _policy(policy: type[Policy]) -> Data:
    defaults = {each.name: {"default": each.default} for each in fields(policy) if each.default is not MISSING}
    keys = {key.name: _key(key) | defaults.get(key.name, {}) for key in keys_of(policy)}
    return _object({}, ({"kind": {"const": kind}} if (kind := kind_of(policy)) else {}) | keys, closed=True)


def _key(key: Key) -> Data:
    item: Data = {"enum": list(key.choices)} if key.choices else {}
    if key.numbers:
        item = _WHOLE | {"minimum": key.numbers[0], "maximum": key.numbers[-1]}
    return {"anyOf": [_list(item), item]} if key.is_list else item


def _values(game: AnyGame, *, closed: bool) -> Data:
    """The definitions of a position, a sketch, a count and a move."""
    wire = game.wire
    named = {"position": wire.position_shape, "sketch": wire.sketch_shape, "count": wire.count_shape}
    shapes = [shape for shape in (*named.values(), *wire.move_shapes.values()) if shape]
    refs, found = TypeAdapter.json_schemas([(shape, "validation", adapter(shape)) for shape in shapes])
    strict = {"additionalProperties": False} if closed else {}
    definitions = {name: body | (strict if "properties" in body else {}) for name, body in found["$defs"].items()}
    move = {"anyOf": [refs[shape, "validation"] for shape in wire.move_shapes.values()]}
    return definitions | {name: refs[shape, "validation"] for name, shape in named.items() if shape} | {"move": move}


def _ruling() -> Data:
    reasons = {"code": _TEXT, "rule": _TEXT, "message": _TEXT}
    return _object({"legal": _FLAG}, reasons | {"steps": _list(_TEXT), "plays": _list(_ref("ruling"))})


def _record(game: AnyGame) -> Data:
    played = _object({"position": _ref("position"), "moves": _list(_ref("move"))}, closed=True)
    optional = {"rules": _ref("rules"), "meta": {"type": "object"}, "$schema": _TEXT}
    return _object({"format": {"const": FORMAT}, "rounds": _list(played)}, optional, closed=True)


def _request(game: AnyGame) -> Data:
    common = _object({"op": {"enum": list(game.ops)}}, {"id": {}, "rules": _or_null(_ref("rules"))})
    return common | {"anyOf": [form for op in game.ops for form in _forms(game, op)]}


def _forms(game: AnyGame, op: str) -> list[Data]:
    """The ways to ask one op."""
    own = adapter(SHAPES[op]).json_schema()
    items = {"move": _ref("move"), "moves": _list(_ref("move")), "counts": _list(_ref("count"))}
    keys = {name: items.get(name, body) for name, body in own["properties"].items()}
    required = {"op": {"const": op}} | {name: keys[name] for name in own.get("required", ())}
    if not takes_position(game, op):
        return [_object(required, keys)]
    beside = {"op": {"const": op}} if op in ("score", "winners") else required
    forms = [
        _object(beside | {key: _ref(key)}, {other: False})
        for key, other in (("position", "sketch"), ("sketch", "position"))
    ]
    if op == "score" and game.wire.count_shape:
        forms.append(_object(required, {"position": False, "sketch": False}))
    return forms


def _answer(game: AnyGame) -> Data:
    """What the oracle or an adapter may send. An adapter has error codes of its own."""
    error = _object({"code": _TEXT | {"examples": list(ERROR_CODES)}}, {"message": _TEXT})
    forms = [
        _hello(game),
        _object({"fits": _FLAG}, {"code": _TEXT, "rule": _TEXT, "message": _TEXT}),
        _object({"position": _ref("position")}, {"rulings": _list(_ref("ruling")), "ruling": _ref("ruling")}),
        _object({"view": {}}),
        _object({"moves": _list(_ref("move"))}),
        _object({"stuck": _FLAG}),
        _object({"scores": _list(_WHOLE)}),
        _object({"winners": _list(_NATURAL)}, {"idiot": _or_null(_NATURAL)} if game.outcome else {}),
        _object({"unsupported": _TEXT}),
        _object({"id": {}, "error": error}),
    ]
    return {"type": "object", "anyOf": forms}


def _hello(game: AnyGame) -> Data:
    about = {"protocol": {"const": PROTOCOL}, "game": {"const": game.name}}
    nullable: Data = {
        "name": _TEXT,
        "rules": _ref("rules"),
        "configurable": _FLAG,
        "moves": _list({"enum": list(game.wire.move_shapes)}),
        "players": _list(_NATURAL) | {"minItems": 2, "maxItems": 2},
        "piles": _NATURAL,
        "lacks": _list(_TEXT),
        "habits": _list(_TEXT),
    }
    optional = about | {key: _or_null(schema) for key, schema in nullable.items()}
    return _object({"ops": _list({"enum": list(OPS)})}, optional)


_BODIES: Mapping[str, Callable[[AnyGame], Data]] = {"record": _record, "request": _request, "answer": _answer}
SCHEMAS = ("rules", *_BODIES)
