"""A small real-time Ligretto server, with simulated clients in place of sockets.

    python examples/server.py > match.jsonl
    ligretto-spec check --log match.jsonl

The server keeps a `Match`, sends each client only its own view, and turns plays that arrive together into races.
It writes a log to standard output as it goes.
"""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, TextIO

import ligretto_spec as ls

TICK = 200
"""The server collects messages for this many milliseconds, and then judges them."""


class Server:
    """One table. It trusts its clients with nothing: not their seat, their clock or their shuffles."""

    def __init__(self, rules: ls.Rules, names: Sequence[str], log: TextIO, rng: Random) -> None:
        self.match = ls.Match.start(rules, players=len(names), seed=rng.getrandbits(128), names=names)
        self._log, self._rng = log, rng
        self._write(game="ligretto", rules=ls.to_json(rules))
        self._write(position=ls.to_json(self.match.position))

    def view(self, seat: int) -> str:
        """The message that one client gets after each tick."""
        return json.dumps(ls.to_json(ls.view(self.match.rules, self.match.position, seat)))

    def tick(self, messages: Iterable[tuple[int, float, Mapping[str, object]]]) -> None:
        """Judge one message from each of some seats, given with its seat and the time at which it arrived."""
        plays = []
        for seat, at, message in messages:
            try:
                move = ls.read_move(self.match.rules, {**message, "player": seat})
                if isinstance(move, ls.Play):
                    ls.judge(self.match.rules, self.match.position, move)  # A malformed play must not spoil a race.
                    plays.append(replace(move, at=at))
                elif not isinstance(move, ls.Race | ls.Remedy):  # Only the server makes these.
                    self._make(move)
            except ls.InvalidInput as error:
                print(f"seat {seat}: {error}", file=sys.stderr)
        for move in ls.group_races(plays):
            self._make(move)
        if ls.is_stuck(self.match.rules, self.match.position):
            self._make(ls.Remedy())
        if self.match.position.over and not self.match.winners:
            self.match = self.match.next_round(seed=self._rng.getrandbits(128))
            self._write(position=ls.to_json(self.match.position))

    def _make(self, move: ls.Move) -> None:
        if self.match.position.over:
            return
        move = ls.shuffled(self.match.rules, self.match.position, move, self._rng)
        self.match = match = self.match.after(move)
        assert match.ruling is not None
        self._write(move=ls.to_json(move), legal=match.ruling.legal, position=ls.to_json(match.position))
        if match.position.over:
            self._write(scores=match.rounds[-1])
            self._write(winners=match.winners)

    def _write(self, **line: object) -> None:
        print(json.dumps(line), file=self._log)


def client(seat: int, message: str) -> dict[str, object]:
    """A player who knows only the server's message, as one in a browser would."""
    view: Any = json.loads(message)
    own = view["players"][seat]
    if not own["stack"]:
        return {"do": "call"}
    for card in (pile[-1] for pile in (own["stack"], *own["row"], own["discard"]) if pile):
        suit, number = card[0], int(card[1:])
        if number == 1:
            return {"do": "play", "card": card, "onto": None}
        for pile in view["centre"]:
            if pile[-1].startswith(f"{suit}{number - 1}@"):
                return {"do": "play", "card": card, "onto": pile[-1]}
    return {"do": "flip" if own["hand"] else "recycle"}


def play(log: TextIO, seed: int = 1) -> ls.Match:
    """Play a whole match. A real server would use `random.SystemRandom()`, so that nobody can predict a deal."""
    rules = ls.load_rules({"collision": "first-to-reach", "win": {"points": 40}})
    server, network = Server(rules, ["Ada", "Bo", "Cy", "Di"], log, Random(seed)), Random(f"network {seed}")
    now = 0
    while not server.match.winners:
        server.tick([(seat, now + network.randrange(TICK), client(seat, server.view(seat))) for seat in range(4)])
        now += TICK
    return server.match


if __name__ == "__main__":
    result = play(sys.stdout)
    winners = " and ".join(result.names[seat] for seat in result.winners)
    print(f"{winners} won after {len(result.rounds)} rounds, with the totals {result.totals}.", file=sys.stderr)
