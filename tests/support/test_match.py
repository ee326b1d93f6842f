"""`Match` and `group_races`, and the example server that uses them."""

import copy
import dataclasses
import datetime
import io
import json
import pickle
import runpy
import tomllib
from importlib import import_module
from itertools import pairwise
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec import idiot
from ligretto_spec.protocol import registry
from tests.conftest import ROOT

SMALL = ROOT / "examples/records/small.toml"  # One round, which scores -1 and 3.
RULES = ls.load_rules()


def small(copies=1, **options):
    record = tomllib.loads(SMALL.read_text())
    rounds = ls.Match.from_record(SMALL).to_record()["rounds"]
    return {"format": 1, "rules": record["rules"] | options, "rounds": rounds * copies}


def first_round(name):
    game, rng = registry.game_named(name), Random(3)
    module = import_module(game.module)
    match = module.Match.start(game.preset, players=2, seed=4, names=["Ada", "Bo"])
    while not match.position.over:
        rules, position, seat = match.rules, match.position, rng.randrange(2)
        if game.is_stuck and game.is_stuck(rules, position):
            move = module.Remedy()
        else:
            moves = module.legal_moves(rules, position, seat)
            move = moves and module.Bot().choose(module.view(rules, position, seat), moves, rng)
        if move:
            match = match.after(module.shuffled(rules, position, move, rng))
    return match


@pytest.mark.parametrize("name", registry.GAMES)
def test_a_match_of_any_game_is_saved_resumed_and_replayed(name):
    match = first_round(name)
    record = json.loads(json.dumps(match.to_record()))
    resumed, replayed = type(match).from_record(record), ls.replay(record)
    assert (resumed, hash(resumed), resumed.ruling, resumed.names) == (match, hash(match), match.ruling, ("Ada", "Bo"))
    assert (replayed.legal, replayed.winners, replayed.not_dealt) == (True, match.winners, ())
    assert replayed.scores[0] == match.totals


def test_a_match_starts_from_the_deal_and_a_move_leaves_the_old_match_as_it_was():
    match = ls.Match.start(RULES, players=4, seed=7)
    flipped, refused = match.after(ls.Flip(player=0)), match.after(ls.Call(player=1))
    assert (match.position, match.ruling) == (ls.deal(RULES, 4, 7), None)
    assert (match.rounds, match.totals, match.winners) == ((), (0, 0, 0, 0), ())
    assert len(flipped.position.players[0].discard) == 3
    assert (refused.ruling.code, refused.position) == ("stack-not-empty", match.position)
    assert refused != match
    assert refused.to_record()["rounds"][0]["moves"] == [{"do": "call", "player": 1}]
    with pytest.raises(dataclasses.FrozenInstanceError):
        match.winners = (0,)


def test_a_round_counts_once_and_the_next_is_dealt_with_its_handicap():
    match = ls.Match.from_record(small(2, win={"points": 7}, handicap="progressive")).after(ls.Flip(player=0))
    assert (match.ruling.code, match.rounds, match.totals, match.winners) == ("round-over", ((-1, 3),) * 2, (-2, 6), ())
    match = match.next_round(seed=8)
    assert ([len(player.stack) for player in match.position.players], match.ruling) == ([2, 4], None)
    assert ls.Match.from_record(match.to_record()) == match
    assert ls.replay(match.to_record()).not_dealt == ()


def test_the_winner_is_that_of_the_round_that_decided_the_match():
    record = small()
    sketch = {"centre": [["G2@0"], ["R2@0"], ["B2@0"]], "players": [{"stack": []}, {}], "caller": 0}
    late = {"position": ls.to_json(ls.read_sketch(ls.load_rules(record["rules"]), sketch)), "moves": []}
    unfinished = {**record["rounds"][0], "moves": []}
    match = ls.Match.from_record(record | {"rounds": [unfinished, *record["rounds"], late]})
    assert (match.rounds, match.totals, match.winners) == (((-1, 3), (6, -4)), (5, -1), (1,))


def test_a_long_round_keeps_its_moves_in_order_and_can_be_copied():
    match, seats = ls.Match.start(RULES, 3), Random(0).choices(range(3), k=3001)
    for seat in seats:
        match = match.after(ls.Call(player=seat))
    assert [move["player"] for move in match.to_record()["rounds"][0]["moves"]] == seats
    assert pickle.loads(pickle.dumps(match)) == copy.deepcopy(match) == match
    assert repr(match) == "<Match in round 1 after 3001 moves, totals=(0, 0, 0), winners=()>"


def test_meta_is_copied_and_dates_become_text(tmp_path):
    meta = {"tags": ["cup"], "day": datetime.date(2025, 5, 17)}
    match = ls.Match.start(RULES, 2, names=("Åse", "Bo"), meta=meta)
    meta["tags"].clear()
    match.meta["tags"].clear()
    assert match.to_record()["meta"] == {"names": ["Åse", "Bo"], "tags": ["cup"], "day": "2025-05-17"}
    (path := tmp_path / "match.toml").write_text('meta = { day = 2025-05-17, names = "us" }\n' + SMALL.read_text())
    resumed = ls.Match.from_record(path)
    assert (resumed.meta, resumed.names) == ({"day": "2025-05-17", "names": "us"}, ())


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ls.Match.start(RULES, 2).next_round(1), "still running"),
        (lambda: ls.Match.from_record(SMALL).next_round(1), "has been won"),
        (lambda: ls.Match.from_record(small(win="open")).next_round("1"), "seed: expected a whole number"),
        (lambda: ls.Match.start(RULES, 1), "2 to 12 players"),
        (lambda: ls.Match.start("idiot", 2), "rules of Idiot"),
        (lambda: ls.Match.start(RULES, 2, names="AB"), "names: expected 2 strings"),
        (lambda: ls.Match.start(RULES, 2, names=["A"]), "names: expected 2 strings"),
        (lambda: ls.Match.start(RULES, 2, names=["A", "B"], meta={"names": 1}), "only one of the two"),
        (lambda: ls.Match.start(RULES, 2, meta=[1]), "meta: expected a mapping"),
        (lambda: ls.Match.start(RULES, 2, meta={"a": {1}}), "meta: a set cannot be saved"),
        (lambda: ls.Match.start(RULES, 2, meta={"a": float("nan")}), "meta: "),
        (lambda: ls.Match.start(RULES, 2).after({"do": "flip"}), "use read_move"),
        (lambda: ls.Match.start(RULES, 2).after(ls.Flip(player=2)), "no seat 2"),
        (lambda: ls.Match.start(RULES, 2).after(ls.Recycle(player=0, hand=["G11"])), "no G11"),
        (lambda: ls.Match.start(RULES, 2).after(ls.Play(player=0, card="G1", onto=None, at="now")), "at: expected"),
        (lambda: ls.Match.from_record({"format": 1, "rounds": []}), "no round to resume"),
        (lambda: idiot.Match.from_record(ls.Match.start(RULES, 2).to_record()), "Use ligretto_spec.Match"),
        (lambda: ls.group_races([ls.Flip(player=0)]), "plays[0]: expected a Play"),
        (lambda: ls.group_races([ls.Play(player=0, card="G1", onto=None)]), "plays[0].at: expected a number"),
        (lambda: ls.group_races([], within=-1), "within: expected"),
    ],
)
def test_bad_input_names_the_place(call, words):
    with pytest.raises(ls.InvalidInput) as refused:
        call()
    assert words in str(refused.value)


@pytest.mark.parametrize(
    ("plays", "expected"),
    [
        ([], []),
        ([(0, "G1@0", 50), (1, "G1@0", 0), (2, "G1@0", 51)], [[1, 0], [2]]),
        ([(0, "G1@0", 0), (1, "G1@1", 1), (2, "G1@0", 2)], [[0, 2], [1]]),
        ([(0, None, 0), (1, None, 0)], [[0], [1]]),
        ([(1, "G1@0", 5), (0, "G1@0", 5)], [[0, 1]]),
        ([(0, "G1@0", 0), (0, "G1@0", 1)], [[0], [1]]),  # One player has one hand.
        ([(0, "G1@0", 0), (1, None, 1), (1, "G1@0", 2)], [[0], [1], [2]]),  # The 1 may have uncovered the next card.
    ],
)
def test_plays_race_if_they_reach_one_card_together(plays, expected):
    plays = [ls.Play(player=seat, card="G2", onto=onto, at=at) for seat, onto, at in plays]
    groups = [[plays[index] for index in group] for group in expected]
    assert ls.group_races(plays) == tuple(ls.Race(plays=group) if group[1:] else group[0] for group in groups)


def test_plays_that_are_read_one_by_one_are_won_by_the_quicker_player():
    rules = ls.load_rules({"collision": "first-to-reach"})
    position = ls.read_sketch(rules, {"centre": [["G1@0"]], "players": [{"row": ["G2"]}, {"row": ["G2"]}]})
    sent = [{"do": "play", "player": seat, "card": "G2", "onto": "G1@0", "at": at} for seat, at in ((0, 190), (1, 100))]
    plays = [ls.read_move(rules, each) for each in sent]
    for race in (ls.Race(plays=plays), *ls.group_races(plays, within=100)):
        assert ls.apply(rules, position, race).centre == (("G1@0", "G2@1"),)


@pytest.fixture(scope="module")
def server():
    return runpy.run_path(str(ROOT / "examples/server.py"))


def test_the_example_server_plays_a_match_with_races_and_logs_every_step(server):
    match = server["play"](log := io.StringIO())
    hello, *lines = map(json.loads, log.getvalue().splitlines())
    assert max(match.totals) >= 40
    assert lines[-1] == {"winners": [match.totals.index(max(match.totals))]}
    assert [tuple(line["scores"]) for line in lines if "scores" in line] == list(match.rounds)
    steps = [(before, line) for before, line in pairwise(lines) if "move" in line]
    assert {"race", "play", "flip", "recycle", "call"} <= {line["move"]["do"] for _, line in steps}
    for before, line in steps:
        answer = ls.ask({"op": "play", "position": before["position"], "moves": [line["move"]]}, hello["rules"])
        assert (answer["position"], answer["rulings"][0]["legal"]) == (line["position"], line["legal"])


def test_the_example_server_survives_bad_messages(server, capsys):
    table = server["Server"](RULES, ["Ada", "Bo"], io.StringIO(), Random(0))
    before = table.match
    bad = [{"do": "fly"}, {"do": "play", "card": "G2", "onto": "G1@9"}, {"do": "stalemate"}]
    table.tick([(0, 0, message) for message in bad])
    assert table.match == before
    assert capsys.readouterr().err.count("seat 0: ") == 2
