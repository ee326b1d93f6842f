"""A program of protocol 1 with three bugs: it has one deal, it refuses every move, and its view shows every card."""

import json
import sys

CARDS = [f"{colour}{number}" for number in range(10, 0, -1) for colour in "RGBY"]
SEAT = {"stack": CARDS[:10], "row": [[card] for card in CARDS[35:]], "hand": CARDS[10:35], "discard": []}
POSITION = {"players": [SEAT, SEAT], "centre": [], "over": False}

for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        answer = {"ops": ["start", "move", "view"], "players": [2, 2], "moves": ["play"]}
    elif request["op"] == "view":
        answer = {"view": {"hands": [seat["hand"] for seat in request["position"]["players"]]}}
    else:
        answer = {"position": POSITION}
    print(json.dumps({"id": request["id"], **answer}), flush=True)
