"""Count reachable positions over the naive engine, with no short cut and no code of the package."""

import json
from itertools import permutations, product

from tests.engines.ligretto.naive import Naive


def key(position, without=()):
    players = [
        {name: each[name] for name in sorted(each) if name not in without and each[name]}
        for each in position["players"]
    ]
    flags = position["over"], position.get("caller"), position.get("singles", False)
    return json.dumps([players, sorted(position["centre"]), flags])


def moves(naive, position):
    players = position["players"]
    tops = [None, *(pile[-1] for pile in position["centre"])]
    for seat, player in enumerate(players):
        for move in naive({"op": "legal", "position": position, "player": seat})["moves"]:
            if move["do"] == "recycle" and naive.kind("recycle") == "shuffle":
                yield from ({**move, "hand": list(hand)} for hand in permutations(player["discard"]))
            else:
                yield move
        showing = [pile[-1] for pile in (player["stack"], player["discard"], *player["row"]) if pile]
        yield from ({"do": "play", "player": seat, "card": card, "onto": top} for card in showing for top in tops)
    if not naive.why_not_stalemate(position):
        for hands in product(*(permutations(each["hand"] + each["discard"]) for each in players)):
            yield {"do": "stalemate", "hands": [list(hand) for hand in hands]}


def count(rules, start):
    naive = Naive(rules, shuffles=False)
    seen, waiting = {key(start)}, [start]
    while waiting:
        position = waiting.pop()
        for move in moves(naive, position):
            answer = naive({"op": "play", "position": position, "moves": [move]})
            after = answer["position"]
            leads_on = answer["rulings"][0]["legal"] or key(after, ["fines"]) != key(position, ["fines"])
            if leads_on and key(after) not in seen:
                seen.add(key(after))
                waiting.append(after)
    return len(seen)
