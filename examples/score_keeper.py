"""A score keeper with its adapter, one house rule and one bug: `ligretto-spec check -- python score_keeper.py`."""

import json
import sys

TARGET = 100


def answer(request):
    if request["op"] == "hello":
        return {"protocol": 1, "game": "ligretto", "name": "score keeper", "ops": ["score", "winners"]}
    if request["op"] == "score":
        return {"scores": [count["centre"] - 2 * count["stack"] for count in request["counts"]]}
    totals = [sum(scores) for scores in zip(*request["rounds"], strict=True)]
    winning = next((total for total in totals if total >= TARGET), None)
    return {"winners": [seat for seat, total in enumerate(totals) if total == winning]}


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
