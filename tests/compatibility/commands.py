"""The command line's part of the surface: commands, flags, and the keys that `--json` prints."""

import io
import json
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from cyclopts import App

import ligretto_spec as ls
from ligretto_spec.cli.adapter import LANGUAGES
from ligretto_spec.cli.app import COMMANDS, run
from ligretto_spec.protocol.schemas import SCHEMAS

STORED = Path(__file__).with_name("stored")
# The keys of these are data, or are listed with the protocol and the options.
_OPAQUE = {"rules", "rules_a", "rules_b", "request", "answer", "position", "scores", "match_lengths"}
_OPAQUE |= {"in_force", "refusals", "kinds", "keys", "against", "difference"}


def command_lines():
    for name in COMMANDS:
        yield f"command {name}"
        yield from (f"command {name} {word}" for word in _arguments(name))
    yield from (f"command adapter {language}" for language in LANGUAGES)
    yield from (f"command schema {what}" for what in SCHEMAS)
    for name, document in _built():
        yield from (f"output {name} {path}" for path in _paths(document))
    with TemporaryDirectory() as folder:
        yield from _printed(Path(folder))


def _arguments(name):
    app = App(default_command=getattr(import_module(f"ligretto_spec.cli.{name}"), name))
    for argument in app.assemble_argument_collection():
        if argument.children:
            continue
        if argument.is_positional_only() or argument.is_var_positional():
            yield f"#{argument.index}" + " (required)" * argument.required
        else:
            yield from (flag + " (required)" * argument.required for flag in argument.names)


def _built():
    """Results whose lists a quick run would leave empty."""
    rules = ls.Rules()
    failure = ls.Failure(rule="", request={}, expected={}, got={}, differences=(("", "", ""),), game=({},))
    departure = ls.HouseRule(option="", set=(), text="")
    difference = ls.Disagreement(option="", text="", also=(), witness={}, a={}, b={}, rules_a=rules, rules_b=rules)
    violation = ls.Counterexample(name="", detail="", position={}, moves=[])
    results = {
        "check": ls.Report(verdict="fails", rules=rules, failures=(failure,)),
        "identify": ls.Identity(
            rules=rules, closest="", departures=(departure,), undetermined=(), unexplained=(), presets=()
        ),
        "diff": ls.Diff(a=rules, b=rules, differences=(difference,), masked=(), isolated=False),
        "explore": ls.Exploration(positions=1, complete=False, violations=(violation,), rules=rules),
    }
    return ((name, ls.to_json(result)) for name, result in results.items())


def _printed(folder):
    csv, record, vectors = (str(folder / name) for name in ("rounds.csv", "record.json", "vectors.jsonl"))
    dice = ["--rules", "ligretto-dice"]
    runs = [
        ["rules"],
        ["explain"],
        *(["explain", name] for name in ("centre.ascending", "too-late", "misplay", "bad-json")),
        ["replay", str(STORED / "records/small.toml")],
        ["compare", '{"op":"winners","rounds":[[99,0]]}'],
        ["simulate", *dice, "--matches", "2", "--against", "ligretto-dice", "--csv", csv, "--record", record],
        ["vectors", *dice, "--out", vectors],
    ]
    for arguments in runs:
        with redirect_stdout(io.StringIO()) as out, patch("ligretto_spec.conformance.vectors._MOST_ROUNDS", 0):
            run([*arguments, "--json"])
        yield from (f"output {arguments[0]} {path}" for path in _paths(json.loads(out.getvalue())))
    header, vector = (Path(file).read_text(encoding="utf-8").splitlines()[0] for file in (csv, vectors))
    yield from (f"output simulate --csv {column}" for column in header.split(","))
    yield from (f"output vectors --out {path}" for path in _paths(json.loads(vector)))


def _paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in _OPAQUE or isinstance(inner, list):
                yield from _paths(inner, f"{path}.{key}")
