"""How a program's answer differs from the oracle's, within what the contract lets it leave out."""

from collections.abc import Hashable, Iterator, Sequence

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.shapes import validate
from ligretto_spec.protocol.values import read_moves
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Difference, Trial, conformance_of
from ligretto_spec.support.drawing import ruling_words, values_under, winner_words
from ligretto_spec.support.view import view_of

from . import matches

MALFORMED = "answer"
"""The part that is wrong when an answer cannot be read."""
_YES_AND_NO = {"fits": ("no", "yes"), "stuck": ("not stuck", "stuck")}


def differences(trial: Trial[RuleSet], got: Data) -> list[Difference]:
    """Nothing, if the answer is right."""
    try:
        match trial.request["op"]:
            case "play":
                return _of_play(trial, got)
            case "deal":
                questions = conformance_of(registry.game_of(trial.rules))
                return questions.deal_faults(trial.rules, trial.request["players"], position_in(trial, got))
            case "legal":
                return _of_legal(trial, got)
            case _:
                return list(_of_values(trial, got))
    except InvalidInput as error:
        return [Difference(part=MALFORMED, expected="the protocol's form", got=" ".join(str(error).split()))]


def position_in(trial: Trial[RuleSet], got: Data) -> Data:
    """The position of an answer, if it has the right shape."""
    with error_context("position"):
        return validate(registry.game_of(trial.rules).wire.position_shape, _required(got, "position"))


def _required(got: Data, key: str) -> object:
    if key not in got:
        raise InvalidInput(f'the answer has no key "{key}".')
    return got[key]


def _of_play(trial: Trial[RuleSet], got: Data) -> list[Difference]:
    expected, position = trial.expected["position"], _required(got, "position")
    if expected["over"] and "final-position" in trial.hello.lacks:
        over = position.get("over") if isinstance(position, dict) else None
        return [] if over is True else [Difference(part="over", expected="true", got=quoted(over))]
    questions = conformance_of(registry.game_of(trial.rules))
    wrong = questions.differences(trial, expected if position == expected else position_in(trial, got))
    if got.get("rulings") is not None and not questions.is_foreign(trial):
        wrong += _of_rulings(trial.expected["rulings"], got["rulings"], "ruling", ("legal", "code", "rule"))
        if wrong and all(each.part.startswith("ruling") for each in wrong):
            _check_names(trial, got["rulings"])
    return wrong


def _check_names(trial: Trial[RuleSet], rulings: list[Data]) -> None:
    """A program with codes of its own has one fault, not one for each rule."""
    book = registry.game_of(trial.rules).book
    for key, known in (("code", book.codes), ("rule", tuple(book.rules))):
        if foreign := [each for each in values_under(rulings, key) if each is not None and each not in known]:
            raise InvalidInput(f"a ruling's {key} must be the rule book's, or be left out: {quoted(foreign[:1])}")


def _of_rulings(expected: list[Data], got: object, part: str, keys: Sequence[str]) -> Iterator[Difference]:
    if not (isinstance(got, list) and len(got) == len(expected) and all(isinstance(each, dict) for each in got)):
        raise InvalidInput(f"rulings: expected a list of {len(expected)} objects, or none at all, not {quoted(got)}.")
    for number, (right, given) in enumerate(zip(expected, got, strict=True), start=1):
        name = part if len(expected) == 1 else f"{part} {number}"
        if any(key in right and given.get(key) is not None and not _same(right[key], given[key]) for key in keys):
            sent = quoted({key: given[key] for key in keys if given.get(key) is not None}, 100)
            words = "legal" if right["legal"] else f"{ruling_words(right)}, rule {right['rule']}"
            yield Difference(part=name, expected=words, got=sent)
        elif "plays" in right and given.get("plays") is not None:
            # Whether a card lost the race or was late for it is a fine point that changes nothing.
            yield from _of_rulings(right["plays"], given["plays"], f"{name}, card", ("legal", "code"))


def _of_values(trial: Trial[RuleSet], got: Data) -> Iterator[Difference]:
    for key, right in trial.expected.items():
        if key in ("code", "rule", "message"):
            continue
        given = got.get(key) if right is None else _required(got, key)
        if not _same(right, given) and not _is_a_tied_leader(trial, given):
            yield Difference(part=key, expected=_words(key, right), got=_words(key, given))


def _is_a_tied_leader(trial: Trial[RuleSet], given: object) -> bool:
    if "ties" not in trial.hello.lacks or "rounds" not in trial.request:
        return False
    leaders = matches.tied_leaders(trial.rules, trial.request["rounds"])
    return bool(leaders) and any(_same(each, given) for each in [list(leaders), *([seat] for seat in leaders)])


def _same(right: object, given: object) -> bool:
    """Equality as JSON has it: 14.0 is 14, and true is not 1."""
    if isinstance(right, list):
        return isinstance(given, list) and len(right) == len(given) and all(map(_same, right, given))
    return right == given and isinstance(right, bool) == isinstance(given, bool)


def _words(key: str, value: object) -> str:
    """A value in the words that the oracle's own answers get, if it has their type."""
    if isinstance(value, bool) and key in _YES_AND_NO:
        return _YES_AND_NO[key][value]
    if isinstance(value, list) and len(value) <= 32 and all(type(each) is int for each in value):
        return winner_words(value) if key == "winners" else ", ".join(map(str, value)) or "[]"
    return quoted(value, 200)


def _of_legal(trial: Trial[RuleSet], got: Data) -> list[Difference]:
    game = registry.game_of(trial.rules)
    extra, missing = disputed_moves(trial, got)
    words = [view_of(game).describe(move) for move in read_moves(game, trial.rules, [*extra, *missing])]
    listed = ["not listed"] * len(extra) + ["listed"] * len(missing)
    return [
        Difference(part=f'"{move}"', expected=right, got="not listed" if right == "listed" else "listed")
        for move, right in zip(words, listed, strict=True)
    ]


def disputed_moves(trial: Trial[RuleSet], got: Data) -> tuple[list[Data], list[Data]]:
    """The moves that an answer to `legal` lists wrongly, and those that it leaves out."""
    game, listed = registry.game_of(trial.rules), _required(got, "moves")
    if not isinstance(listed, list):
        raise InvalidInput(f"moves: expected a list, not {quoted(listed)}.")

    def keyed(moves: list[Data]) -> dict[Hashable, Data]:
        return {conformance_of(game).move_key(trial, move): move for move in moves if trial.hello.has(move["do"])}

    right = keyed(trial.expected["moves"])
    given = keyed([game.wire.write_move(move) for move in read_moves(game, trial.rules, listed)])
    extra = [move for key, move in given.items() if key not in right and not _is_lacked(trial, move)]
    return extra, [move for key, move in right.items() if key not in given]


def _is_lacked(trial: Trial[RuleSet], move: Data) -> bool:
    ruling = answer(trial.rules, {"op": "play", "position": trial.request["position"], "moves": [move]})["rulings"][0]
    return ruling.get("code") in trial.hello.lacks
