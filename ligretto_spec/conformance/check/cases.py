"""Saved failures. Each is in lines of the protocol, so that it can also be piped into the program."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ligretto_spec.conformance.live.replay import SavedGame
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.inputs import note_input
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.saving import saving
from ligretto_spec.protocol.text import parse_json, read_text
from ligretto_spec.protocol.values import read_move
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.questions import Question, read_question

from .failure import Failure

_RULES = "checked_under"
"""Not `rules`, which only a configurable program may be sent."""
_HABITS = "checked_with"
_QUESTION = "checked_as"
"""On the last line of a live game: the question that its answer is judged by."""


def write_case(rules: RuleSet, habits: Sequence[str], failure: Failure) -> str:
    """The text of a failure's file."""
    *earlier, last = failure.game or [failure.request]
    own = {_RULES: write_rules(rules), _HABITS: list(habits), **({_QUESTION: failure.request} if failure.game else {})}
    return "".join(
        json.dumps({"id": number, **each}) + "\n" for number, each in enumerate([*earlier, {**last, **own}], 1)
    )


def save_case(folder: Path, rule: str, text: str) -> Path:
    """Save a failure as RULE.jsonl or, where that holds another case, under the first number that does not."""
    path, number = folder / f"{rule}.jsonl", 1
    while os.path.lexists(path):
        with suppress(InvalidInput):
            if os.path.isfile(path) and read_text(path) == text:
                return path
        number += 1
        path = folder / f"{rule}-{number}.jsonl"
    with saving(path) as file:
        file.write(text)
    note_input(path)
    return path


def read_cases(path: Path, kinds: Sequence[type[Policy]]) -> tuple[RuleSet | None, list[Data]]:
    """The requests in a file of saved failures or of vectors, and the rules that they name."""
    requests, sources = [], []
    with error_context(printable(str(path))):
        for number, data in _objects(read_text(path)):
            request = data.get("request", data) if isinstance(data, dict) else data
            if not isinstance(request, dict):
                raise InvalidInput(f"line {number}: expected a request, not {quoted(request)}. Write one on each line.")
            requests.append(request)
            if (source := request.get(_RULES, request.get("rules"))) is not None and source not in sources:
                sources.append(source)
            if len(sources) > 1:
                raise InvalidInput(f"line {number} has other rules than the lines before it. Split the file.")
        if not requests:
            raise InvalidInput("there is no request in it.")
        with error_context("rules"):
            return registry.reader(kinds).read(sources[0], None) if sources else None, requests


def checked_cases(path: Path, rules: RuleSet, requests: list[Data]) -> list[Question]:
    """The questions in the requests. One that the oracle refuses is an error."""
    for number, request in enumerate(requests, start=1):
        with error_context(f"{printable(str(path))}: request {number}"):
            answer(rules, request)
    return [each for request in requests if (each := read_question(registry.game_of(rules), rules, request))]


def saved_game(path: Path, rules: RuleSet, requests: list[Data]) -> SavedGame | None:
    """The live game that the requests are, if they begin with `start`."""
    if requests[0].get("op") != "start":
        return None
    for number, request in enumerate(requests[1:], start=2):
        with error_context(f"{printable(str(path))}: request {number}"):
            if request.get("op") != "move":
                raise InvalidInput('a live game is one "start", and then only "move".')
            read_move(registry.game_of(rules), rules, request.get("move"))
    asked = requests[-1].get(_QUESTION)
    questions = checked_cases(path, rules, [asked]) if isinstance(asked, dict) else []
    ops = ("play", "score") if len(requests) > 1 else ("deal",)
    if not (questions and questions[0].op in ops and len(questions[0].moves) < 2):
        raise InvalidInput(f'{printable(str(path))}: the last line needs the "{_QUESTION}" that check saved with it.')
    sent = [{key: each[key] for key in each if key not in ("id", _RULES, _HABITS, _QUESTION)} for each in requests]
    return SavedGame(sent, questions[0])


def habits_in(requests: list[Data]) -> frozenset[str] | None:
    """The habits with which failures were saved. A few questions cannot show whether one is followed every time."""
    lists = [request.get(_HABITS) for request in requests]
    return (
        frozenset(str(name) for each in lists for name in each or ())
        if all(isinstance(each, list) for each in lists)
        else None
    )


def _objects(text: str) -> Iterator[tuple[int, object]]:
    """One on each line, or a single one that an editor has spread over many."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if lines and not lines[0][1].rstrip().endswith("}"):
        yield lines[0][0], parse_json(text)
        return
    for number, line in lines:
        try:
            yield number, parse_json(line)
        except InvalidInput as error:
            raise InvalidInput(f"line {number}: {error}".replace("at line 1, ", "at "), error.code) from None
