"""The protocol's outline. The rule books' examples test what the answers say."""

import copy

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import OPS
from tests.protocol import samples

every_game = pytest.mark.parametrize("name", registry.GAMES)


@pytest.mark.parametrize("request_id", [0, "a", None, [1], {"n": 1.5}])
def test_an_answer_repeats_the_id(request_id):
    assert ls.ask({"id": request_id, "op": "fits", "card": "G1", "top": None}) == {"id": request_id, "fits": True}
    assert ls.ask({"id": request_id})["id"] == request_id


@every_game
def test_hello_names_the_ops_and_the_others_are_unsupported(name):
    hello = ls.ask({"op": "hello", "rules": {"game": name}})
    assert (hello["protocol"], hello["game"]) == (1, name)
    assert [op for op in OPS if "unsupported" not in ls.ask({"op": op, "rules": hello["rules"]})] == hello["ops"]


@every_game
def test_a_request_is_not_changed_and_its_unknown_keys_are_ignored(name):
    for request in (each for each in samples.requests(name) if "id" in each):
        before, answer = copy.deepcopy(request), ls.ask(request)
        assert "error" not in answer
        assert request == before
        assert ls.ask({**request, "stray": [1]}) == answer


def test_a_position_is_scored_and_counts_beside_it_are_ignored():
    sketch = {"centre": [["G3@0"]], "players": [{"stack": []}, {"stack": ["R5"]}]}
    counts = [{"centre": 14, "stack": 0}, {"centre": 19, "stack": 2}]
    assert ls.ask({"op": "score", "counts": counts}) == {"scores": [14, 15]}
    assert ls.ask({"op": "score", "counts": counts, "sketch": sketch}) == {"scores": [3, -2]}


def test_a_refused_move_does_not_stop_the_next():
    moves = [{"do": "call", "player": 0}, {"do": "flip", "player": 0}]
    answer = ls.ask({"op": "play", "sketch": {}, "moves": moves})
    assert [ruling["legal"] for ruling in answer["rulings"]] == [False, True]
    assert len(answer["position"]["players"][0]["discard"]) == 3


def test_the_request_s_rules_come_before_the_caller_s():
    request = {"op": "winners", "rounds": [[99, 0]]}
    assert ls.ask(request, "ligretto-fr") == {"winners": []}
    assert ls.ask({**request, "rules": "ligretto"}, "ligretto-fr") == {"winners": [0]}


def test_a_position_and_a_sketch_together_are_refused():
    position = ls.ask({"op": "deal", "players": 2})["position"]
    assert "exactly one" in ls.ask({"op": "stuck", "position": position, "sketch": {}})["error"]["message"]
