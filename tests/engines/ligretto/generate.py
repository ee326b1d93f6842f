"""Seeded rule sets, positions and questions, made with the naive engine alone."""

from .naive import Naive, full_rules
from .naive.cards import copy_position

PLACES = ("stack", "discard", "row")


def any_rules(rng):
    """Draw a value for every option, on a tiny deck as often as not."""
    pick = rng.choice
    ranks = pick([2, 3, 4, 5, 10, 13])
    row = [rng.randint(1, min(5, ranks)) for _ in range(rng.randint(1, 3))]
    sources = [place for place in PLACES if rng.random() < 0.75] or [pick(PLACES)]
    down = {
        "kind": "down",
        "step": "one" if "row" in sources else pick(["one", "any"]),
        "colour": pick(["opposite", "different"]),
        "sources": sources,
        "runs": pick([False, True]),
        "gaps": pick(["refill", "any"]),
    }
    win = pick(
        [
            {"kind": "points", "points": rng.randint(1, 40)},
            {"kind": "rounds", "rounds": rng.randint(1, 4)},
            {"kind": "open"},
        ]
    )
    remedy = pick(["reshuffle", "reshuffle", "end-round", "rotate-hand", "rotate-stack", "flip-singles"])
    extra = [pick([-60, -2, 0, 1, 3, 60]) for _ in range(rng.randint(0, 4))]
    return full_rules(
        deck={
            "suits": pick(["RGBY", "SHDC"]),
            "ranks": ranks,
            "order": pick(["up", "down"]),
            "max_players": pick([2, 4, 12, 32]),
        },
        layout={"stack": rng.randint(1, 4 * ranks - max(row)), "row": row},
        stack_play=pick(["any", "any", "no-ones", "never"]),
        refill=pick(["at-once", "by-move"]),
        ending=pick(["on-call", "on-empty"]),
        misplay=pick(["under-stack", "take-back", {"kind": "fine", "points": rng.randint(1, 3)}]),
        collision={"kind": pick(["bottom-card", "first-to-reach", "both-back"]), "reroute": pick([False, True])},
        flip={
            "count": pick([1, 2, 3, 3, 4, 7]),
            "when": pick(["any-time", "stuck"]),
            "short": pick(["turn-rest", "top-up"]),
            "shows": pick(["third", "first"]),
        },
        recycle={"kind": pick(["turn-over", "shuffle"]), "and_flip": pick([False, True])},
        building=pick(["none", down]),
        stalemate={"kind": remedy, "trigger": pick(["stuck", "stuck", "agreement"])},
        scoring={key: rng.randint(-3, 5) for key in ("centre", "stack", "ten", "out")},
        win={**win, "ties": pick(["share", "play-on"])},
        handicap=pick(["none", {"kind": "fixed", "extra": extra}, {"kind": "progressive", "step": pick([1, 2, 20])}]),
    )


class Questions:
    """Questions under one rule set. With `possible`, it leaves out the positions that settling would not let stand."""

    def __init__(self, rules, rng, *, possible=False):
        self.naive, self.rng, self.possible = Naive(rules, shuffles=False), rng, possible
        self.rules, self.deck = self.naive.rules, self.naive.deck()

    def chance(self, p):
        return self.rng.random() < p

    def mixed(self, cards):
        return self.rng.sample(cards, len(cards))

    def table_size(self):
        return min(self.rng.choice([2] * 8 + [3] * 6 + [4] * 3 + [5, 12]), self.rules["deck"]["max_players"])

    # Positions

    def centre(self, pools):
        piles, ranks, density = [], self.rules["deck"]["ranks"], self.rng.choice([0.2, 0.5, 0.9])
        for suit in self.rules["deck"]["suits"]:
            run = sorted((card for card in self.deck if card[0] == suit), key=self.naive.number)
            usual = self.rng.randint(1, ranks)
            for _ in filter(lambda _: self.chance(density), pools):
                pile = []
                for card in run[: self.rng.choice([usual, usual, usual + 1, self.rng.randint(1, ranks)])]:
                    seat = self.rng.choice([seat for seat, pool in enumerate(pools) if card in pool])
                    pools[seat].remove(card)
                    pile.append(f"{card}@{seat}")
                piles.append(pile)
        return self.mixed(piles)

    def row(self, s, pool, slots, quiet):
        row = []
        for _ in range(slots):
            pile, options = [], [] if self.chance(0.01 if quiet else 0.15) else list(pool)
            while options:
                pile.append(options[0])
                pool.remove(options[0])
                grows = self.naive.kind("building") == "down" and self.chance(0.5)
                options = [card for card in pool if grows and not self.naive.clash(card, pile[-1])]
            if quiet and pile and self.naive.wanted(s, pile[-1]) and self.chance(0.95):
                pool += pile
                pile = [card for card in pool if not self.naive.wanted(s, card)][:1]
                pool[:] = [card for card in pool if card not in pile]
            row.append(pile)
        return row

    def split(self, cards):
        """Share cards between hand and discard, often leaving few or none in one of them."""
        cut = self.rng.choice([0, 0, 1, 2, 3, len(cards), max(len(cards) - 1, 0), self.rng.randint(0, len(cards))])
        return {"hand": cards[:cut], "discard": cards[cut:]}

    def lively_player(self, s, pool, slots):
        pool.sort(key=lambda card: not (self.naive.wanted(s, card) and self.chance(0.3)))
        first = [pool.pop(0) for _ in range(min(len(pool), self.rng.randint(0, 2)))]
        row = self.row(s, pool, slots, quiet=False)
        size = self.rng.choice([0, 1, 1, 2, 3, 10, 10])
        p = {"stack": pool[:size], "row": row, **self.split(self.mixed(pool[size:]))}
        for card in first:
            p[self.rng.choice(["stack", "discard"])].append(card)
        return p

    def quiet_player(self, s, pool, slots):
        """Bury every useful card in the stack, or where flipping passes it by, as far as there is room."""
        row = self.row(s, pool, slots, quiet=True)
        rows = self.naive.rows({"stack": [], "row": row, "hand": [], "discard": []})
        useful = [card for card in pool if self.naive.useful(s, rows, card, "discard")]
        idle = [card for card in pool if card not in useful]
        loose = self.rng.choice([0, 0, 1, 1, len(useful)])
        size = self.rng.choice([1, 1, 2, 5]) if self.chance(0.97) else 0
        rest = useful[:loose] + idle[size:]
        places = self.split(list(range(len(rest))))
        shown = self.naive.shows(s, {"stack": [], "row": [], **places}) if self.chance(0.8) else []
        cards = dict(zip(sorted(self.mixed(range(len(rest))), key=lambda at: at in shown), rest, strict=True))
        hidden = {place: [cards[at] for at in pile] for place, pile in places.items()}
        return {"stack": useful[loose:] + idle[:size], "row": row, **hidden}

    def position(self, quiet=False):
        pools = [self.mixed(self.deck) for _ in range(self.table_size())]
        s = {"centre": self.centre(pools), "over": False}
        if self.chance(0.3 if self.naive.kind("stalemate") == "flip-singles" else 0 if self.possible else 0.05):
            s["singles"] = True
        deal = self.quiet_player if quiet else self.lively_player
        s["players"] = [deal(s, pool, self.naive.slots(len(pools))) for pool in pools]
        for p in s["players"]:
            if self.chance(0.2) and (self.naive.kind("misplay") == "fine" or not self.possible):
                p["fines"] = self.rng.randint(1, 4)
        if self.possible:
            self.make_possible(s)
        if self.chance(0.06):
            self.naive.end(s, self.rng.choice([None, *range(len(pools))]))
        return s

    def make_possible(self, s):
        for seat, p in enumerate(s["players"]):
            if self.naive.kind("refill") == "at-once":
                self.naive.fill(p)
            if self.naive.kind("ending") == "on-empty" and not p["stack"] and (p["hand"] or p["discard"]):
                p["stack"].append((p["hand"] or p["discard"]).pop(0))
            self.naive.settle(s, seat)

    # Moves

    def card(self, p):
        tops = self.naive.in_play(p)
        near = [card for pile in p["row"] for card in pile] + p["hand"][-1:] + p["discard"][-2:]
        return self.rng.choice(self.rng.choice([tops, tops, tops, near, self.deck]) or self.deck)

    def play(self, s, seat, card=None):
        card = card or self.card(s["players"][seat])
        tops = [pile[-1] for pile in s["centre"]]
        landed = [each for pile in s["centre"] for each in pile]
        fitting = [each for each in landed if self.naive.fits(card, each)]
        suited = [each for each in tops if each[0] == card[0]]
        anywhere = [f"{self.rng.choice(self.deck)}@{self.rng.randrange(len(s['players']))}"]
        onto = self.rng.choice(
            self.rng.choice([fitting, fitting, fitting, suited, tops, landed, anywhere, []]) or [None]
        )
        return {"do": "play", "player": seat, "card": card, "onto": onto}

    def race(self, s):
        seats = self.mixed(range(len(s["players"])))[: self.rng.choice([0, 1, 2, 2, 3, 3, 3, 4, 12, 12])]
        if seats and self.chance(0.08):
            seats.append(seats[0])
        plays, timed = [], self.rng.choice([0, 0.7, 1, 1])
        for seat in seats:
            legal, tops = self.naive.plays(s, seat), self.naive.in_play(s["players"][seat])
            rivals = [m for m in plays if m["card"] in tops]
            follows = [m for m in plays for card in tops if self.naive.fits(card, m["card"])]
            if rivals and self.chance(0.7):
                rival = self.rng.choice(rivals)
                m = rival if self.chance(0.7) else self.play(s, seat, rival["card"])
            elif follows and self.chance(0.4):
                below = self.rng.choice(follows)
                card = next(card for card in tops if self.naive.fits(card, below["card"]))
                m = {"card": card, "onto": self.rng.choice([below["onto"], f"{below['card']}@{below['player']}"])}
            else:
                m = self.rng.choice(legal) if legal and self.chance(0.8) else self.play(s, seat)
            at = {"at": self.rng.choice([0, 9, 9, 80, 120])} if self.chance(timed) else {}
            plays.append({"player": seat, "card": m["card"], "onto": m["onto"], **at})
        return {"do": "race", "plays": plays}

    def order(self, cards):
        order = self.mixed(cards)
        return order if self.chance(0.9) else self.rng.choice([order[1:], order + order[:1], order[1:] + self.deck[:1]])

    def stalemate(self, s):
        hands = [self.order(p["hand"] + p["discard"]) for p in s["players"]]
        return {"do": "stalemate", **self.rng.choice([{"hands": hands}] * 8 + [{}, {"hands": hands[1:]}])}

    def move(self, s, seat):
        p = s["players"][seat]
        do = self.rng.choice(
            ["legal"] * 5 + ["play"] * 4 + ["race", "build"] * 3 + ["flip", "recycle", "refill", "call"]
        )
        m = {"do": do, "player": seat}
        if do == "legal":
            legal = self.naive.legal(s, seat)
            m = self.rng.choice(legal) if legal else self.stalemate(s)
        elif do == "play":
            m = self.play(s, seat)
        elif do == "race":
            m = self.race(s)
        elif do in ("build", "refill"):
            m["slot"] = self.rng.randrange(len(p["row"])) if self.chance(0.9) else self.rng.choice([-1, len(p["row"])])
            m |= {"card": self.card(p)} if do == "build" else {}
        if m["do"] == "recycle" and self.chance(0.9):
            m["hand"] = self.order(p["discard"])
        return m

    # Questions

    def op_play(self):
        quiet = self.chance(0.25)
        position = self.position(quiet)
        s, moves, seat = copy_position(position), [], self.rng.randrange(len(position["players"]))
        for _ in range(self.rng.randint(1, 3 if self.possible else 8)):
            seat = seat if self.chance(0.6) else self.rng.randrange(len(s["players"]))
            moves.append(self.stalemate(s) if self.chance(0.7 if quiet else 0.02) else self.move(s, seat))
            self.naive.judge(s, moves[-1])
        return {"position": position, "moves": moves}

    def op_legal(self):
        position = self.position(self.chance(0.2))
        return {"position": position, "player": self.rng.randrange(len(position["players"]))}

    def op_stuck(self):
        return {"position": self.position(quiet=True)}

    def op_score(self):
        s = self.position()
        counts = [self.naive.count(s, seat) for seat in range(len(s["players"]))]
        return self.rng.choice([{"position": s}, {"counts": counts}, {"position": s, "counts": counts}])

    def op_fits(self):
        card = self.rng.choice(self.deck)
        return {"card": card, "top": self.rng.choice([None, *(top for top in self.deck if top[0] == card[0])])}

    def op_deal(self):
        players = self.rng.randint(2, self.rules["deck"]["max_players"])
        rounds = [[self.rng.randint(-2, 2) for _ in range(players)] for _ in range(self.rng.randint(0, 4))]
        return {"players": players, "seed": self.rng.randrange(1000), "rounds": rounds}

    def op_winners(self):
        half, seats = self.rules["win"].get("points", 20) // 2, range(self.table_size())
        scores = self.rng.choice([[-half - 3, -1], [half], [-half, 0, 9, half, half + 1, 2 * half]])
        return {"rounds": [[self.rng.choice(scores) for _ in seats] for _ in range(self.rng.randint(0, 6))]}

    def question(self):
        op = self.rng.choice(["play"] * 11 + ["stuck"] * 3 + ["legal"] * 2 + ["score", "fits", "deal", "winners"])
        return {"op": op, **getattr(self, f"op_{op}")()}
