import json
import tomllib
from functools import cache

import pytest
from jsonschema import Draft202012Validator

import ligretto_spec as ls
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.schemas import SCHEMAS, schema_of
from tests.conftest import ROOT
from tests.protocol import samples

every_game = pytest.mark.parametrize("name", registry.GAMES)


@cache
def validator(what, name="ligretto"):
    return Draft202012Validator(json.loads(json.dumps(schema_of(what, registry.game_named(name)))))


@every_game
def test_the_command_prints_valid_schemas(command, name):
    for what in SCHEMAS:
        printed = command("schema", what, "--rules", registry.game_named(name).preset).json
        assert printed == validator(what, name).schema
    Draft202012Validator.check_schema(validator("request", name).schema)


@every_game
def test_real_rule_sets_and_records_fit(name):
    for rules in samples.rule_sets(name):
        validator("rules", name).validate(rules)
        validator("rules", name).validate(tomllib.loads(registry.preset_files()[rules["name"]].read_text("utf-8")))
    validator("record", name).validate(samples.record(name))


@every_game
@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.verify)])
def test_real_requests_and_answers_fit(name, step):
    requests = samples.requests(name)
    for request in [each for index, each in enumerate(requests) if "id" in each or index % step == 0]:
        validator("request", name).validate(request)
        validator("answer", name).validate(ls.ask(request))
    validator("answer", name).validate(ls.ask({}))


def test_the_example_files_fit():
    validator("record").validate(json.loads((ROOT / "examples/records/round.json").read_text()))
    validator("rules").validate(tomllib.loads((ROOT / "examples/kitchen.toml").read_text()))


def test_a_plugin_s_kind_is_in_the_schema_only_when_given(command):
    rules = {"win": {"kind": "acme.lead-by-ten", "lead": 5}}
    with_plugin = command("schema", "rules", "--plugin", ROOT / "examples/lead_by_ten.py").json
    assert Draft202012Validator(with_plugin).is_valid(rules)
    assert not validator("rules").is_valid(rules)


POSITION = ls.to_json(ls.deal(ls.load_rules(), 2))
FLIP = {"do": "flip", "player": 0}


@pytest.mark.parametrize(
    ("what", "data"),
    [
        ("rules", {"mispaly": "fine"}),
        ("rules", {"misplay": "take-bak"}),
        ("rules", {"misplay": {"kind": "take-back", "points": 2}}),
        ("rules", {"flip": {"count": 0}}),
        ("rules", {"layout": {"row": [5, "4"]}}),
        ("record", {"format": 2, "rounds": []}),
        ("record", {"format": 1, "rounds": [{"sketch": {}, "moves": []}]}),
        ("record", {"format": 1, "rounds": [{"position": POSITION, "moves": [{**FLIP, "stray": 1}]}]}),
        ("record", {"format": 1, "rounds": [{"position": {**POSITION, "stray": 1}, "moves": []}]}),
        ("request", {"op": "fist"}),
        ("request", {"op": "fits", "card": "G1"}),
        ("request", {"op": "deal", "players": True}),
        ("request", {"op": "stuck"}),
        ("request", {"op": "stuck", "position": POSITION, "sketch": {}}),
        ("request", {"op": "play", "sketch": {}, "moves": [{"do": "play", "player": 0, "card": "G1"}]}),
        ("request", {"op": "score", "counts": [{"centre": -1, "stack": 0}] * 2}),
        ("request", {"op": "hello", "rules": {"win": "never"}}),
    ],
)
def test_the_schema_and_the_reader_both_refuse(what, data):
    assert not validator(what).is_valid(data)
    if what == "request":
        assert "error" in ls.ask(data)
    else:
        with pytest.raises(ls.InvalidInput):
            (ls.load_rules if what == "rules" else ls.replay)(data)


@pytest.mark.parametrize(
    "answer",
    [
        {"id": 1},
        {"fits": "yes"},
        {"position": POSITION, "rulings": [{}]},
        {"id": 1, "error": {"code": 7}},
        {"ops": ["play"], "habits": "no-owners"},
        {"ops": ["play"], "players": [2]},
        {"ops": ["play"], "moves": ["jump"]},
    ],
)
def test_a_malformed_answer_does_not_fit(answer):
    assert not validator("answer").is_valid(answer)


@pytest.mark.parametrize(
    "answer",
    [
        {"id": 1, "error": {"code": "exception", "message": "KeyError"}},
        {"id": 1, "error": {"code": "oops"}},
        {"ops": ["play"]},
        {"ops": ["play"], "moves": ["flip"], "players": [2, 4], "piles": 16},
        {"ops": ["play"], "lacks": ["ties"], "habits": ["no-owners"]},
        {"position": {**POSITION, "centre": [["G1", "G2"]]}},
    ],
)
def test_what_adapters_send_fits(answer):
    validator("answer").validate(answer)


@pytest.mark.parametrize(("idiot", "fits"), [(1, True), (None, True), ("1", False)])
def test_the_winners_of_idiot_come_with_the_loser_s_seat(idiot, fits):
    assert validator("answer", "idiot").is_valid({"winners": [0], "idiot": idiot}) == fits


def test_a_request_may_hold_unknown_keys():
    assert validator("request").is_valid({"op": "play", "position": POSITION, "moves": [{**FLIP, "from": 1}], "x": 1})
