"""Random rule sets and questions for comparing engines. They owe nothing to the package's own generators."""

from .naive import NAMES, PACK, Naive, cards_of, read_rules

KINDS = {
    "chance": ["when-stuck", "never"],
    "follow_up": ["in-turn", "race", "never"],
    "swap": ["never", "before-play"],
    "series": ["never", "consecutive", "any-higher"],
    "start": ["lowest-hand", "lowest-face-up", "first-seat"],
}


def random_rules(rng):
    """A rule set in full. A third keep the usual special ranks."""
    rules = {option: rng.choice(kinds) for option, kinds in KINDS.items()}
    rules["pick_up"] = {"kind": rng.choice(["when-stuck", "any-time"]), "add_face_up": rng.random() < 0.5}
    rules["pick_up"]["blind"] = rng.random() < 0.5
    if rng.random() < 2 / 3:
        ranks = rng.sample(NAMES, len(NAMES))
        counts = {effect: rng.choice([0, 1, 1, 1, 2, 3]) for effect in ("reset", "burn", "lower")}
        counts |= {effect: rng.choice([0, 1, 1, 2]) for effect in ("skip", "see_through")}
        rules["effects"] = {effect: [ranks.pop() for _ in range(count)] for effect, count in counts.items()}
        rules["effects"] |= {key: rng.random() < 0.5 for key in ("four_through", "burn_on_lower")}
        rules["effects"]["lower_fits"] = rng.choice(["always", "in-order"])
    return read_rules(rules)


def any_table(rng):
    """A table of 52 cards that is near to valid: about half are. Close ranks are dealt first."""
    middle, spread = rng.randrange(13), rng.choice([1, 4, 30])
    cards = sorted(PACK, key=lambda card: -abs(NAMES.index(card[1:]) - middle) - spread * rng.random())

    def take(*counts):
        return [cards.pop() for _ in range(min(len(cards), rng.choice(counts)))]

    def player(stocked):
        if stocked:
            return {"hand": take(*[3] * 12, 2, 4, 5), "up": take(*[3] * 12, 1, 4), "down": slots(3)}
        return {"hand": take(0, 0, 0, 0, 1, 2, 4), "up": take(0, 0, 0, 0, 1, 2, 3), "down": slots(0, 1, 2, 3)}

    def slots(*counts):
        return rng.sample([*take(*counts), None, None, None][:3], 3)

    n, stocked, pile = rng.choice([2, 2, 3, 3, 4, 5]), rng.random() < 0.35, take(0, 1, 1, 2, 3, 5)[::-1]
    players = [player(stocked) for _ in range(n)]
    stock = take(1, 2, 52)[::-1] if stocked else []
    left = [i for i in range(n) if cards_of(players[i])]
    out = [i for i in rng.sample(range(n), n) if i not in left]
    s = {"players": players, "stock": stock, "pile": pile, "burnt": cards, "out": out, "over": len(left) == 1}
    s["turn"] = left[0] if len(left) > 1 else None
    odd = {
        "phase": rng.choice(["swap", "series", "swap" if stocked else "follow", "series" if pile else "follow"]),
        "chaser": rng.choice([*left[-1:], rng.randrange(n + 1)]),
        "turn": rng.choice([None, *range(n + 1)]),
        "out": rng.choice([out[1:], out + out[:1], [*out, 0]]),
        "over": not s["over"],
    }
    chances = {"phase": 0.3, "chaser": 0.2, "turn": 0.15, "out": 0.03, "over": 0.03}
    return s | {key: value for key, value in odd.items() if rng.random() < chances[key]}


def any_move(engine, position, rng):
    """Mostly a legal move; otherwise any move, usually by a seat that can make some."""
    s = engine.read(position)
    seats = [i for i in (s["turn"], s["chaser"]) if i is not None]
    i = rng.choice(seats if seats and rng.random() < 0.9 else range(len(s["players"])))
    if (legal := engine.legal(s, i)) and rng.random() < 0.65:
        move = rng.choice(legal)
        return {**move, "cards": rng.sample(move["cards"], len(move["cards"]))} if "cards" in move else move
    p = s["players"][i]
    near = (p["hand"] + p["up"]) * 4 + cards_of(p) + [rng.choice(PACK)]
    keys = {
        "play": {"cards": rng.choices(near, k=rng.choice([0, 1, 1, 1, 2, 2, 3]))},
        "swap": {"up": rng.choices(near, k=rng.choice([2, 3, 3, 3, 4]))},
        "pick-up": rng.choice([{}, {"card": rng.choice(near)}]),
        "blind": {"slot": rng.randrange(3)},
        "follow": {"slot": rng.randrange(3)},
        "chance": {},
        "pass": {},
    }
    do = rng.choice([*keys, "play", "play", *[s["phase"]] * 5 * (s["phase"] in keys)])
    return {"do": do, "player": i, **keys[do]}


def walk(rules, position, rng, steps):
    """Each position of a stretch of play, with a move to try in it."""
    engine = Naive(rules)
    for _ in range(steps):
        move = any_move(engine, position, rng)
        yield position, move
        if position["over"]:
            return
        position = engine({"op": "play", "position": position, "moves": [move]})["position"]
