"""A table as the part of an address after `#`, both ways.

`v1=` is followed by JSON, compressed with zlib, whose checksum shows damage, and written in URL-safe Base64.
It always holds the position, since a seed may deal other cards in another release.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any, NotRequired
from urllib.parse import unquote

from typing_extensions import TypedDict

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.shapes import validate
from ligretto_spec.protocol.text import parse_json
from ligretto_spec.protocol.values import read_move, read_moves, read_position
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.win import check_rounds

from .examples import example_named, open_example
from .table import MOST_MOVES, RACE, HouseRules, SharedTable

LONGEST_LINK = 30_000
LARGEST_CONTENT = 2**19
_VERSION = "v1"


class _Link(TypedDict):
    rules: object
    position: object
    moves: list[object]
    race: NotRequired[object]
    seed: NotRequired[int]
    rounds: NotRequired[list[list[int]]]
    other: NotRequired[object]
    example: NotRequired[object]


def write_link(table: SharedTable) -> str:
    """The link of a table, or `InvalidInput` if it would not be read back."""
    wire = table.game.wire
    data = {
        "rules": table.house.write(),
        "position": wire.write_position(table.start),
        "moves": [wire.write_move(step.move) for step in table.steps],
        **({"race": wire.write_move(table.race)} if table.race else {}),
        **({"seed": table.seed} if table.seed is not None else {}),
        **({"rounds": table.rounds} if table.rounds else {}),
        **({"other": table.other.write()} if table.other else {}),
        **({"example": table.example.name} if table.example else {}),
    }
    content = json.dumps(data, separators=(",", ":")).encode()
    link = f"{_VERSION}={urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip('=')}"
    if len(link) > LONGEST_LINK or len(content) > LARGEST_CONTENT:
        raise InvalidInput("this round has grown too long for a link. Download its record, and deal again.")
    return link


def read_link(link: str) -> SharedTable:
    """The table that a link holds, or the example that it names."""
    if len(link) > LONGEST_LINK:
        raise InvalidInput(f"it is longer than the limit of {LONGEST_LINK:,} characters.")
    form, _, text = unquote(link).partition("=")
    if form == "example":
        return open_example(text)
    if form != _VERSION:
        raise InvalidInput(f'it starts with {quoted(form)}, where this page reads "{_VERSION}=" and "example=".')
    return _table(parse_json(_unpacked(text)))


def _unpacked(text: str) -> str:
    damaged = InvalidInput("it is damaged, or was cut short. Ask for the whole address.")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(urlsafe_b64decode(text + "=="), LARGEST_CONTENT + 1).decode()
    except (ValueError, zlib.error):
        raise damaged from None
    if len(content) > LARGEST_CONTENT:
        raise InvalidInput(f"it unpacks to more than the limit of {LARGEST_CONTENT >> 10} KiB.")
    if not unpacker.eof:
        raise damaged
    return content


def _table(content: object) -> SharedTable:
    data = validate(_Link, content, closed=True)
    if len(data["moves"]) > MOST_MOVES:
        raise InvalidInput(f"it has more than the limit of {MOST_MOVES:,} moves.")
    with error_context("rules"):
        house = HouseRules.read(data["rules"])
    game = registry.game_of(house.rules)
    with error_context("other"):
        other = HouseRules.read(data["other"], game.name) if "other" in data else None
        if other and other.rules.game != game.name:
            raise InvalidInput(f"these are not rules of {game.title}.")
    with error_context("position"):
        start = read_position(game, house.rules, data["position"])
    rounds, seed = tuple(map(tuple, data.get("rounds", ()))), data.get("seed")
    check_rounds(rounds, len(start.players))
    if seed is not None and game.deal_after(house.rules, len(start.players), seed, rounds) != start:
        seed = None
    table = SharedTable(house=house, start=start, seed=seed, rounds=rounds, other=other)
    table = table.after(read_moves(game, house.rules, data["moves"]))
    with error_context("race"):
        table = replace(table, race=_race(table, data["race"]) if "race" in data else None)
    shown = replace(table, example=example_named(game, data["example"])) if "example" in data else table
    return table if table.steps and not shown.has_cards else shown


def _race(table: SharedTable, data: object) -> Any:
    race = read_move(table.game, table.rules, data)
    if race.do != RACE:
        raise InvalidInput(f'expected the move "{RACE}", not {quoted(race.do)}.')
    table.game.judge(table.rules, table.position, race)  # refuses a seat that the table lacks
    return race
