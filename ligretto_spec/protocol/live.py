"""The oracle of `serve`, which keeps one game for the ops `start` and `move`."""

from collections.abc import Mapping
from random import Random
from typing import Any

from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.rule_set import RuleSet

from . import registry, requests
from .data import Data
from .oracle import Oracle, answer, op_of
from .shapes import validate
from .values import read_move
from .writing import write_ruling


class _LiveGame:
    """One round, under the rules with which it was started."""

    def __init__(self, rules: RuleSet, position: Any, seed: int) -> None:
        self.game, self.rules = registry.game_of(rules), rules
        self.position = position
        # Not Random(seed), which would repeat the numbers of the deal.
        self._rng = Random(f"shuffles/{seed:x}")

    def make(self, data: object) -> Data:
        """Judge a move and go on from the position after it. After an error, nothing has changed."""
        ruling = self.game.judge(self.rules, self.position, self._with_order(data))
        self.position = ruling.position
        made = {"position": self.game.wire.write_position(self.position), "ruling": write_ruling(ruling)}
        if self.position.over and self.game.scores:
            return made | {"scores": list(self.game.scores(self.rules, self.position))}
        return made

    def _with_order(self, data: object) -> object:
        """The move, shuffled or rolled for if it needs that and brings no outcome of its own."""
        game, rules = self.game, self.rules
        move = read_move(game, rules, data)
        trial = game.shuffled(rules, self.position, move, Random(0))
        if game.wire.write_move(trial).keys() <= game.wire.write_move(move).keys():
            return move
        return game.shuffled(rules, self.position, move, self._rng)


class LiveOracle(Oracle):
    """An oracle that also has `start` and `move`. Each instance keeps a game of its own."""

    _live: _LiveGame | None = None

    def _answer(self, request: Mapping[str, object]) -> Data:
        rules = self.rules_of(request)
        match op_of(request):
            case "hello":
                return answer(rules, request) | {"ops": list(registry.game_of(rules).ops)}
            case "start":
                return self._start(rules, request)
            case "move":
                return self._move(rules, request)
        return answer(rules, request)

    def _start(self, rules: RuleSet, request: Mapping[str, object]) -> Data:
        asked = validate(requests.Start, request)
        dealt, game = answer(rules, {**request, "op": "deal"}), registry.game_of(rules)
        self._live = _LiveGame(rules, game.wire.read_unchecked(dealt["position"]), asked.get("seed") or 0)
        return {"position": dealt["position"]}

    def _move(self, rules: RuleSet, request: Mapping[str, object]) -> Data:
        move = validate(requests.Move, request)["move"]
        if self._live is None:
            raise InvalidInput('no game has been started. Send {"op": "start", "players": 2} first.')
        if request.get("rules") is not None and rules != self._live.rules:
            raise InvalidInput("rules: the game was started under other rules. Leave the key out, or start again.")
        with error_context("move"):
            return self._live.make(move)
