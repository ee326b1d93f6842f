"""Input that is almost right is refused in plain words, and never bent into something else."""

import json
import tracemalloc
from importlib import import_module
from pathlib import Path
from typing import get_type_hints

import jsonschema
import pytest

from ligretto_spec.cli.app import COMMANDS

from .conftest import words

WHOLE = [
    (name, "--" + flag.replace("_", "-"))
    for name in COMMANDS
    for flag, hint in get_type_hints(getattr(import_module(f"ligretto_spec.cli.{name}"), name)).items()
    if flag != "return" and hint in (int, int | None)
]


@pytest.mark.parametrize(("name", "flag"), WHOLE)
def test_a_fraction_is_not_rounded(command, name, flag):
    ran = command(name, flag, "3.5")
    assert (ran.status, f'error: {flag}: expected a whole number, not "3.5"' in ran.err) == (2, True)


@pytest.mark.parametrize("word", ["35e-1", "3.0000000000000000001", "nan", "1e999", "3,5", "three"])
def test_nor_is_any_other_word_taken_for_a_whole_number(command, word):
    ran = command("simulate", "--rounds", "1", "--players", word)
    assert (ran.status, "--players" in ran.err, "Traceback" in ran.err) == (2, True, False)


@pytest.mark.parametrize("word", ["10", "10.0", "1e1", "0xa"])
def test_a_whole_number_may_be_written_in_other_ways(command, word):
    assert command("simulate", "--rounds", word, "--limit", "1", "--json").json["rounds"] == 10


@pytest.mark.parametrize("name", ["ask", "compare"])
@pytest.mark.parametrize("value", ["2026-01-02", "07:32:00", "nan", "-inf", "[{ a = 2026-01-02T03:04:05Z }]"])
def test_an_id_that_json_cannot_hold_is_an_error(command, name, value):
    ran = command(name, f'id = {value}\nop = "fits"\ncard = "G1"', "--json")
    assert (ran.status, ran.err) == (2, "error: id: JSON has no dates, times, nan or inf. Put the value in quotes.\n")
    assert name == "compare" or ran.json["id"] is None


STRAY = {f"k{number}": 0 for number in range(20_000)}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (STRAY, "k0: this key is not known here"),
        ({"departure": [STRAY]}, "departure[0].k0: this key is not known here"),
        ({"departure": [0] * 20_000}, "departure[0]: expected an object"),
    ],
)
def test_a_bad_file_of_accepted_departures_fails_at_its_first_fault(command, folder, monkeypatch, data, message):
    monkeypatch.setattr("ligretto_spec.protocol.text.LARGEST_FILE", 2**20)  # It is also the size of the buffer.
    Path("accepted.json").write_text(json.dumps(data))
    line = words("check --accept accepted.json KEEPER")
    assert message in command(*line).err
    tracemalloc.start()
    try:
        assert command(*line).status == 2
        assert tracemalloc.get_traced_memory()[1] < 6 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("ours.json", '{"$schema": "rules.json", "extends": "nerts"}'),
        ("ours.toml", '"$schema" = "x"\nextends = "nerts"'),
    ],
)
def test_a_rule_set_may_name_its_schema(command, folder, file, text):
    Path(file).write_text(text)
    assert command("rules", file, "--json").json == command("rules", "nerts", "--json").json
    assert jsonschema.Draft202012Validator(command("schema", "rules").json).is_valid({"$schema": "rules.json"})


def test_a_record_may_name_its_schema(command, folder):
    Path("ours.toml").write_text('"$schema" = "record.json"\n' + Path("match.toml").read_text())
    assert command("replay", "ours.toml", "--json").json["winners"] == [1]
    assert "$schema" in command("schema", "record").json["properties"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"op": "hello"}]', "Write one on each line."),
        ('{"op": "hello"}\n\n{"op": hello}', "cases: line 3: not JSON at column 8"),
        ('{\n"op":\nhello}', "cases: not JSON at line 3, column 1"),
    ],
)
def test_a_fault_in_a_file_of_cases_has_one_place_and_a_fix(command, folder, text, message):
    Path("cases").write_text(text)
    ran = command(*words("check --case cases KEEPER"))
    assert (ran.status, message in ran.err) == (2, True)
