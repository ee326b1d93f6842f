"""One round in progress: the position, the players, and the count of what has happened."""

import traceback
from collections.abc import Sequence
from hashlib import blake2b
from random import Random
from typing import Any

from ligretto_spec.spec.core.errors import InvalidInput, printable, quoted
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.own_kinds import Guard
from ligretto_spec.support.simulation import RandomBot, simulator_of

from .plan import SimulationPlan

PATIENCE = 200
"""How many times, for each seat, players may decline to move before the round is cut off."""


def seed_of(*parts: object) -> int:
    """Derive a seed for one purpose. Seeds are independent, so a bot's random numbers do not reveal the deal."""
    return int.from_bytes(blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest())


class Round:
    """The tables decide who moves when. All else that they share is here."""

    def __init__(
        self,
        plan: SimulationPlan,
        guard: Guard[Any, Any, Any],
        bots: Sequence[RandomBot[Any, Any] | None],
        key: str,
        earlier: Sequence[Sequence[int]],
    ) -> None:
        self.game, self._guard = guard.game, guard
        self.simulator = simulator_of(self.game)
        self.plan, self.rules = plan, guard.rules
        self.position = self.dealt = guard.deal(plan.players, seed_of(key, "deal"), earlier)
        self.rng = Random(seed_of(key, "table"))
        self.moves: list[Any] = []
        self.stalemates = self.races = self.late = self.misplays = 0
        self.dead = False
        self._bots = bots
        self._shuffles = Random(seed_of(key, "shuffles"))
        self._draws = [Random(seed_of(key, "seat", seat)) for seat in range(plan.players)]
        self._may_be_stuck = True
        self._waits = 0

    def is_running(self) -> bool:
        """Whether it is neither over nor cut off."""
        return not self.position.over and len(self.moves) < self.plan.limit and self._waits < PATIENCE * len(self._bots)

    def prompt(self) -> bool:
        """Make the table's own move if nobody can make progress, and return whether there was one."""
        move = self.simulator.prompt(self.rules, self.position, self.rng) if self._may_be_stuck else None
        if move is None:
            self._may_be_stuck = False
            return False
        ruling = self.make(move)
        if move is self.simulator.remedy:
            self.stalemates += 1
            self.dead = self.simulator.is_dead(ruling)
        return True

    def ask(self, seat: int) -> Any:
        """The move that a seat's player wants to make now, if any."""
        moves = self.game.legal_moves(self.rules, self.position, seat)
        move = self._choice(seat, moves) if moves else None
        self._waits += move is None
        return move

    def make(self, move: Any) -> Ruling[Any]:
        """Shuffle or roll for a move, and have it judged."""
        before = self.position
        move = self.game.shuffled(self.rules, before, move, self._shuffles)
        ruling = self._guard.judge(before, move)
        self.position, self._waits = ruling.position, 0
        self.moves.append(move)
        self._may_be_stuck |= not (ruling.legal and self.simulator.is_harmless(self.rules, before, move))
        return ruling

    def is_legal(self, position: Any, move: Any) -> bool:
        """Whether a move would be accepted, given a shuffle or roll."""
        return self.game.judge(self.rules, position, self.game.shuffled(self.rules, position, move, Random(0))).legal

    def _choice(self, seat: int, moves: Sequence[Any]) -> Any:
        if (bot := self._bots[seat]) is None:
            return self.simulator.default_choice(self.rules, self.position, seat, moves, self._draws[seat])
        sight = self.game.view(self.rules, self.position, seat)
        try:
            move = bot.choose(sight, moves, self._draws[seat])
        except (Exception, SystemExit) as error:  # a bot is the user's own code, and may raise anything
            frame = traceback.extract_tb(error.__traceback__)[-1]
            words = f"{type(error).__name__} at {printable(frame.filename)}:{frame.lineno}: {quoted(str(error), 300)}"
            raise InvalidInput(f"the bot {type(bot).__name__} at seat {seat} raised {words}") from error
        if move is not None and getattr(move, "player", None) != seat:
            raise InvalidInput(
                f"the bot {type(bot).__name__} at seat {seat} chose {quoted(move)}. "
                "Return a move of its own seat, or None to wait."
            )
        return move
