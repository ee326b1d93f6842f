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
from ligretto_spec.support.conformance import Hello, conformance_of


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


@dataclass(frozen=True, kw_only=True)
class Greeting:
    """All that a program says of itself."""

    game: AnyGame
    hello: Hello
    name: str
    claim: object
    """The rule set that it claims, not yet read."""
    configurable: bool
    notes: tuple[str, ...]
    """Words in it that mean nothing to us."""


def allowances(game: AnyGame) -> list[str]:
    """Every entry that `lacks` may have."""
    return [*conformance_of(game).allowances, "final-position", "ties", *game.book.codes]


def read_greeting(got: Data, otherwise: str) -> Greeting:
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

    hello = Hello(
        ops=frozenset(known("ops", list(OPS))),
        moves=None if data.get("moves") is None else frozenset(known("moves", list(game.wire.move_shapes))),
        players=range(data["players"][0], data["players"][1] + 1) if data.get("players") else None,
        piles=data.get("piles"),
        lacks=frozenset(known("lacks", allowances(game))),
    )
    name, configurable = (data.get("name") or "")[:100], bool(data.get("configurable"))
    return Greeting(
        game=game, hello=hello, name=name, claim=got.get("rules"), configurable=configurable, notes=tuple(notes)
    )
