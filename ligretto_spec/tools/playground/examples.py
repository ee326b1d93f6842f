"""Load the rule book's examples into the playground."""

from dataclasses import replace

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.oracle import position_of
from ligretto_spec.protocol.values import choose, read_moves, with_nulls
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput, unknown

from .table import HouseRules, SharedTable, dealt


def example_named(game: AnyGame, name: object) -> Example | None:
    """The example of this name, if the book has it."""
    return next((example for example in game.book.examples if example.name == name), None)


def question_of(game: AnyGame, example: Example) -> Data:
    """The example's request, to be asked under any rules."""
    return {key: value for key, value in with_nulls(game, example.request).items() if key != "rules"}


def house_of(game: AnyGame, example: Example) -> HouseRules:
    """The example's rules; the defaults if it is an example of invalid rules."""
    try:
        return HouseRules.read(example.request.get("rules", game.preset), game.name)
    except InvalidInput:
        return HouseRules.read(game.preset)


def open_example(path: str) -> SharedTable:
    """The table of `GAME/NAME`, with its moves made. An example with no valid position gets a deal."""
    folder, _, name = path.partition("/")
    game = registry.game_named(choose(folder, registry.GAMES, "a game", "games"))
    if (example := example_named(game, name)) is None:
        raise unknown(name, f"an example of {game.title}", (each.name for each in game.book.examples), "examples")
    house = house_of(game, example)
    question = question_of(game, example)
    try:
        table = SharedTable(house=house, start=position_of(game, house.rules, question))
        table = table.after(read_moves(game, house.rules, question.get("moves", ())))
    except InvalidInput:
        rounds = question.get("rounds", ()) if question["op"] == "deal" and "error" not in example.expect else ()
        table = dealt(house, question.get("players", 0), question.get("seed", 0), tuple(map(tuple, rounds)))
    return replace(table, example=example)
