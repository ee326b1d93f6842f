"""Random rule sets and questions of Stress, made without the package."""

from .naive import PACK, Naive, cards, rank, tops


def any_rules(rng):
    goal = rng.choice(["rounds", "points"])
    return {
        "game": "stress",
        "fits": {"kind": rng.choice(["adjacent", "adjacent-or-equal"])},
        "pairs": {"kind": rng.choice(["by-move", "at-once", "never"])},
        "pickup": {"kind": rng.choice(["shuffle", "under"])},
        "lone": {"kind": rng.choice(["own-pile", "both-piles"])},
        "win": {"kind": goal, "ties": rng.choice(["share", "play-on"]), goal: rng.randint(1, 6)},
    }


def position(rules, rng):
    """Few ranks show, so that pairs, equal tops and stalemates are all common."""
    free, shown = rng.sample(PACK, 52), rng.sample(range(13), rng.randint(2, 6))

    def take(most):
        wanted = rng.choice(shown)
        taken = [card for card in free if rank(card) == wanted][:most] or free[:1]
        free[:] = [card for card in free if card not in taken]
        return taken

    centre = [take(1), take(1)] if rng.random() < 0.6 else [[free.pop()], [free.pop()]]
    winner = rng.randrange(2) if rng.random() < 0.05 else None
    filled = [0 if seat == winner else rng.choice([1, 2, 3, 4, 4, 4, 4]) for seat in (0, 1)]
    rows = [[take(rng.choice([1, 1, 1, 2, 3])) if slot < size else [] for slot in range(4)] for size in filled]
    players = [{"hand": [], "row": rng.sample(row, 4)} for row in rows]
    piles = [p["hand"] for p in players if all(p["row"]) and rng.random() < 0.8] + centre
    rng.shuffle(piles)
    for pile in piles:
        size = len(free) if pile is piles[-1] else rng.choice([0, 1, 2, rng.randint(0, 20)])
        pile[:0], free[:] = free[:size], free[size:]
    return {"players": players, "centre": centre, "over": winner is not None}


def shuffle(pile, rng):
    mixed = rng.sample(pile, len(pile))
    return mixed if rng.random() < 0.85 else rng.choice([[], mixed[1:], [*mixed[1:], rng.choice(PACK)]])


def move(naive, s, rng):
    seat, how = rng.randrange(2), rng.random()
    p = s["players"][seat]
    card = rng.choice(rng.choice([tops(p["row"])] * 6 + [cards(p), PACK]) or PACK)
    legal = [m for m in naive.legal(s, seat) if m["do"] != "call"]
    if how < 0.2 and legal:
        return rng.choice(legal)
    if how < 0.45:
        return {"do": "play", "player": seat, "card": card, "onto": rng.choice(rng.choice([*s["centre"], PACK])[-4:])}
    if how < 0.6:
        return {"do": "merge", "player": seat, "card": card, "slot": rng.randint(-1, 4)}
    if how < 0.75:
        m = {"do": "call", "player": seat}
        return m if how < 0.62 else {**m, "hand": shuffle(naive.taken(s, m), rng)}
    hands = [shuffle(pile, rng) for pile in s["centre"]]
    return {"do": "stalemate", "hands": rng.choice([hands] * 6 + [None, hands[::-1], hands[:1], [*hands, []]])}


def question(rules, rng):
    op = rng.choice(["play"] * 9 + ["fits", "deal", "legal", "legal", "stuck", "stuck", "score", "winners"])
    if op == "fits":
        return {"op": op, "card": rng.choice(PACK), "top": rng.choice(PACK)}
    if op == "deal":
        return {"op": op, "players": 2, "seed": rng.randrange(10**6)}
    if op == "winners":
        return {"op": op, "rounds": [rng.sample([0, 1], 2) for _ in range(rng.randint(0, 8))]}
    s, naive = position(rules, rng), Naive(rules, shuffles=False)
    if op == "score" and rng.random() < 0.5:
        return {"op": op, "counts": naive.counts(s)}
    if op != "play":
        return {"op": op, "position": s, "player": rng.randrange(2)}
    now, moves = s, []
    for _ in range(rng.randint(1, 4)):
        moves.append(move(naive, now, rng))
        now = naive({"op": op, "position": now, "moves": moves[-1:]})["position"]
    return {"op": op, "position": s, "moves": moves}


def damage(s, rng):
    """Move, copy or drop one card or slot, or change `over`. What is left may well be valid."""
    piles = [*s["centre"], *(pile for p in s["players"] for pile in (p["hand"], *p["row"]))]
    source, target, how = rng.choice(piles), rng.choice(piles), rng.randrange(8)
    if how < 4 and source:
        target.append(source.pop())
    elif how == 4:
        target.extend(source[:1])
    elif how == 5:
        del source[-1:]
    elif how == 6:
        s["centre"][0] += rng.choice(s["players"])["row"].pop()
    else:
        s["over"] = not s["over"]
