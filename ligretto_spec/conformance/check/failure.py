"""One finding of `check`, as a user gets it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data, Json
from ligretto_spec.render.scene import Scene
from ligretto_spec.render.shell import command_line
from ligretto_spec.render.terminal import indented, labelled, paragraph, scene_lines
from ligretto_spec.spec.core.errors import counted, printable
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.drawing import answer_words, question_words, scenes, values_under

_MOST_DIFFERENCES = 4
_MOST_MOVES = 6
_LOG_LINES = 12


@dataclass(frozen=True, kw_only=True, repr=False)
class Failure:
    """One bug, as the smallest question that shows it."""

    rule: str
    """The ID of the rule that it breaks."""
    request: Mapping[str, Json]
    """The question, as it was sent."""
    expected: Mapping[str, Json]
    """The oracle's answer, for the move that the program's habits make of the last one."""
    got: Mapping[str, Json]
    """The known keys of the program's answer. Where it gave none, `crash` or `silence` with its `stderr`."""
    differences: tuple[tuple[str, str, str], ...]
    """Each part of the answer that is wrong, what was expected there, and what came."""
    house_rule: tuple[str, ...] = ()
    """The values of `--set` under which the answer is right, if there are any."""
    hello: Mapping[str, Json] = field(default_factory=dict)
    """The keys of `hello` that the report advises, if they would hide this finding."""
    cause: str = ""
    """What tells it from other findings of its rule, such as `play.sources/accepts-not-available/stack`."""
    line: int | None = None
    """In a log: the first line that shows it, counted from 1."""
    game: tuple[Mapping[str, Json], ...] = ()
    """In a live game: the `start` and each `move` up to the wrong answer."""
    replays: bool = True
    """Whether that game leads to the same position when it is sent again."""
    _made: str = field(default="", compare=False)
    """The last move in words, as the program's habits make it."""

    def to_json(self) -> dict[str, Json]:
        """The failure as `check --json` writes it."""
        return {
            "rule": self.rule,
            "cause": self.cause,
            "request": dict(self.request),
            "expected": dict(self.expected),
            "got": dict(self.got),
            "differences": [{"part": part, "expected": right, "got": got} for part, right, got in self.differences],
            "house_rule": list(self.house_rule),
            "hello": dict(self.hello),
            "line": self.line,
            **({"game": [dict(each) for each in self.game], "replays": self.replays} if self.game else {}),
        }

    def __repr__(self) -> str:
        said = "; ".join(f"{part}: expected {right}, got {got}" for part, right, got in self.differences[:1])
        where = f" at line {self.line}" if self.line else ""
        return f"<Failure {self.rule}{where}: {said}>"


def failure_lines(rules: RuleSet, failure: Failure) -> Iterator[Text]:
    """The rule, the cards that matter, and both answers."""
    request: Data = dict(failure.request)
    expected: Data = dict(failure.expected)
    sentence = registry.game_of(rules).book.rules[failure.rule].text.partition(". ")[0].rstrip(".")
    heading, *rest = paragraph(f"{failure.rule}: {sentence}.", "FAIL  ")
    heading.stylize("bold not dim red", 0, len("FAIL  ") + len(failure.rule))
    yield from (heading, *rest)
    if failure.line:
        yield from indented([labelled("line", str(failure.line))])
    if len(failure.game) > 1:
        yield from indented([labelled("game", _game_words(failure))])
    # Whose turn it is depends on which of the other seats are out.
    all_seats = any(part == "turn" for part, _, _ in failure.differences[:1])
    all_seats = all_seats or "turn.order" in values_under([expected.get("rulings")], "rule")
    before, _ = scenes(rules, request, expected, all_seats=all_seats)
    lines = scene_lines(before if all_seats else _of_the_movers(before, failure)) if before else []
    asked = question_words(rules, request)
    if len(asked) > _MOST_MOVES and "moves" in request:
        asked[2:-2] = [("...", counted(len(asked) - 4, "more move"))]
    if failure._made and failure._made != asked[-1][1]:
        asked.append(("by habit", failure._made))
    lines += [labelled(label, words) for label, words in asked]
    lines += _answers(rules, failure, expected)
    lines += [labelled("stderr", line) for line in log_lines(str(failure.got.get("stderr", "")))]
    if failure.house_rule:
        flags = " ".join(f"--set {command_line(setting)}" for setting in failure.house_rule)
        lines.append(labelled("or", f"this is the house rule {', '.join(failure.house_rule)}. To accept it: {flags}"))
    yield from indented([*lines, labelled("cause", failure.cause)])


def _game_words(failure: Failure) -> str:
    start = failure.game[0]
    where = f"move {len(failure.game) - 1} of a live game for {start.get('players')} players"
    if failure.replays:
        return f"{where}, with seed {start.get('seed', 0)}"
    return f'{where}. It cannot be replayed, as the program\'s deal or shuffles do not follow "seed"'


def log_lines(log: str) -> list[str]:
    """The end of a program's standard error, safe to print."""
    return [printable(line[-300:]) for line in log.split("\n") if line.strip()][-_LOG_LINES:]


def _of_the_movers(scene: Scene, failure: Failure) -> Scene:
    """The scene without the seats that neither move nor come out wrong."""
    moves = failure.request.get("moves")
    seats = {*values_under([moves], "player"), failure.request.get("player")} - {None}
    parts = json.dumps([part for part, _, _ in failure.differences])
    areas = [area for area in scene.areas if area.seat in (None, *seats) or f"seat {area.seat} " in parts]
    return replace(scene, areas=tuple(areas)) if seats else scene


def _answers(rules: RuleSet, failure: Failure, expected: Data) -> list[Text]:
    shown, more = failure.differences[:_MOST_DIFFERENCES], len(failure.differences) - _MOST_DIFFERENCES
    if expected.keys().isdisjoint(("position", "moves", "view")):
        right = [words for part, words, _ in shown if part == "stuck"] or [answer_words(rules, expected)]
        got = [f"{part}: {words}" if len(shown) > 1 else words for part, _, words in shown]
    else:
        has_own = any(part == "move" for part, _, _ in shown) or "rulings" not in expected
        right = [] if has_own else [answer_words(rules, {"rulings": expected["rulings"][-1:]})]
        right += [
            words if part == "move" else f"{part}: {words}"
            for part, words, _ in shown
            if not part.startswith(("ruling", "answer"))
        ]
        got = [words if part in ("answer", "move") else f"{part}: {words}" for part, _, words in shown]
    if more > 0:
        got.append(f"and {counted(more, 'more difference')}")
    return [
        labelled("" if index else label, line)
        for label, lines in (("expected", right or ["an answer"]), ("got", got))
        for index, line in enumerate(lines)
    ]
