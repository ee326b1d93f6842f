"""Reading a program's answer to `hello`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import OPS, PROTOCOL, AnyGame
from ligretto_spec.protocol.shapes import Flag, Names, Natural, Text, validate
from ligretto_spec.protocol.values import choose
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.support.conformance import Limits, conformance_of


class _Answer(TypedDict):
    protocol: NotRequired[Natural]
    game: NotRequired[Text]
    ops: Names
    name: NotRequired[Text | None]
    configurable: NotRequired[Flag | None]
    moves: NotRequired[Names | None]
    players: NotRequired[tuple[Natural, Natural] | None]
    piles: NotRequired[Natural | None]
    lacks: NotRequired[Names | None]
    habits: NotRequired[Names | None]


@dataclass(frozen=True, kw_only=True)
class Hello:
    """All that a program says of itself."""

    game: AnyGame
    limits: Limits
    habits: frozenset[str]
    """Those that it declares."""
    name: str
    claim: object
    """The rule set that it claims, not yet read."""
    configurable: bool
    notes: tuple[str, ...]
    """Words in it that mean nothing to us."""


def lacks_entries(game: AnyGame) -> list[str]:
    """Every entry that `lacks` may have."""
    conformance = conformance_of(game)
    own = dict.fromkeys([*conformance.storage_entries, *(waiver.entry for waiver in conformance.waivers)])
    return [*own, "final-position", "ties", "shuffle", *game.book.codes]


def read_hello(got: Data, otherwise: str) -> Hello:
    """Check an answer to `hello`. One that names no game is taken to be for the given one."""
    for key in ("error", "unsupported"):
        if got.get(key):
            raise InvalidInput(f"it answered with {quoted({key: got[key]}, 300)}. Answer with protocol, game and ops.")
    data = validate(_Answer, got)
    if data.get("protocol", PROTOCOL) != PROTOCOL:
        raise InvalidInput(f"it speaks protocol {data['protocol']}, and this checker speaks {PROTOCOL}.")
    with error_context("game"):
        game = registry.game_named(choose(data.get("game", otherwise), registry.GAMES, "a game", "games"))
    notes: list[str] = []

    def known(key: str, choices: list[str]) -> Iterator[str]:
        for word in (data.get(key) or ())[:100]:
            try:
                yield choose(word, choices, f"known in {key}, and is ignored", key)
            except InvalidInput as error:
                notes.append("hello: " + str(error).partition("\n")[0])

    limits = Limits(
        ops=frozenset(known("ops", list(OPS))),
        moves=None if data.get("moves") is None else frozenset(known("moves", list(game.wire.move_shapes))),
        players=range(data["players"][0], data["players"][1] + 1) if data.get("players") else None,
        piles=data.get("piles"),
        lacks=frozenset(known("lacks", lacks_entries(game))),
    )
    return Hello(
        game=game,
        limits=limits,
        habits=frozenset(known("habits", list(dict.fromkeys(habit.name for habit in conformance_of(game).habits)))),
        name=(data.get("name") or "")[:100],
        claim=got.get("rules"),
        configurable=bool(data.get("configurable")),
        notes=tuple(notes),
    )
