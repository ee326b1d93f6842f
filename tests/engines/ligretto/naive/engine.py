"""The deal, validity, scores and the match, and the protocol that puts it all together."""

import random
from itertools import pairwise
from typing import ClassVar

from .cards import card_name, copy_position, face, owner, piles_of, ruling, same_cards
from .rule_sets import read_rules
from .stalemate import Stalemate

OPS = ["hello", "fits", "deal", "play", "legal", "stuck", "score", "winners"]


class Naive(Stalemate):
    """Call it with a request to get the answer.

    `rules` is a preset's name, a rule set in full, or changes to one. `rulings`: whether `play` sends them.
    `shuffles`: whether it shuffles for itself, from `seed`, or follows a move's `hand` and `hands`.
    `hello` adds keys to that answer; with `configurable` among them, it obeys a request's `rules`.
    """

    declares: ClassVar[dict] = {}

    def __init__(self, rules="ligretto", *, rulings=True, shuffles=True, seed=0, hello=None):
        self.rules = self.own_rules = read_rules(rules)
        self.rulings, self.shuffles, self.seed = rulings, shuffles, seed
        self.hello = {"protocol": 1, "game": "ligretto", "ops": OPS, **self.declares, **(hello or {})}

    def __call__(self, request):
        obeys = self.hello.get("configurable") and "rules" in request
        self.rules = read_rules(request["rules"]) if obeys else self.own_rules
        head = {"id": request["id"]} if "id" in request else {}
        if request["op"] != "hello" and request["op"] not in self.hello["ops"]:
            return {**head, "unsupported": f"no {request['op']} here"}
        return {**head, **getattr(self, f"op_{request['op']}")(request)}

    # The deal

    def deck(self):
        deck = self.rules["deck"]
        return [card_name(suit, rank) for suit in deck["suits"] for rank in range(1, deck["ranks"] + 1)]

    def slots(self, players):
        row = self.rules["layout"]["row"]
        return row[min(players - 2, len(row) - 1)]

    def extra(self, seat, rounds):
        handicap = self.rules["handicap"]
        if handicap["kind"] == "fixed":
            return dict(enumerate(handicap["extra"])).get(seat, 0)
        if handicap["kind"] == "progressive":
            return handicap["step"] * len([scores for scores in rounds if self.tops_round(seat, scores)])
        return 0

    def tops_round(self, seat, scores):
        return all(scores[seat] >= other for other in scores)

    def stack_size(self, players, seat, rounds):
        size = self.rules["layout"]["stack"] + self.extra(seat, rounds)
        return sorted([1, size, len(self.deck()) - self.slots(players)])[1]

    def resize_stack(self, p, size):
        """Move cards between hand and stack, to make `size` of what was dealt as `layout.stack`."""
        cards, cut = p["stack"] + p["hand"], len(p["stack"]) + size - self.rules["layout"]["stack"]
        p["stack"], p["hand"] = cards[:cut], cards[cut:]

    def deal_player(self, cards, slots):
        size = self.rules["layout"]["stack"]
        row = [[card] for card in cards[size : size + slots]]
        return {"stack": cards[:size], "row": row, "hand": cards[size + slots :], "discard": []}

    def decks(self, players, rng):
        deck = self.deck()
        return [rng.sample(deck, len(deck)) for _ in range(players)]

    def deal(self, players, rng, rounds=()):
        dealt = [self.deal_player(cards, self.slots(players)) for cards in self.decks(players, rng)]
        for seat, p in enumerate(dealt):
            self.resize_stack(p, self.stack_size(players, seat, rounds))
        return {"players": dealt, "centre": [], "over": False}

    # Validity. Answers never test it, so that a planted bug cannot turn a good position into an error.

    def valid(self, s):
        seats = range(len(s["players"]))
        return (
            2 <= len(seats) <= self.rules["deck"]["max_players"]
            and all(self.valid_seat(s, seat) for seat in seats)
            and all(pile and all(map(self.fits, pile, [None, *pile])) for pile in s["centre"])
            and all(owner(card) in seats for pile in s["centre"] for card in pile)
            and ("caller" not in s or (s["over"] and s["caller"] in seats))
        )

    def valid_seat(self, s, seat):
        p = s["players"][seat]
        cards = [card for pile in piles_of(p) for card in pile] + [face(card) for card in self.landed(s, seat)]
        built = [pair for pile in p["row"] for pair in pairwise(pile)]
        return (
            same_cards(cards, self.deck())
            and len(p["row"]) == self.slots(len(s["players"]))
            and all(self.kind("building") == "down" and not self.clash(card, below) for below, card in built)
            and p.get("fines", 0) >= 0
        )

    # Scores and the match

    def landed(self, s, seat):
        return [card for pile in s["centre"] for card in pile if owner(card) == seat]

    def count(self, s, seat):
        p, landed = s["players"][seat], self.landed(s, seat)
        return {
            "centre": len(landed),
            "stack": len(p["stack"]),
            "tens": sum(map(self.completes, landed)),
            "out": s.get("caller") == seat,
            "fines": p.get("fines", 0),
        }

    def counts(self, request):
        if "position" not in request:
            return [{"tens": 0, "out": False, "fines": 0, **count} for count in request["counts"]]
        s = self.read(request["position"])
        return [self.count(s, seat) for seat in range(len(s["players"]))]

    def score(self, count):
        worth = self.rules["scoring"]
        cards = worth["centre"] * count["centre"] + worth["ten"] * count["tens"] + worth["stack"] * count["stack"]
        return cards + worth["out"] * count["out"] - count["fines"]

    def totals(self, rounds):
        return [sum(scores) for scores in zip(*rounds, strict=True)]

    def due(self, rounds, totals):
        win = self.rules["win"]
        if win["kind"] == "open":
            return False
        return max(totals) >= win["points"] if win["kind"] == "points" else len(rounds) >= win["rounds"]

    def leaders(self, totals):
        return [seat for seat, total in enumerate(totals) if total == max(totals)]

    def winners(self, rounds):
        totals = self.totals(rounds)
        if not rounds or not self.due(rounds, totals):
            return []
        leaders = self.leaders(totals)
        return [] if len(leaders) > 1 and self.rules["win"]["ties"] == "play-on" else leaders

    # The protocol

    def read(self, position):
        return copy_position(position)

    def write(self, s):
        return s

    def frozen(self, s, m):
        return s["over"]

    def judge(self, s, m):
        return ruling("round-over") if self.frozen(s, m) else getattr(self, f"do_{m['do']}")(s, m)

    def op_hello(self, request):
        return self.hello

    def op_fits(self, request):
        return {"fits": self.fits(request["card"], request["top"])}

    def op_deal(self, request):
        rng = random.Random(request.get("seed", self.seed))
        return {"position": self.write(self.deal(request["players"], rng, request.get("rounds", ())))}

    def op_play(self, request):
        s = self.read(request["position"])
        rulings = [self.judge(s, m) for m in request["moves"]]
        return {"position": self.write(s), **({"rulings": rulings} if self.rulings else {})}

    def op_legal(self, request):
        return {"moves": self.legal(self.read(request["position"]), request["player"])}

    def op_stuck(self, request):
        return {"stuck": self.stuck(self.read(request["position"]))}

    def op_score(self, request):
        return {"scores": [self.score(count) for count in self.counts(request)]}

    def op_winners(self, request):
        return {"winners": self.winners(request["rounds"])}
