"""What the naive engines of Ligretto Dice and Stress share: the protocol, the match and a list of planted bugs."""

import json
import random
import re
from dataclasses import dataclass
from typing import ClassVar

OPS = ["hello", "fits", "deal", "play", "legal", "stuck", "score", "winners"]


class Served:
    """Call it with a request to get the answer.

    `changes` are options written out in full. `rulings`: whether `play` sends them. `shuffles`: whether it rolls and
    shuffles for itself, from `seed`, or follows its moves. `hello` adds keys to that answer.
    """

    defaults: ClassVar[dict]

    def __init__(self, changes=None, *, rulings=True, shuffles=True, seed=0, hello=None):
        self.rules = {**self.defaults, **(changes or {})}
        self.rulings, self.shuffles, self.rng = rulings, shuffles, random.Random(seed)
        self.hello = {"protocol": 1, "game": self.rules["game"], "ops": OPS, **(hello or {})}

    def __call__(self, request):
        head = {"id": request["id"]} if "id" in request else {}
        return {**head, **getattr(self, f"op_{request['op']}")(json.loads(json.dumps(request)))}

    def kind(self, option):
        return self.rules[option]["kind"]

    def frozen(self, s, m):
        return s["over"]

    def why_not(self, s, m):
        return "round-over" if self.frozen(s, m) else getattr(self, f"why_not_{m['do']}")(s, m)

    def refuse(self, s, m, code):
        return {"legal": False, "code": code}

    def judge(self, s, m):
        if code := self.why_not(s, m):
            return self.refuse(s, m, code)
        getattr(self, f"do_{m['do']}")(s, m)
        return {"legal": True}

    def leaders(self, totals):
        return [seat for seat, total in enumerate(totals) if total == max(totals)]

    def op_hello(self, request):
        return self.hello

    def op_deal(self, request):
        return {"position": self.deal(request["players"])}

    def op_play(self, request):
        rulings = [self.judge(request["position"], m) for m in request["moves"]]
        return {"position": request["position"], **({"rulings": rulings} if self.rulings else {})}

    def op_legal(self, request):
        return {"moves": self.legal(request["position"], request["player"])}

    def op_stuck(self, request):
        return {"stuck": self.stuck(request["position"])}

    def op_score(self, request):
        return {"scores": self.scores(self.counts(request["position"]) if "position" in request else request["counts"])}

    def op_winners(self, request):
        rounds = request["rounds"]
        totals = [sum(scores) for scores in zip(*rounds, strict=True)]
        leaders = self.leaders(totals) if rounds and self.due(rounds, totals) else []
        return {"winners": [] if len(leaders) > 1 and self.rules["win"]["ties"] == "play-on" else leaders}


@dataclass(frozen=True)
class Bug:
    engine: type
    under: dict  # the options under which it shows
    rules: tuple[str, ...]  # the rule IDs that a fair checker may blame, the best first


class Bugs(dict):
    def __call__(self, *rules, **kinds):
        """List a subclass of a naive engine: `AceIsLow` as `ace-is-low`."""

        def register(engine):
            name = re.sub(r"(?<!^)(?=[A-Z])", "-", engine.__name__).lower()
            self[name] = Bug(engine, {option: {"kind": kind} for option, kind in kinds.items()}, rules)
            return engine

        return register
