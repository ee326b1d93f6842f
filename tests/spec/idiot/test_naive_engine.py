"""The oracle and the naive engine answer alike, under all options."""

import json
from collections import Counter
from random import Random

import pytest

from ligretto_spec import idiot
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.support.idiot.game import GAME
from tests.engines.idiot.generate import KINDS, any_table, random_rules, walk
from tests.engines.idiot.naive import NAMES, PRESETS, Naive, read_rules


def plain(value, key=None):
    """An answer without what the naive engine leaves out, and with unordered lists sorted."""
    if isinstance(value, dict):
        return {key: plain(item, key) for key, item in value.items() if key not in ("rule", "message", "steps")}
    if key == "moves":
        return sorted(json.dumps(plain(move), sort_keys=True) for move in value)
    if key in ("hand", "up", "burnt", "cards"):
        return sorted(value)
    return [plain(item) for item in value] if isinstance(value, list) else value


def compare(written, position, rng, steps, seen):
    rules, naive = idiot.load_rules(written), Naive(written)
    for before, move in walk(written, position, rng, steps):
        for request in ({"op": "legal", "player": move["player"]}, {"op": "winners"}, {"op": "play", "moves": [move]}):
            if request["op"] == "winners" and not (before["over"] or rng.random() < 0.1):
                continue
            got = answer(rules, {**request, "position": before})
            assert plain(got) == plain(naive({**request, "position": before})), (written, before, request)
        assert naive.valid(got["position"])
        seen.update([got["rulings"][0].get("code"), *got["rulings"][0]["steps"]])


def is_read(rules, table):
    try:
        return bool(idiot.read_position(rules, table))
    except idiot.InvalidInput:
        return False


@pytest.mark.parametrize("rule_sets", [150, pytest.param(3000, marks=pytest.mark.verify)])
def test_both_engines_take_the_same_tables_and_rule_alike_on_them(rule_sets):
    rng, seen = Random(1), Counter()
    for _ in range(rule_sets):
        written = random_rules(rng)
        rules, naive = idiot.load_rules(written), Naive(written)
        for table in (any_table(rng) for _ in range(16)):
            valid = naive.valid(table)
            assert is_read(rules, table) == valid, (written, table)
            seen[valid] += 1
            if valid:
                compare(written, table, rng, 4, seen)
    unseen_in_play = {"deck.players", "deck.ranks", "setup.deal", "setup.start", "series.no-specials"}
    assert not {True, False, *GAME.book.codes, *GAME.book.rules} - unseen_in_play - set(seen)


@pytest.mark.parametrize("games", [4, pytest.param(300, marks=pytest.mark.verify)])
def test_both_engines_rule_alike_from_the_deal_on(games):
    rng, seen = Random(2), Counter()
    for _ in range(games):
        written = random_rules(rng)
        dealt = Naive(written)({"op": "deal", "players": rng.randint(2, 5), "seed": rng.random()})["position"]
        compare(written, dealt, rng, 40 + games, seen)
    assert seen["setup.start"]


def test_both_engines_know_what_fits():
    rng = Random(3)
    for written in (random_rules(rng) for _ in range(10)):
        rules, naive = idiot.load_rules(written), Naive(written)
        for card, top in ((f"S{card}", top and f"H{top}") for card in NAMES for top in [None, *NAMES]):
            code = naive.misfit(card, naive.effective([top] if top else []))
            assert answer(rules, {"op": "fits", "card": card, "top": top}).get("code") == code


@pytest.mark.parametrize("start", KINDS["start"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_same_seat_starts_a_deal(players, start):
    written = read_rules({"start": start})
    for seed in range(25):
        dealt = idiot.to_json(idiot.deal(idiot.load_rules(written), players, seed))
        assert Naive().valid(dealt)
        assert dealt["turn"] == Naive(written).starter(dealt)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_as_the_naive_engine_has_it(name):
    assert idiot.to_json(idiot.load_rules(name)) == {"name": name, **read_rules(name)}
