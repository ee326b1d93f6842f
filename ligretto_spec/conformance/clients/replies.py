"""A program's answer, read into typed places. Only the keys that the checker knows are kept."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NotRequired, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.shapes import FAIL_FAST, Flag, validate
from ligretto_spec.protocol.text import check_depth
from ligretto_spec.protocol.values import read_moves
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.contents import Contents, read_contents
from ligretto_spec.support.places import Place, places_of
from ligretto_spec.support.questions import Question

Trouble: TypeAlias = Literal["unsupported", "error", "malformed", "crash", "silence"]
MOVES = Place("moves")
VIEW = Place("view")

_LONGEST_KEPT = 50_000
"""Characters of JSON. The largest position that any rules allow has about a third as many."""
_LONGEST_WORD = 300
_Number: TypeAlias = Annotated[float, Field(strict=True)]
_Numbers: TypeAlias = Annotated[list[_Number], FAIL_FAST, Field(max_length=64)]


class _Fits(TypedDict):
    fits: Flag


class _Stuck(TypedDict):
    stuck: Flag


class _Score(TypedDict):
    scores: _Numbers


class _Winners(TypedDict):
    winners: _Numbers
    idiot: NotRequired[_Number | None]


_SHAPES = {"fits": _Fits, "stuck": _Stuck, "score": _Score, "winners": _Winners}
_KEYS = ("position", "rulings", "moves", "fits", "stuck", "scores", "winners", "idiot", "error", "unsupported")


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    """What came back."""

    contents: Contents = field(default_factory=dict)
    """The position of a `play` or a `deal`. The value of any other op is under the place of its key."""
    rulings: list[Data] | None = None
    text: str = "{}"
    """The known keys as JSON, for the report."""
    trouble: Trouble | None = None
    what: str = ""
    """The trouble, in words."""
    log: str = ""
    """The end of the program's standard error, after a crash or a silence."""

    def to_json(self) -> Data:
        """The answer as a report shows it."""
        if self.trouble in ("crash", "silence"):
            return {self.trouble: self.what, "stderr": self.log}
        data: Data = json.loads(self.text)
        return data


def read_reply(game: AnyGame, rules: RuleSet, question: Question, answer: Data) -> Reply:
    """Whatever a program answers, there is a reply."""
    try:
        if answer.get("unsupported") not in (None, False):
            return _troubled(
                "unsupported", f"the program answered unsupported: {quoted(answer['unsupported'])}", answer
            )
        if answer.get("error") not in (None, False):
            return _troubled("error", f"an error: {quoted(answer['error'], _LONGEST_WORD)}", answer)
        contents, kept = _read(game, rules, question, answer)
        if any(kept.get(key) != value for key, value in answer.items() if key != "id" and isinstance(value, dict)):
            check_depth(answer)
        if len(text := json.dumps(kept)) > _LONGEST_KEPT + 200 * len(question.moves):
            raise InvalidInput(f"its known keys are longer than the limit of {_LONGEST_KEPT:,} characters.")
    except InvalidInput as error:
        position = answer.get("position")
        over = {Place("over"): position.get("over")} if isinstance(position, dict) else {}
        return _troubled("malformed", " ".join(str(error).split()), answer, over)
    return Reply(contents=contents, rulings=kept.get("rulings"), text=text)


def _troubled(trouble: Trouble, what: str, answer: Data, contents: Contents | None = None) -> Reply:
    kept = {key: _shortened(answer[key]) for key in _KEYS if key in answer}
    return Reply(trouble=trouble, what=what, text=json.dumps(kept), contents=contents or {})


def _shortened(value: object) -> object:
    try:
        check_depth(value)
    except InvalidInput:
        return "..."
    return value if len(json.dumps(value)) <= 10 * _LONGEST_WORD else quoted(value, _LONGEST_WORD)


def _read(game: AnyGame, rules: RuleSet, question: Question, answer: Data) -> tuple[Contents, Data]:
    if question.op in _SHAPES:
        kept = {key: answer[key] for key in validate(_SHAPES[question.op], answer)}
        return {Place(key): tuple(each) if isinstance(each, list) else each for key, each in kept.items()}, kept
    key = {"legal": "moves", "view": "view"}.get(question.op, "position")
    if key not in answer:
        raise InvalidInput(f'the answer has no key "{key}".')
    if key == "view":
        check_depth(answer)
        return {VIEW: answer[key]}, {key: answer[key]}
    if key == "moves":
        if not isinstance(answer[key], list):
            raise InvalidInput(f"moves: expected a list, not {quoted(answer[key])}.")
        moves = read_moves(game, rules, answer[key])
        return {MOVES: tuple(moves)}, {key: [game.wire.write_move(move) for move in moves]}
    with error_context(key):
        given = {**conformance_of(game).unsent, **answer[key]} if isinstance(answer[key], dict) else answer[key]
        kept = {key: validate(game.wire.position_shape, given)}
        contents = read_contents(places_of(game), game.position, kept[key])
    if question.moves and answer.get("rulings") is not None:
        kept["rulings"] = _rulings(answer["rulings"], len(question.moves))
        _check_names(game, kept["rulings"])
    return contents, kept


def _rulings(given: Any, count: int) -> list[Data]:
    if not (isinstance(given, list) and len(given) == count and all(isinstance(each, dict) for each in given)):
        raise InvalidInput(f"rulings: expected a list of {count} objects, or none at all, not {quoted(given)}.")
    return [_ruling(each, ("legal", "code", "rule")) for each in given]


def _check_names(game: AnyGame, rulings: list[Data]) -> None:
    rulings = [*rulings, *(play for each in rulings for play in each.get("plays", ()) if isinstance(play, dict))]
    for key, known in (("code", game.book.codes), ("rule", game.book.rules)):
        for name in (each[key] for each in rulings if key in each and each.get("legal") is not True):
            if not (isinstance(name, str) and name in known):
                raise InvalidInput(f"a ruling's {key} must be the rule book's, or be left out: [{quoted(name)}]")


def _ruling(given: Data, keys: tuple[str, ...]) -> Data:
    kept = {key: given[key] for key in keys if given.get(key) is not None}
    if "rule" in keys and isinstance(plays := given.get("plays"), list):
        # Whether a card lost the race or was late for it is a fine point that changes nothing, so its rule is ignored.
        kept["plays"] = [_ruling(play, ("legal", "code")) if isinstance(play, dict) else play for play in plays]
    return kept
