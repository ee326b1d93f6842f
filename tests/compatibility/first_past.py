"""A program of protocol 1 with one bug: the first seat past the target wins, not the highest."""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        answer = {"protocol": 1, "game": "ligretto", "ops": ["winners"]}
    else:
        totals = [sum(scores) for scores in zip(*request["rounds"], strict=True)]
        answer = {"winners": [seat for seat, total in enumerate(totals) if total >= 99][:1]}
    print(json.dumps({"id": request["id"], **answer}), flush=True)
