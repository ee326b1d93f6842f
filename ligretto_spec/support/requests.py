"""A game's values as questions, for the makers and shrinkers of a game whose chance lies in its moves."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.spec.core.errors import InvalidInput


def about(game: Game[R, P, M], op: str, position: P, **keys: object) -> Data:
    """A question about a position."""
    return {"op": op, "position": game.wire.write_position(position), **keys}


def playing(game: Game[R, P, M], rules: R, position: P, moves: Iterable[M], rng: Random) -> Data:
    """The question what follows these moves, each with a roll or a shuffle that suits the position that it meets."""
    written, now = [], position
    for move in moves:
        tried = game.shuffled(rules, now, move, rng)
        written.append(game.wire.write_move(tried))
        now = game.judge(rules, now, tried).position
    return about(game, "play", position, moves=written)


def read_question(game: Game[R, P, M], rules: R, request: Data) -> tuple[P, list[M]]:
    """The position and the moves of a question that the tools wrote."""
    moves = [game.wire.read_move(rules, move) for move in request.get("moves", ())]
    return game.wire.read_position(rules, request["position"]), moves


def before_each(game: Game[R, P, M], rules: R, request: Data) -> list[tuple[P, M]]:
    """Each move of such a question, with the position that it meets."""
    position, moves = read_question(game, rules, request)
    met = []
    for move in moves:
        met.append((position, move))
        position = game.judge(rules, position, move).position
    return met


def without_new(rule: str, game: Game[R, P, M], rules: R, request: Data, plainer: Iterable[Data]) -> Iterator[Data]:
    """The valid ones of some plainer questions, but none that brings in a rule which the first does without."""

    def applies(question: Data) -> bool:
        return any(rule in game.judge(rules, *met).steps for met in before_each(game, rules, question))

    allowed = applies(request)
    for question in plainer:
        with suppress(InvalidInput):
            if applies(question) <= allowed:
                yield question
