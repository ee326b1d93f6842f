"""Random rule sets and questions of Ligretto Dice, made without the package."""

from .naive import Naive, colours

DICE = [f"{colour}{number}" for colour in "RGBY" for number in ("", 1, 2, 3, 4, 5, 6)]


def any_rules(rng):
    win = {"kind": rng.choice(["rounds-each", "rounds"]), "ties": rng.choice(["share", "play-on"])}
    return {
        "game": "dice",
        "roll": {"kind": rng.choice(["any-time", "stuck"])},
        "ending": {"kind": rng.choice(["on-empty", "on-call"])},
        "win": {**win, "rounds": rng.randint(1, 7)},
    }


def position(rules, rng):
    players = rng.randint(2, 4)
    bag, board = rng.sample("RGBY" * 6, 24), dict.fromkeys("RGBY", 6)
    least = int(rules["ending"]["kind"] == "on-empty")
    caller = rng.randrange(players) if rng.random() < 0.1 else None
    sizes = [rng.choice([least, 1, 2, rng.randint(least, 24 // players), 24 // players]) for _ in range(players)]
    hands = [[bag.pop() for _ in range(size * (seat != caller))] for seat, size in enumerate(sizes)]
    for colour in colours(die for hand in hands for die in hand):
        board[colour] -= 1
    for hand in (hand for hand in hands if rng.random() < 0.85):
        hand[:] = [f"{colour}{rng.choice([board[colour] + 1, rng.randint(1, 6)])}" for colour in hand]
    ended = {"over": False} if caller is None else {"over": True, "caller": caller}
    return {"players": [{"dice": hand} for hand in hands], "board": board, **ended}


def move(s, rng):
    seat = rng.randrange(len(s["players"]))
    hand, how = s["players"][seat]["dice"], rng.random()
    if how < 0.55:
        return {"do": "play", "player": seat, "die": rng.choice(hand if hand and how < 0.45 else DICE)}
    if how < 0.7:
        return {"do": "call", "player": seat}
    fallen = [f"{die[0]}{rng.randint(1, 6)}" for die in hand]
    spoilt = [None, fallen[1:], [*fallen, "R1"], [*fallen[1:], rng.choice(DICE)], colours(fallen)]
    return {"do": "roll", "player": seat, "dice": fallen if how < 0.92 else rng.choice(spoilt)}


def question(rules, rng):
    op = rng.choice(["play"] * 8 + ["fits", "deal", "legal", "legal", "stuck", "score", "winners"])
    if op == "fits":
        rolled = [die for die in DICE if die[1:]]
        return {"op": op, "card": rng.choice(rolled), "top": rng.choice([None, *rolled])}
    if op == "deal":
        return {"op": op, "players": rng.randint(2, 4)}
    if op == "winners":
        seats = range(rng.randint(2, 4))
        return {"op": op, "rounds": [[rng.randint(-1, 1) for _ in seats] for _ in range(rng.randint(0, 16))]}
    s, naive = position(rules, rng), Naive(rules, shuffles=False)
    if op == "score" and rng.random() < 0.5:
        return {"op": op, "counts": naive.counts(s)}
    if op != "play":
        return {"op": op, "position": s, "player": rng.randrange(len(s["players"]))}
    now, moves = s, []
    for _ in range(rng.randint(1, 5)):
        moves.append(move(now, rng))
        now = naive({"op": op, "position": now, "moves": moves[-1:]})["position"]
    return {"op": op, "position": s, "moves": moves}


def damage(s, rng):
    """Change one thing. What is left may well be valid."""
    one, other = (rng.choice(s["players"])["dice"] for _ in range(2))
    how = rng.randrange(7)
    if how < 2 and one:
        other.append(one.pop())
    elif how == 2 and one:
        s["board"][one.pop()[0]] += 1
    elif how == 3:
        s["board"][rng.choice("RGBY")] += rng.choice([-1, 1])
    elif how == 4:
        s["over"] = not s["over"]
    elif how == 5:
        s.update(over=rng.random() < 0.8, caller=rng.randint(-1, 4))
    else:
        one.append(rng.choice(DICE))
        s["board"][one[-1][0]] -= 1
