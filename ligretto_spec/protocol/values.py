"""Positions, sketches and moves of any game, read from unchecked data."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from ligretto_spec.spec.core.arguments import check_own
from ligretto_spec.spec.core.cards import OTHERS, read_each
from ligretto_spec.spec.core.errors import GIVE_A_SKETCH, InvalidInput, error_context, quoted, unknown

from .data import Data
from .game import AnyGame, Game, M, P, R
from .shapes import validate
from .text import spelling

T = TypeVar("T")

_LOOSEN_A_LIST = f' To let a list take the others, start it with "{OTHERS}".'
"""Replaces `GIVE_A_SKETCH` in the error for a sketch that is short of cards."""


def read_position(game: Game[R, P, M], rules: R, data: object, *, closed: bool = False) -> P:
    """A valid position."""
    _check_rules(game, rules)
    return game.wire.read_position(rules, validate(game.wire.position_shape, data, closed=closed))


def read_sketch(game: Game[R, P, M], rules: R, data: object, *, closed: bool = False) -> P:
    """The valid position that a sketch stands for."""
    _check_rules(game, rules)
    whole = game.wire.complete(rules, validate(game.wire.sketch_shape, data, closed=closed))
    try:
        return read_position(game, rules, whole)
    except InvalidInput as error:
        raise InvalidInput(str(error).replace(GIVE_A_SKETCH, _LOOSEN_A_LIST), error.code) from None


def is_loose(pile: list[str]) -> bool:
    """Whether a list of a sketch starts with "...", and so takes cards that the sketch does not name."""
    return pile[:1] == [OTHERS]


def named(pile: list[str]) -> list[str]:
    """The cards that a list names."""
    return pile[1:] if is_loose(pile) else pile


def read_named(read: Callable[[str], T], pile: list[str], place: str) -> tuple[T, ...]:
    """Read the cards that a list names. An error names the place, and the index in the list as it was written."""
    try:
        return tuple(map(read, named(pile)))
    except InvalidInput:
        return read_each(read, named(pile), place, start=int(is_loose(pile)))


def read_move(game: Game[R, P, M], rules: R, data: object, *, closed: bool = False) -> M:
    """A well-formed move."""
    _check_rules(game, rules)
    if not isinstance(data, Mapping) or "do" not in data:
        raise InvalidInput(f'expected a move, an object with the key "do", not {quoted(data)}.')
    with error_context("do"):
        do = choose(data["do"], game.wire.move_shapes, f"a move of {game.title}", "moves")
    keys = {**data, "do": do}
    if "at" in keys and not closed and not is_time(keys["at"]):
        del keys["at"]  # Outside a race it decides nothing, so an app may keep its own kind of time there.
    return game.wire.read_move(rules, validate(game.wire.move_shapes[do], keys, closed=closed))


def is_time(value: object) -> bool:
    """Whether a value can be a play's `at`: a finite number."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= sys.float_info.max


def read_moves(game: Game[R, P, M], rules: R, moves: Iterable[object], *, closed: bool = False) -> list[M]:
    """Well-formed moves. An error names the index."""
    result = []
    for index, move in enumerate(moves):
        with error_context(f"moves[{index}]"):
            result.append(read_move(game, rules, move, closed=closed))
    return result


def _check_rules(game: AnyGame, rules: object) -> None:
    check_own(rules, game.rule_set, f"rules of {game.title}", f"{game.module}.load_rules")


def with_nulls(game: AnyGame, data: Data) -> Data:
    """A request or a round from TOML, with the nulls that TOML cannot write."""
    restored = dict(data)
    if spelling(data.get("op")) == "fits":
        restored.setdefault("top", None)
    if isinstance(moves := data.get("moves"), list):
        restored["moves"] = [game.wire.restore_nulls(move) if isinstance(move, dict) else move for move in moves]
    return restored


def choose(word: object, choices: Iterable[str], what: str, plural: str) -> str:
    """The choice that a word names, in any letter case and with `_` for `-`."""
    known = list(choices)
    if isinstance(word, str):
        if word in known:
            return word
        for choice in known:
            if spelling(choice) == spelling(word):
                return choice
    raise unknown(word, what, known, plural)
