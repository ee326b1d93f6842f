"""A second engine of Idiot, written from docs/formal/idiot.md, that shares no code with the package.

It changes a copy of the request's JSON in place, reads cards only in the form that the package writes, and keeps
unordered cards in whatever order they came.
"""

import random
from itertools import combinations

NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PACK = [suit + name for suit in "SHDC" for name in NAMES]
RANK = {card: NAMES.index(card[1:]) + 2 for card in PACK}
OPS = ["hello", "fits", "deal", "play", "legal", "winners"]
PHASES = {"swap": ["swap"], "play": ["play", "series"], "follow": ["follow"], "pass": ["series", "follow"]}
DEFAULTS = {
    "effects": {
        "reset": ["2"],
        "burn": ["10"],
        "lower": ["5"],
        "skip": [],
        "see_through": [],
        "four_through": False,
        "lower_fits": "always",
        "burn_on_lower": True,
    },
    "chance": {"kind": "when-stuck"},
    "pick_up": {"kind": "when-stuck", "add_face_up": False, "blind": False},
    "follow_up": {"kind": "in-turn"},
    "swap": {"kind": "never"},
    "series": {"kind": "never"},
    "start": {"kind": "lowest-hand"},
}
PRESETS = {
    "idiot": {},
    "idiot-swap": {"swap": "before-play"},
    "idiot-series": {"series": "consecutive"},
    "shithead": {
        "effects": {"lower": []},
        "chance": "never",
        "pick_up": {"kind": "any-time", "add_face_up": True},
        "follow_up": "never",
        "swap": "before-play",
    },
}
PRESETS["shithead-common"] = PRESETS["shithead"] | {
    "effects": {"lower": ["7"], "lower_fits": "in-order", "burn_on_lower": False, "skip": ["8"], "see_through": ["3"]},
    "start": "lowest-face-up",
}


def read_rules(rules):
    """A rule set in full, from a preset's name or from changes to the defaults."""
    changes = PRESETS[rules] if isinstance(rules, str) else rules
    given = {option: {"kind": value} if isinstance(value, str) else value for option, value in changes.items()}
    return {"game": "idiot", **{option: {**keys, **given.get(option, {})} for option, keys in DEFAULTS.items()}}


def cards_of(p):
    return p["hand"] + p["up"] + [card for card in p["down"] if card]


def is_blind(p):
    return bool(cards_of(p)) and not p["hand"] and not p["up"]


def top(s):
    return s["pile"][-1] if s["pile"] else None


def seats_in(s):
    return [i for i, p in enumerate(s["players"]) if cards_of(p)]


class Naive:
    """Call it with a request to get the answer.

    `rulings`: whether `play` sends them. `hello` adds keys to that answer; with `configurable` among them, it obeys a
    request's `rules`.
    """

    def __init__(self, rules="idiot", *, rulings=True, hello=None):
        self.rules = self.own_rules = read_rules(rules)
        self.rulings = rulings
        self.hello = {"protocol": 1, "game": "idiot", "ops": OPS, **(hello or {})}

    def __call__(self, request):
        obeys = self.hello.get("configurable") and "rules" in request
        self.rules = read_rules(request["rules"]) if obeys else self.own_rules
        head = {"id": request["id"]} if "id" in request else {}
        if request["op"] != "hello" and request["op"] not in self.hello["ops"]:
            return {**head, "unsupported": f"no {request['op']} here"}
        return {**head, **getattr(self, f"op_{request['op']}")(request)}

    def kind(self, option):
        return self.rules[option]["kind"]

    def has(self, card, *effects):
        return any(card[1:] in self.rules["effects"][effect] for effect in effects)

    # Positions. Answers never test validity, so that a planted bug cannot turn a good position into an error.

    def next(self, s, i):
        n = len(s["players"])
        return next((j % n for j in range(i + 1, i + n) if cards_of(s["players"][j % n])), i)

    def valid(self, position):
        s = self.read(position)
        players, left = s["players"], seats_in(s)
        cards = [card for p in players for card in cards_of(p)] + s["stock"] + s["pile"] + s["burnt"]
        return (
            2 <= len(players) <= 5
            and sorted(cards) == sorted(PACK)
            and all(len(p["down"]) == 3 and len(p["up"]) <= 3 for p in players)
            and (not s["stock"] or all(len(p["hand"]) >= 3 for p in players))
            and not self.due(s["pile"])
            and sorted(s["out"] + left) == list(range(len(players)))
            and s["over"] == (len(left) == 1)
            and ((s["turn"], s["phase"], s["chaser"]) == (None, "play", None) if s["over"] else s["turn"] in left)
            and self.valid_phase(s)
            and (s["chaser"] is None or self.valid_chaser(s, s["chaser"]))
        )

    def valid_phase(self, s):
        if s["phase"] == "swap":
            return self.kind("swap") == "before-play" and all(len(p["hand"]) == len(p["up"]) == 3 for p in s["players"])
        if s["phase"] == "follow":
            return self.kind("follow_up") == "in-turn" and bool(s["pile"]) and is_blind(s["players"][s["turn"]])
        return s["phase"] == "play" or self.open(s, s["turn"])

    def valid_chaser(self, s, i):
        racing = self.kind("follow_up") == "race" and bool(s["pile"]) and s["phase"] == "play"
        return racing and i in seats_in(s) and is_blind(s["players"][i]) and s["turn"] == self.next(s, i)

    # The deal

    def pack(self):
        return list(PACK)

    def deal(self, n, rng):
        stock = self.pack()
        rng.shuffle(stock)
        players = [{place: [stock.pop() for _ in range(3)] for place in ("down", "up", "hand")} for _ in range(n)]
        s = {"players": players, "stock": stock, "pile": [], "burnt": [], "out": [], "over": False}
        swapping = self.kind("swap") == "before-play"
        self.give(s, 0 if swapping else self.starter(s), "swap" if swapping else "play")
        return s

    def key(self, p):
        hand, up = (sorted(15 if RANK[card] == 2 else RANK[card] for card in p[place]) for place in ("hand", "up"))
        return {"lowest-hand": hand, "lowest-face-up": up[:1], "first-seat": []}[self.kind("start")]

    def starter(self, s):
        return min(range(len(s["players"])), key=lambda i: self.key(s["players"][i]))

    # What follows a move

    def give(self, s, j, phase="play"):
        s.update(turn=j, phase=phase, chaser=None)

    def onward(self, s, i):
        self.give(s, self.next(s, i))

    def lift(self, s, i, x):
        p = s["players"][i]
        p["down"] = [None if card in x else card for card in p["down"]]
        for place, key in ((p, "hand"), (p, "up"), (s, "stock")):
            place[key] = [card for card in place[key] if card not in x]

    def take(self, s, i, x):
        self.lift(s, i, x)
        s["players"][i]["hand"] += s["pile"] + x
        s["pile"] = []
        self.onward(s, i)

    def lay(self, s, i, x, origin):
        self.lift(s, i, x)
        s["pile"] += x
        if self.due(s["pile"]):
            self.burn(s)
        self.refill(s, i)
        if k := self.skips(s, x):
            self.skip(s, i, k)
        else:
            self.then(s, i, origin)

    def four(self, x):
        return len(x) >= 4 and len({RANK[card] for card in x[-4:]}) == 1

    def due(self, x):
        return bool(x) and (self.has(x[-1], "burn") or self.four(x) or self.four_through(x))

    def four_through(self, x):
        return self.rules["effects"]["four_through"] and not self.has(x[-1], "see_through") and self.four(self.seen(x))

    def seen(self, x):
        return [card for card in x if not self.has(card, "see_through")]

    def burn(self, s):
        s["burnt"] += s["pile"]
        s["pile"] = []

    def refill(self, s, i):
        while s["stock"] and len(s["players"][i]["hand"]) < 3:
            s["players"][i]["hand"].append(s["stock"].pop())

    def skips(self, s, x):
        return len(x) if s["pile"] and self.has(x[-1], "skip") else 0

    def skip(self, s, i, k):
        if cards_of(s["players"][i]):
            self.onward(s, i)
        else:
            self.leave(s, i)
        for _ in range(0 if s["over"] else k):
            self.onward(s, s["turn"])

    def then(self, s, i, origin):
        if not cards_of(s["players"][i]):
            self.leave(s, i)
        elif not s["pile"]:
            self.give(s, i)
        elif origin == "hand" and self.open(s, i):
            self.give(s, i, "series")
        elif origin == "down":
            self.offer(s, i)
        else:
            self.onward(s, i)

    def leave(self, s, i):
        s["out"].append(i)
        s["over"] = len(seats_in(s)) == 1
        self.give(s, None if s["over"] else self.next(s, i))

    def offer(self, s, i):
        if self.kind("follow_up") == "in-turn":
            self.give(s, i, "follow")
        else:
            self.onward(s, i)
            s["chaser"] = i if self.kind("follow_up") == "race" else None

    # What fits

    def rank(self, card):
        return RANK[card]

    def effective(self, pile):
        return (self.seen(pile) or [None])[-1]

    def misfit(self, c, t):
        if t is None or self.has(t, "reset", "burn"):
            return None
        if self.has(c, "burn") and self.has(t, "lower") and not self.rules["effects"]["burn_on_lower"]:
            return "too-high"
        if self.has(c, "reset", "burn", "see_through"):
            return None
        if self.has(c, "lower") and self.rules["effects"]["lower_fits"] == "always":
            return None
        if self.has(t, "lower"):
            return "too-high" if self.rank(c) > self.rank(t) else None
        return "too-low" if self.rank(c) < self.rank(t) else None

    def source(self, p):
        return "hand" if p["hand"] else "up"

    def able(self, s, i):
        p = s["players"][i]
        return any(not self.misfit(card, self.effective(s["pile"])) for card in p[self.source(p)])

    def ladder(self):
        return [RANK[card] for card in PACK[:13] if not self.has(card, "reset", "burn", "see_through")]

    def continues(self, c, t):
        ladder = self.ladder()
        if self.kind("series") == "never" or RANK[c] not in ladder or RANK[t] not in ladder or RANK[c] < RANK[t]:
            return False
        return self.kind("series") == "any-higher" or not any(RANK[t] < rank < RANK[c] for rank in ladder)

    def open(self, s, i):
        return bool(s["pile"]) and any(self.continues(card, top(s)) for card in s["players"][i]["hand"])

    # Objections

    def why_not(self, s, m):
        if s["over"]:
            return "round-over"
        if not (m["do"] == "follow" and m["player"] == s["chaser"]):
            if m["player"] != s["turn"]:
                return "not-your-turn"
            if s["phase"] not in PHASES.get(m["do"], ["play"]):
                return "wrong-phase"
        return self.method("why_not", m)(s, s["players"][m["player"]], m)

    def method(self, prefix, m):
        return getattr(self, f"{prefix}_{m['do'].replace('-', '_')}")

    def why_not_swap(self, s, p, m):
        u = m["up"]
        return None if len(u) == len(set(u)) == 3 and set(u) <= set(p["hand"] + p["up"]) else "bad-swap"

    def why_not_play(self, s, p, m):
        x = m["cards"]
        if not x:
            return "no-cards"
        if len(set(x)) < len(x) or not set(x) <= set(p["hand"] + p["up"]):
            return "not-available"
        return self.out_of_source(p, x) or self.mixed(x) or self.unfit(s, x[-1])

    def out_of_source(self, p, x):
        return None if set(x) <= set(p[self.source(p)]) else "hand-first"

    def mixed(self, x):
        return "mixed-ranks" if len({RANK[card] for card in x}) > 1 else None

    def unfit(self, s, c):
        if s["phase"] == "series":
            return None if self.continues(c, top(s)) else "not-in-series"
        return self.misfit(c, self.effective(s["pile"]))

    def why_not_chance(self, s, p, m):
        if self.kind("chance") == "never":
            return "no-chance"
        return "stock-empty" if not s["stock"] else "must-play" if self.able(s, m["player"]) else None

    def adds(self, p):
        return self.rules["pick_up"]["add_face_up"] and not p["hand"] and bool(p["up"])

    def why_not_pick_up(self, s, p, m):
        if not s["pile"]:
            return "pile-empty"
        if is_blind(p) and not self.rules["pick_up"]["blind"]:
            return "must-turn"
        if self.kind("pick_up") == "when-stuck" and self.able(s, m["player"]):
            return "must-play"
        return "not-available" if self.adds(p) and m.get("card") not in p["up"] else None

    def why_not_blind(self, s, p, m):
        return "hand-first" if p["hand"] else "face-up-first" if p["up"] else self.why_not_follow(s, p, m)

    def why_not_follow(self, s, p, m):
        return None if p["down"][m["slot"]] else "empty-slot"

    def why_not_pass(self, s, p, m):
        return None

    # Legal moves

    def do_swap(self, s, i, p, m):
        p["hand"], p["up"] = [card for card in p["hand"] + p["up"] if card not in m["up"]], list(m["up"])
        if i + 1 < len(s["players"]):
            self.give(s, i + 1, "swap")
        else:
            self.give(s, self.starter(s))

    def do_play(self, s, i, p, m):
        self.lay(s, i, list(m["cards"]), self.source(p))

    def turn_over(self, s, i, c, origin):
        if self.misfit(c, self.effective(s["pile"])):
            self.take(s, i, [c])
        else:
            self.lay(s, i, [c], origin)

    def do_chance(self, s, i, p, m):
        self.turn_over(s, i, s["stock"][-1], "stock")

    def do_pick_up(self, s, i, p, m):
        self.take(s, i, [m["card"]] if self.adds(p) else [])

    def do_blind(self, s, i, p, m):
        self.turn_over(s, i, p["down"][m["slot"]], "down")

    def matches(self, c, t):
        return RANK[c] == RANK[t]

    def mismatch(self, s, i, c):
        self.lift(s, i, [c])
        s["players"][i]["hand"] = [c]
        self.onward(s, i)

    def do_follow(self, s, i, p, m):
        c = p["down"][m["slot"]]
        if self.matches(c, top(s)):
            self.lay(s, i, [c], "down")
        else:
            self.mismatch(s, i, c)

    def do_pass(self, s, i, p, m):
        self.onward(s, i)

    def judge(self, s, m):
        if code := self.why_not(s, m):
            return {"legal": False, "code": code}
        self.method("do", m)(s, m["player"], s["players"][m["player"]], m)
        return {"legal": True}

    def legal(self, s, i):
        p = s["players"][i]
        seen = p["hand"] + p["up"]
        equals = [[card for card in seen if card[1:] == name] for name in NAMES]
        moves = [
            {"do": "play", "cards": list(x)} for cards in equals for k in (1, 2, 3, 4) for x in combinations(cards, k)
        ]
        moves += [{"do": "swap", "up": list(u)} for u in combinations(seen if s["phase"] == "swap" else [], 3)]
        moves += [{"do": "pick-up", "card": card} for card in p["up"]] if self.adds(p) else [{"do": "pick-up"}]
        moves += [{"do": do, "slot": k} for do in ("blind", "follow") for k in range(3)]
        moves += [{"do": "chance"}, {"do": "pass"}]
        return [m for m in ({**move, "player": i} for move in moves) if not self.why_not(s, m)]

    # The protocol

    def read(self, position):
        s = {key: list(value) if isinstance(value, list) else value for key, value in position.items()}
        s["players"] = [{place: list(cards) for place, cards in p.items()} for p in position["players"]]
        return {"phase": "play", "chaser": None, **s}

    def write(self, s):
        return {key: value for key, value in s.items() if (key, value) not in (("phase", "play"), ("chaser", None))}

    def op_hello(self, request):
        return self.hello

    def op_fits(self, request):
        pile = [request["top"]] if request["top"] else []
        return {"fits": not self.misfit(request["card"], self.effective(pile))}

    def op_deal(self, request):
        return {"position": self.write(self.deal(request["players"], random.Random(request.get("seed", 0))))}

    def op_play(self, request):
        s = self.read(request["position"])
        rulings = [self.judge(s, m) for m in request["moves"]]
        return {"position": self.write(s), **({"rulings": rulings} if self.rulings else {})}

    def op_legal(self, request):
        return {"moves": self.legal(self.read(request["position"]), request["player"])}

    def op_winners(self, request):
        s = request["position"]
        return {"winners": s["out"][:1], "idiot": seats_in(s)[0]} if s["over"] else {"winners": [], "idiot": None}
