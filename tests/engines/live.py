"""A naive engine as an app that deals for itself and keeps its game."""

import copy
import random


class Live:
    """Goes in front of a naive engine. Its state lives on between moves, so hidden state does too.

    `ops` are the engine's own ops that stay. With `throws`, a move that changes nothing and is refused raises.
    """

    def __init__(self, engine, *, ops=(), seeded=True, throws=False, scores=True, hello=None):
        self.engine, self.seeded, self.throws, self.scores = engine, seeded, throws, scores
        own = [op for op in engine.hello["ops"] if op in ops]
        self.hello = {**engine.hello, "ops": ["start", "move", *own], **(hello or {})}
        self.unseeded = random.Random(1)

    def __call__(self, request):
        if request["op"] == "hello":
            return self.hello
        if request["op"] == "start":
            return self.start(request)
        if request["op"] == "move":
            return self.move(request["move"])
        assert request["op"] in self.hello["ops"], request["op"]
        return self.engine(request)

    def start(self, request):
        seed = request["seed"] if self.seeded else self.unseeded.randrange(10**9)
        self.game = copy.copy(self.engine)
        self.game.rng = random.Random(seed)
        dealt = self.game({**request, "op": "deal", "seed": seed})
        if "position" in dealt:
            self.state = getattr(self.game, "read", copy.deepcopy)(dealt["position"])
        return dealt

    def written(self):
        position = copy.deepcopy(self.game.write(self.state) if hasattr(self.game, "write") else self.state)
        if "reuses-places" in getattr(self.game, "habits", ()):
            # It goes by the hint `pile`, so it lists its empty places too.
            piles = iter(position["centre"])
            position["centre"] = [next(piles) if first else [] for first in self.game.places]
        return position

    def move(self, move):
        before = self.written() if self.throws else None
        ruling = self.game.judge(self.state, move)
        answer = {"position": self.written()}
        if self.throws and not ruling["legal"] and before == answer["position"]:
            raise ValueError("illegal move")
        if self.game.rulings:
            answer["ruling"] = ruling
        if self.scores and answer["position"]["over"] and "score" in self.engine.hello["ops"]:
            answer |= self.scored(answer["position"])
        return answer

    def scored(self, position):
        claim = copy.copy(self.game)({"op": "score", "position": position})
        return {key: claim[key] for key in claim if key == "scores"}
