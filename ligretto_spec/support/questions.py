"""A question of the protocol as a typed value, and the steps that a `play` question is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.protocol.oracle import position_of
from ligretto_spec.protocol.text import spelling
from ligretto_spec.protocol.values import read_moves
from ligretto_spec.spec.core.rulings import Ruling


@dataclass(frozen=True, slots=True)
class Question:
    """A request with a whole position, of any game. Each op uses only its own fields."""

    is_live: ClassVar[bool] = False
    op: str
    position: Any = None
    moves: tuple[Any, ...] = ()
    player: int = 0
    card: str = ""
    top: str | None = None
    players: int = 0
    seed: int = 0
    rounds: tuple[tuple[int, ...], ...] = ()
    sample: int = 0
    """Of a `deal` that stands for the test of the shuffle: how many deals that takes."""

    @property
    def table_size(self) -> int:
        """How many play, or 0 if the question does not say."""
        if self.position is not None:
            return len(self.position.players)
        return len(self.rounds[0]) if self.rounds else self.players

    @property
    def kind(self) -> str:
        """The op. For `play`, the kind of the last move follows it."""
        return f"play {self.moves[-1].do}" if self.moves else self.op


def playing(position: object, *moves: object) -> Question:
    """The question what follows these moves."""
    return Question("play", position, moves)


def score_sheet(rounds: Iterable[Iterable[int]]) -> Question:
    """The question who has won after these rounds."""
    return Question("winners", rounds=tuple(map(tuple, rounds)))


@dataclass(frozen=True, slots=True)
class Step(Generic[R, P, M]):
    """A move in a position, with the oracle's ruling."""

    rules: R
    before: P
    move: M
    ruling: Ruling[P]

    @property
    def rulings(self) -> tuple[Ruling[P], ...]:
        """The ruling, and then that of each card in a race."""
        return self.ruling, *(self.ruling.plays or ())


AnyStep: TypeAlias = Step[Any, Any, Any]


def steps_of(game: Game[R, P, M], rules: R, position: P, moves: Iterable[M]) -> list[Step[R, P, M]]:
    """The moves, made one after another."""
    steps = []
    for move in moves:
        steps.append(Step(rules, position, move, game.judge(rules, position, move)))
        position = steps[-1].ruling.position
    return steps


def with_shuffles(game: Game[R, P, M], rules: R, position: P, moves: Iterable[M], rng: Random) -> Question:
    """The question what follows these moves, each with a shuffle or a roll that suits the position that it meets."""
    made, now = [], position
    for move in moves:
        made.append(game.shuffled(rules, now, move, rng))
        now = game.judge(rules, now, made[-1]).position
    return playing(position, *made)


class Miss(Exception):
    """The cards at hand do not allow the question that was wanted."""


@dataclass(frozen=True, kw_only=True)
class Scenario(Generic[R]):
    """A generator of questions of one sort."""

    name: str
    make: Callable[[R, Random, int], Question]
    """Takes the rules, a source of randomness and the number of players. It may raise `Miss`."""
    options: tuple[str, ...] = ()
    """The options whose kinds and keys its questions can tell apart."""
    share: int = 50
    """How many questions it gives to a default run of `check`."""
    crowded: bool = False
    """Whether it is for large tables. Most questions have small ones."""


def write_request(game: Game[R, P, M], rules: R, question: Question) -> Data:
    """A question as the protocol writes it."""
    request: Data = {"op": question.op}
    if question.position is not None:
        request["position"] = game.wire.write_position(question.position)
    match question.op:
        case "play":
            request["moves"] = [game.wire.write_move(move) for move in question.moves]
        case "legal" | "view":
            request["player"] = question.player
        case "score":
            request["counts"] = game.wire.write_counts(rules, question.position)
        case "fits":
            request |= {"card": str(question.card), "top": question.top and str(question.top)}
        case "deal":
            request |= {"players": question.players, "seed": question.seed}
            if question.sample:
                request["sample"] = question.sample
            if question.rounds:
                request["rounds"] = [list(scores) for scores in question.rounds]
        case "winners" if question.position is None:
            request["rounds"] = [list(scores) for scores in question.rounds]
    return request


def read_question(game: Game[R, P, M], rules: R, request: Data) -> Question | None:
    """The question in a request that the oracle answers, or `None` if it is not one to put to a program."""
    match op := spelling(request["op"]):
        case "fits":
            return Question(op, card=request["card"], top=request["top"])
        case "deal":
            rounds = tuple(map(tuple, request.get("rounds") or ()))
            sample = request["sample"] if isinstance(request.get("sample"), int) else 0
            return Question(op, players=request["players"], seed=request.get("seed") or 0, rounds=rounds, sample=sample)
        case "winners" if game.winners:
            return score_sheet(request["rounds"]) if request["rounds"] else None
    if op not in game.ops or op == "hello" or not request.keys() & {"position", "sketch"}:
        return None
    position = position_of(game, rules, request)
    if op == "play":
        return playing(position, *read_moves(game, rules, request["moves"])) if request["moves"] else None
    return Question(op, position, player=request["player"] if op in ("legal", "view") else 0)
