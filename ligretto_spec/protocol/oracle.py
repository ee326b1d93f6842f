"""Answer the protocol's requests, for every game."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.win import check_rounds

from . import registry, requests
from .data import Data
from .game import LIVE_OPS, OPS, PROTOCOL, AnyGame
from .shapes import validate
from .text import LONGEST_LINE, parse_json
from .values import choose, read_moves, read_position, read_sketch
from .writing import write_rules, write_ruling


class Oracle:
    """Answers requests of the protocol, each under its own `rules` or else under the given ones.

    It has no state, so it lacks `start` and `move`. `LiveOracle` adds them.
    """

    def __init__(self, rules: RuleSet, kinds: Iterable[type[Policy]] = ()) -> None:
        self._rules = rules
        self._reader = registry.reader(kinds)
        self._known = lru_cache(maxsize=256)(lambda text: self._reader.read(json.loads(text), None))

    def ask(self, request: object) -> Data:
        """The answer to a request, or the protocol's error. It repeats the request's `id`."""
        if not isinstance(request, Mapping):
            return failure(InvalidInput(f"a request is a JSON object, not {quoted(request)}."))
        try:
            result = self._answer(request)
        except InvalidInput as error:
            return failure(error, request.get("id"))
        return {"id": request["id"], **result} if "id" in request else result

    def ask_line(self, line: bytes) -> Data:
        """The answer to one line of the protocol."""
        try:
            return self.ask(read_line(line))
        except InvalidInput as error:
            return failure(error)

    def rules_of(self, request: Mapping[str, object]) -> RuleSet:
        """The rule set under which a request is answered."""
        source = request.get("rules")
        if source is None:
            return self._rules
        with error_context("rules", "bad-rules"):
            try:
                text = json.dumps(source)
            except (TypeError, ValueError, RecursionError):
                return self._reader.read(source, None)
            return self._known(text) if len(text) < 4096 else self._reader.read(source, None)

    def _answer(self, request: Mapping[str, object]) -> Data:
        return answer(self.rules_of(request), request)


def read_line(line: bytes) -> object:
    """The data in one line of the protocol."""
    if b"\0" in line[:4]:
        raise InvalidInput("the line looks like UTF-16. Send UTF-8.", "bad-json")
    try:
        return parse_json(line.decode().removeprefix("\ufeff").rstrip("\r\n"))
    except UnicodeDecodeError as error:
        raise InvalidInput(f"byte {error.start} is not UTF-8. Send UTF-8.", "bad-json") from None


def failure(error: InvalidInput, request_id: object = None) -> Data:
    """An error as the protocol writes it."""
    return {"id": request_id, "error": {"code": error.code or "bad-request", "message": str(error)}}


def line_too_long() -> Data:
    """The answer to a line that was not kept."""
    return failure(InvalidInput(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB.", "too-large"))


def answer(rules: RuleSet, request: Mapping[str, object], game: AnyGame | None = None) -> Data:
    """The answer under these rules, whatever the request says of rules. Bad input raises `InvalidInput`.

    `game` takes the place of the rules' own engine.
    """
    op, game = op_of(request), game or registry.game_of(rules)
    if op in LIVE_OPS:
        return {"unsupported": f"{op} needs a game that is kept between requests. Use serve, or Match in Python."}
    if op not in game.ops:
        return {"unsupported": f"{game.title} has no such thing as {op}."}
    return _ANSWERS[op](game, rules, request)


def op_of(request: Mapping[str, object]) -> str:
    """The op that a request names, in the protocol's spelling."""
    if "op" not in request:
        raise InvalidInput(f'the key "op" is missing. The ops are: {", ".join(OPS)}.')
    with error_context("op"):
        return choose(request["op"], OPS, "an op", "ops")


def essentials(game: AnyGame, request: Mapping[str, object]) -> Data:
    """The keys of a valid request that the oracle reads. It ignores the others, so they may hold anything."""
    op = op_of(request)
    table = [key for key in ("position", "sketch") if key in request and requests.takes_position(game, op)]
    own = [] if table and op in ("score", "winners") else list(requests.SHAPES[op].__annotations__)
    return {"op": op} | {key: request[key] for key in table + own if key in request}


def position_of(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Any:
    """The position that a request holds, or sketches."""
    if ("position" in request) == ("sketch" in request):
        raise InvalidInput('give exactly one of the keys "position" and "sketch".')
    key, read = ("sketch", read_sketch) if "sketch" in request else ("position", read_position)
    with error_context(key, "bad-position"):
        return read(game, rules, request[key])


def _hello(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    validate(requests.Hello, request)
    about = {"name": "ligretto-spec", "rules": write_rules(rules), "configurable": True}
    return {"protocol": PROTOCOL, "game": game.name, "ops": [op for op in game.ops if op not in LIVE_OPS], **about}


def _fits(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    asked = validate(requests.Fits, request)
    refusal = game.wire.misfit(rules, asked["card"], asked["top"])
    if refusal is None:
        return {"fits": True}
    return {"fits": False, "code": refusal.code, "rule": refusal.rule, "message": game.book.message(refusal)}


def _deal(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    asked = validate(requests.Deal, request)
    with error_context("players"):
        check_players(asked["players"], game.seats(rules))
    check_rounds(rounds := asked.get("rounds") or (), asked["players"])
    dealt = game.deal_after(rules, asked["players"], asked.get("seed") or 0, rounds)
    return {"position": game.wire.write_position(dealt)}


def _play(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    position, rulings = position_of(game, rules, request), []
    for index, move in enumerate(read_moves(game, rules, validate(requests.Play, request)["moves"])):
        with error_context(f"moves[{index}]"):
            ruling = game.judge(rules, position, move)
        position = ruling.position
        rulings.append(write_ruling(ruling))
    return {"position": game.wire.write_position(position), "rulings": rulings}


def _legal(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    position, player = position_of(game, rules, request), validate(requests.Legal, request)["player"]
    with error_context("player"):
        return {"moves": [game.wire.write_move(move) for move in game.legal_moves(rules, position, player)]}


def _view(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    position, player = position_of(game, rules, request), validate(requests.View, request)["player"]
    with error_context("player"):
        return {"view": game.view(rules, position, player).to_json()}


def _stuck(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    assert game.is_stuck
    return {"stuck": game.is_stuck(rules, position_of(game, rules, request))}


def _score(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    assert game.scores
    if "position" in request or "sketch" in request:
        return {"scores": list(game.scores(rules, position_of(game, rules, request)))}
    scoring, shape = game.wire.counts, game.wire.count_shape
    if scoring is None or shape is None:
        raise InvalidInput('give "position" or "sketch".')
    if "counts" not in request:
        raise InvalidInput('give "position", "sketch" or "counts".')
    counts = []
    for seat, count in enumerate(validate(requests.Counts, request)["counts"]):
        with error_context(f"counts[{seat}]"):
            counts.append(validate(shape, count))
    with error_context("counts"):
        return {"scores": list(scoring.score(rules, counts))}


def _winners(game: AnyGame, rules: RuleSet, request: Mapping[str, object]) -> Data:
    if game.outcome:
        return game.outcome(rules, position_of(game, rules, request))
    assert game.winners
    return {"winners": list(game.winners(rules, validate(requests.Winners, request)["rounds"]))}


_ANSWERS: Mapping[str, Callable[[AnyGame, RuleSet, Mapping[str, object]], Data]] = {
    "hello": _hello,
    "fits": _fits,
    "deal": _deal,
    "play": _play,
    "legal": _legal,
    "stuck": _stuck,
    "score": _score,
    "winners": _winners,
    "view": _view,
}
