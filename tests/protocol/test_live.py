"""The ops `start`, `move` and `view`, and a lone play's `at`."""

import json
from importlib import import_module
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.live import LiveOracle
from tests.protocol import samples

every_game = pytest.mark.parametrize("name", registry.GAMES)
FLIP, RECYCLE = ({"op": "move", "move": {"do": do, "player": 0}} for do in ("flip", "recycle"))
PLAY = {"do": "play", "player": 0, "card": "G1", "onto": None}


def started(seed=1, **keys):
    oracle = LiveOracle(ls.load_rules())
    return oracle, oracle.ask({"op": "start", "players": 2, "seed": seed, **keys})["position"]


def flipped_through(seed):
    oracle, _ = started(seed, rules={"recycle": "shuffle"})
    for _ in range(9):  # 25 cards, three at a time
        discard = oracle.ask(FLIP)["position"]["players"][0]["discard"]
    return oracle, discard


@every_game
def test_a_live_game_goes_as_play_does(name):
    oracle, played = LiveOracle(registry.default_rules(name)), samples.record(name)["rounds"][0]
    assert {"start", "move", "view"} <= set(oracle.ask({"op": "hello"})["ops"])
    assert oracle.ask({"op": "start", "players": 2, "seed": 1}) == {"position": played["position"]}
    answers = [oracle.ask({"op": "move", "move": move | {"from": "row"}}) for move in played["moves"]]
    expected = oracle.ask({"op": "play", **played})
    assert [each["ruling"] for each in answers] == expected["rulings"]
    assert answers[-1]["position"] == expected["position"]


@pytest.mark.parametrize("preset", registry.preset_files())
def test_every_listed_move_is_legal_as_it_is_listed(preset):
    rules, rng = registry.preset(preset), Random(2)
    oracle, size = LiveOracle(rules), registry.game_of(rules).seats(rules)[0]
    position = oracle.ask({"op": "start", "players": size})["position"]
    for _ in range(80):
        if moves := oracle.ask({"op": "legal", "position": position, "player": rng.randrange(size)})["moves"]:
            answer = oracle.ask({"op": "move", "move": rng.choice(moves)})
            assert answer["ruling"]["legal"]
            position = answer["position"]


def test_a_shuffle_with_no_order_follows_the_seed():
    (first, discard), (second, _) = flipped_through(5), flipped_through(5)
    assert "error" in second.ask({"op": "move", "move": {"do": "recycle", "player": 0, "hand": ["G11"]}})
    hand = first.ask(RECYCLE)["position"]["players"][0]["hand"]
    assert sorted(hand) == sorted(discard)
    assert hand not in (discard, discard[::-1])
    assert second.ask(RECYCLE)["position"]["players"][0]["hand"] == hand


def test_a_given_order_is_kept():
    oracle, discard = flipped_through(5)
    answer = oracle.ask({"op": "move", "move": {"do": "recycle", "player": 0, "hand": sorted(discard)}})
    assert answer["position"]["players"][0]["hand"] == sorted(discard)


def test_a_move_needs_a_started_game():
    started()
    assert "no game has been started" in LiveOracle(ls.load_rules()).ask(FLIP)["error"]["message"]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"op": "start", "players": 99}, "players: "),
        ({"op": "move"}, "move: this key is missing"),
        ({"op": "move", "move": {"do": "flip", "player": 2}}, "move: there is no seat 2"),
        ({**FLIP, "rules": "nerts"}, "started under other rules"),
    ],
)
def test_an_error_leaves_the_game_as_it_was(request_, words):
    oracle, position = started()
    assert words in oracle.ask(request_)["error"]["message"]
    after = oracle.ask({**FLIP, "rules": "ligretto"})["position"]
    assert after["players"][0]["hand"] == position["players"][0]["hand"][:-3]


def test_ask_keeps_no_game_and_says_so():
    assert "serve" in ls.ask({"op": "start", "players": 2})["unsupported"]
    assert "serve" in ls.ask(FLIP)["unsupported"]
    assert not {"start", "move"} & set(ls.ask({"op": "hello"})["ops"])


def masked(name, position, seat):
    """The position with each card that the rules hide replaced."""

    def hide(cards):
        return [card and "?" for card in cards]

    result = json.loads(json.dumps(position))
    for index, player in enumerate(result["players"] if name != "dice" else ()):
        if name != "idiot" or index != seat:
            player["hand"] = hide(player["hand"])
        for pile in {"stack", "discard"} & set(player):
            player[pile][:-1] = hide(player[pile][:-1])
        if name == "idiot":
            player["down"], result["stock"] = hide(player["down"]), hide(result["stock"])
    return result


@every_game
def test_a_view_is_the_position_without_its_hidden_cards(name):
    module = import_module(registry.game_named(name).module)
    for request in (each for each in samples.requests(name) if each["op"] == "play"):
        rules = module.load_rules(request["rules"])
        position = ls.ask(request)["position"]
        for seat in range(len(position["players"])):
            expected = masked(name, position, seat)
            assert ls.ask({"op": "view", "position": position, "player": seat}, rules) == {"view": expected}
            assert ls.to_json(module.view(rules, module.read_position(rules, position), seat=seat)) == expected


@every_game
@pytest.mark.parametrize("seat", [-1, 2, True, "0"])
def test_a_view_needs_a_seat_of_the_table(name, seat):
    module = import_module(registry.game_named(name).module)
    with pytest.raises(ls.InvalidInput, match="there is no seat"):
        module.view(module.load_rules(), module.deal(module.load_rules(), 2), seat)


@pytest.mark.parametrize("at", [0, 120, 12.5])
def test_a_lone_play_keeps_its_time(at):
    move = ls.read_move(ls.load_rules(), PLAY | {"at": at})
    assert move.at == at
    assert ls.to_json(move) == PLAY | {"at": at}


@pytest.mark.parametrize("at", ["12:00", True, [1], None, 10**400, float("nan")])
def test_a_lone_play_s_time_is_ignored_unless_it_is_a_number(at):
    assert ls.read_move(ls.load_rules(), PLAY | {"at": at}).at is None


def test_a_record_has_room_for_names_and_times():
    record = samples.record("ligretto") | {"meta": {"names": ["Ada", "Bo"], "table": 3}}
    record["rounds"][0]["moves"].append(PLAY | {"at": 5})
    assert len(ls.replay(record).rulings[0]) == 13
    with pytest.raises(ls.InvalidInput, match="meta: expected an object"):
        ls.replay(record | {"meta": []})
    record["rounds"][0]["moves"][-1]["at"] = "noon"
    with pytest.raises(ls.InvalidInput, match=r"moves\[12\]: at: expected a number"):
        ls.replay(record)
