"""Keys of a request that the oracle ignores, and that its writer may have meant it to read."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import get_args, get_type_hints

from ligretto_spec.spec.core.errors import quoted
from ligretto_spec.spec.core.policy import per_class

from .game import AnyGame
from .requests import SHAPES, takes_position
from .text import spelling

_MOST_KEYS_TRIED = 100
_MOST_NOTES = 5
_SIMILARITY = 0.7
_HINTS = ("from", "from_slot", "pile")

_UnknownKey = tuple[str, str, list[str]]
"""A place, an unknown key there, and the known keys that are not there."""


def ignored_keys(game: AnyGame, request: Mapping[str, object]) -> list[str]:
    """A note on each of the first few ignored keys."""
    notes = []
    for place, key, absent in islice(_in_request(game, request), _MOST_KEYS_TRIED):
        if fix := _suggestion(game, place, key, absent):
            note = f"the key {quoted(key)} is ignored. {fix}"
            notes.append(f"{place}: {note}" if place else note)
    return notes[:_MOST_NOTES]


def _suggestion(game: AnyGame, place: str, key: str, absent: list[str]) -> str | None:
    from difflib import get_close_matches

    if place.startswith("moves") and key in _HINTS:
        return None
    if close := get_close_matches(key[:40].lower(), absent, n=1, cutoff=_SIMILARITY):
        return f'Did you mean "{close[0]}"?'
    # Beside the op, a key is most likely the writer's own. But TOML reads a missing `top` as no pile at all.
    if not place and "top" not in absent:
        return None
    likely = [known for known in absent if known != "at" or ".plays" in place]  # It decides only a race.
    return f"For {game.title}, did you mean one of: {', '.join(likely)}?" if likely else "Remove it."


def _in_request(game: AnyGame, request: Mapping[str, object]) -> Iterator[_UnknownKey]:
    wire, op = game.wire, spelling(request.get("op"))
    hints = {"id": object, "op": object, "rules": object, **(_hints(SHAPES[op]) if op in SHAPES else {})}
    if takes_position(game, op):
        hints |= {"position": wire.position_shape, "sketch": wire.sketch_shape}
    yield from _in_object(hints, request, "")
    for key in ("moves", "counts"):
        items = request.get(key)
        for index, item in enumerate(items if key in hints and isinstance(items, list) else ()):
            do = spelling(item.get("do")) if isinstance(item, Mapping) else ""
            yield from _in_value(
                wire.move_shapes.get(do) if key == "moves" else wire.count_shape, item, f"{key}[{index}]"
            )


def _in_object(hints: Mapping[str, object], data: Mapping[str, object], place: str) -> Iterator[_UnknownKey]:
    for key, value in data.items():
        if key in hints:
            yield from _in_value(hints[key], value, f"{place}.{key}".lstrip("."))
        else:
            yield place, key, [known for known in hints if known not in data]


def _in_value(hint: object, value: object, place: str) -> Iterator[_UnknownKey]:
    if isinstance(value, Mapping) and isinstance(hint, type) and issubclass(hint, dict):
        yield from _in_object(_hints(hint), value, place)
    elif isinstance(value, list) and get_args(hint):
        for index, item in enumerate(value):
            yield from _in_value(get_args(hint)[0], item, f"{place}[{index}]")


@per_class
def _hints(shape: type) -> Mapping[str, object]:
    return get_type_hints(shape)
