"""Whatever a reader of any game is given, the result is an answer or `InvalidInput`."""

import json
from collections import Counter
from importlib import import_module
from random import Random

import pytest

import ligretto_spec as ls
from ligretto_spec.cli.exchange import exchange_lines
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.requests import ERROR_CODES
from ligretto_spec.protocol.settings import read_settings
from ligretto_spec.protocol.text import read_file
from ligretto_spec.protocol.values import with_nulls
from tests.protocol import samples

from .damage import JSON_JUNK, as_bytes, damaged, damaged_bytes, python_junk

every_game = pytest.mark.parametrize("name", registry.GAMES)
how_often = pytest.mark.parametrize("tries", [80, pytest.param(4000, marks=pytest.mark.verify)])
ORACLE = Oracle(registry.default_rules())


def outcome(read, *arguments):
    try:
        read(*arguments)
    except ls.InvalidInput as error:
        return "refused" if str(error).replace("\n", "").isprintable() and len(str(error)) < 2000 else str(error)
    return "read"


def ask_and_draw(request):
    answer = ls.ask(request)
    if "error" in answer:
        assert answer["error"]["code"] in ERROR_CODES
        raise ls.InvalidInput(answer["error"]["message"])
    json.dumps({**answer, "id": None})
    assert list(exchange_lines(ORACLE.rules_of(request), request, answer))


def ask_file(path):
    request, is_toml = read_file(path)
    ask_and_draw(with_nulls(registry.game_of(ORACLE.rules_of(request)), request) if is_toml else request)


def replay_and_report(record):
    assert str(ls.replay(record))


def readers(name):
    """Each kind of document: its samples, its reader of data, and its reader of files."""
    requests = samples.requests(name)
    return [
        (samples.rule_sets(name), registry.any_rules, registry.any_rules),
        ([each for each in requests if "id" in each], ask_and_draw, ask_file),
        (requests, ask_and_draw, ask_file),
        ([samples.record(name)], replay_and_report, replay_and_report),
    ]


@every_game
@how_often
def test_damaged_data_is_read_or_refused(name, tries):
    chance, junk, seen = Random(1), JSON_JUNK + python_junk() * 2, Counter()
    for documents, read, _ in readers(name):
        assert outcome(read, documents[0]) == "read"
        seen.update(outcome(read, damaged(chance.choice(documents), chance, junk)) for _ in range(tries))
    assert set(seen) == {"read", "refused"}


@every_game
@how_often
@pytest.mark.parametrize("syntax", ["json", "toml"])
def test_damaged_files_are_read_or_refused(name, syntax, tries, tmp_path):
    chance, path, seen = Random(2), tmp_path / f"damaged.{syntax}", Counter()
    for documents, _, read in readers(name):
        for _ in range(tries // 4):
            document = chance.choice(documents)
            spoilt = as_bytes(damaged(document, chance, JSON_JUNK), syntax)
            for raw in (spoilt, damaged_bytes(as_bytes(document, syntax), chance)):
                path.write_bytes(raw)
                seen[outcome(read, path)] += 1
    assert set(seen) == {"read", "refused"}


@every_game
@how_often
def test_a_damaged_line_gets_an_answer_that_is_json(name, tries):
    chance, requests = Random(3), samples.requests(name)
    for _ in range(tries):
        line = damaged_bytes(as_bytes(chance.choice(requests), "json"), chance)
        assert json.loads(json.dumps(ORACLE.ask_line(line), allow_nan=False))


@every_game
@how_often
def test_a_damaged_setting_is_read_or_refused(name, tries):
    chance, rules = Random(4), samples.rule_sets(name)[0]
    keys = [(option, *item) for option, keys in rules.items() if isinstance(keys, dict) for item in keys.items()]
    settings = [f"{option}.{key}={json.dumps(value)}".encode() for option, key, value in keys]

    def change(raw):
        registry.reader().changed(registry.default_rules(name), read_settings([raw.decode(errors="surrogateescape")]))

    assert {outcome(change, setting) for setting in settings} == {"read"}
    spoilt = (damaged_bytes(chance.choice(settings), chance) for _ in range(tries))
    assert {outcome(change, setting) for setting in spoilt} - {"read"} == {"refused"}


@every_game
@how_often
def test_the_typed_readers_read_or_refuse(name, tries):
    module, chance, junk = import_module(registry.game_named(name).module), Random(5), JSON_JUNK + python_junk()
    rules, (_, moves, position) = module.load_rules(), samples.played(name)

    def judge(move):
        module.judge(rules, position, module.read_move(rules, move))

    seen = {outcome(module.load_rules, value) for value in junk}
    for _ in range(tries):
        seen.add(outcome(module.read_position, rules, damaged(ls.to_json(position), chance, junk)))
        seen.add(outcome(judge, damaged(ls.to_json(chance.choice(moves)), chance, junk)))
    assert seen == {"read", "refused"}


NOT_WHOLE = [True, 2.0, "2", None, [2], b"2"]


@every_game
@pytest.mark.parametrize("value", [*NOT_WHOLE, -1, pytest.param(10**5000, id="huge")])
def test_a_table_size_or_a_seat_is_a_whole_number_in_range_and_a_seed_any_whole_number(name, value):
    game, rules = registry.game_named(name), registry.default_rules(name)
    assert outcome(game.deal, rules, value, 0) == "refused"
    assert outcome(game.legal_moves, rules, samples.played(name)[0], value) == "refused"
    assert outcome(game.deal, rules, 2, value) == ("read" if type(value) is int else "refused")


@pytest.mark.parametrize("value", NOT_WHOLE)
def test_scores_and_moves_take_only_whole_numbers(value):
    rules = ls.load_rules()
    position = ls.deal(rules, 2)
    assert outcome(ls.winners, rules, [[1, value]]) == "refused"
    for move in (ls.Flip(player=value), ls.Refill(player=0, slot=value), ls.Build(player=0, card="G1", slot=value)):
        assert outcome(ls.judge, rules, position, move) == "refused"


def test_junk_is_no_score_sheet_move_or_value():
    rules = ls.load_rules("ligretto", kinds=[])
    position = ls.deal(rules, 2)
    timed = rules.replace(collision=ls.FirstToReach())

    def race_at(time):
        plays = [ls.Play(player=seat, card="G1", onto=None, at=at) for seat, at in enumerate((1, time))]
        ls.judge(timed, position, ls.Race(plays=plays))

    for value in python_junk():
        assert outcome(ls.winners, rules, value) == "refused"
        assert outcome(ls.judge, rules, position, value) == "refused"
        assert outcome(ls.to_json, value) == "refused"
        assert outcome(lambda kind: ls.load_rules(kinds=[kind]), value) == "refused"
    assert {outcome(race_at, time) for time in ("soon", True, float("nan"), [1])} == {"refused"}
    assert outcome(ls.judge, rules, position, ls.Race(plays=[ls.Flip(player=0)])) == "refused"
