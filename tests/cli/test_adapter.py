"""`ligretto-spec adapter`: each template conforms as it is printed, and its answers pass the schema."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from ligretto_spec.cli.adapter import LANGUAGES

RUNS = {
    "python": [[sys.executable, "adapter.py"]],
    "javascript": [["node", "adapter.js"]],
    "java": [["javac", "Adapter.java"], ["java", "-cp", ".", "Adapter"]],
    "rust": [["rustc", "-D", "warnings", "adapter.rs"], ["./adapter"]],
}
TEMPLATES = [*(("ligretto", language) for language in RUNS), ("idiot", "python"), ("idiot", "javascript")]
SOME_RULES = {
    "ligretto": {"setup.row", "centre.same-colour", "hand.flip", "misplay.penalty", "score.round", "match.win"},
    "idiot": {"setup.start", "special.four", "stuck.chance", "table.follow-up", "end.idiot"},
}
each_template = pytest.mark.parametrize(
    ("game", "language"),
    [pytest.param(*pair, marks=() if pair[1] == "python" else pytest.mark.slow) for pair in TEMPLATES],
)


@pytest.fixture
def adapter(command, tmp_path, monkeypatch, game, language):
    """The command that runs a template, which is saved and built in the current folder."""
    *builds, run = RUNS[language]
    if not shutil.which(RUNS[language][0][0]):
        pytest.skip(f"no toolchain for {language}")
    monkeypatch.chdir(tmp_path)
    Path(LANGUAGES[language].file).write_text(command("adapter", language, "--game", game).out)
    for build in builds:
        subprocess.run(build, check=True)
    return run


@pytest.fixture
def schema(command, game):
    return Draft202012Validator(command("schema", "answer", "--rules", game).json)


@pytest.mark.slow
@each_template
def test_a_template_conforms_to_its_preset(command, adapter, game):
    ran = command("check", "--json", "--rules", game, "--", *adapter)
    assert (ran.status, ran.json["failures"]) == (0, [])
    assert SOME_RULES[game] <= set(ran.json["passed"])


@pytest.mark.slow
@each_template
def test_a_template_conforms_with_no_rules_named(command, adapter, game):
    """This is the command in its first comment."""
    ran = command("check", "--json", "--", *adapter)
    assert ran.status == 0
    assert SOME_RULES[game] <= set(ran.json["passed"])


@each_template
def test_the_answers_of_a_template_pass_the_schema(command, adapter, schema, game):
    command("check", "--rules", game, "--effort", "0.05", "--", "sh", "-c", f"{shlex.join(adapter)} | tee -a answers")
    answers = [json.loads(line) for line in Path("answers").read_text().splitlines()]
    assert {"ops", "fits", "position", "winners"} <= {key for answer in answers for key in answer}
    for answer in {tuple(answer): answer for answer in answers}.values():
        schema.validate(answer)


@each_template
def test_a_template_answers_bad_requests_and_carries_on(adapter, schema):
    lines = ["nonsense", '{"id": 1, "op": "play"}', '{"id": 2, "op": "legal"}', '{"id": 3, "op": "hello"}']
    out = subprocess.run(adapter, input="\n".join(lines) + "\n", capture_output=True, text=True, check=True).stdout
    answers = [json.loads(line) for line in out.splitlines()]
    for answer, id_, key in zip(answers, [None, 1, 2, 3], ["error", "error", "unsupported", "ops"], strict=True):
        assert (answer["id"], key in answer) == (id_, True)
        schema.validate(answer)


@pytest.mark.parametrize("game", SOME_RULES)
@pytest.mark.parametrize("language", ["python", pytest.param("javascript", marks=pytest.mark.slow)])
def test_a_live_template_conforms_and_passes_the_schema(command, adapter, schema, game, language):
    Path(LANGUAGES[language].file).write_text(text := command("adapter", language, "--game", game, "--live").out)
    assert "load(" not in text
    tee = ["sh", "-c", f"{shlex.join(adapter)} | tee -a answers"]
    ran = command("check", "--json", "--rules", game, "--effort", "0.5", "--", *tee)
    assert (ran.status, ran.json["failures"]) == (0, [])
    assert {"ligretto": "score.round", "idiot": "end.idiot"}[game] in ran.json["passed"]
    answers = map(json.loads, Path("answers").read_text().splitlines())
    for answer in {tuple(key for key in answer if answer[key]): answer for answer in answers}.values():
        schema.validate(answer)


@pytest.mark.slow
def test_a_live_template_sends_scores_whatever_the_engine_calls_the_end(command, tmp_path):
    text = (
        command("adapter", "python", "--live").out.replace("self.over", "self.done").replace("game.over", "game.done")
    )
    (path := tmp_path / "adapter.py").write_text(text)
    ran = command("check", "--json", "--rules", "ligretto", "--effort", "0.5", "--", sys.executable, path)
    assert (ran.status, "score.round" in ran.json["passed"]) == (0, True)


def test_the_default_game_is_ligretto(command):
    assert command("adapter", "python").out == command("adapter", "python", "--game", "ligretto").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rust", "--game", "idiot"], "idiot has no rust template. Start from one of these. ligretto: python,"),
        (["python", "--game", "dice"], "idiot: python, javascript."),
        (["python", "--game", "idoit"], 'Did you mean "idiot"?'),
        (
            ["java", "--live"],
            "ligretto has no live java template. Start from one of these. ligretto: python, javascript;",
        ),
        (["pyton"], 'Did you mean "python"?'),
    ],
)
def test_a_missing_template_is_an_error_that_names_the_choices(command, arguments, words):
    ran = command("adapter", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
