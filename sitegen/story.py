"""What a figure shows and says, before it becomes HTML or SVG."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ligretto_spec.protocol import oracle, registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import departures, read_settings
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.render import focus
from ligretto_spec.render.scene import Area, Scene, all_shown
from ligretto_spec.render.spoken import spoken
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support import drawing
from ligretto_spec.support.view import view_of

from .markup import sentence
from .questions import Drawing, Focus, Question, question_of, shared_settings

_SEATS_OF_A_DEAL = range(4)


@dataclass(frozen=True, kw_only=True)
class Frame:
    """The table at one moment. With no drawing, it is the same as before."""

    caption: str
    drawing: Drawing | None
    style: str = ""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """An answer. `legal` is None where it is not a yes or a no."""

    text: str
    legal: bool | None = None
    reason: str = ""
    rule: str = ""


@dataclass(frozen=True, kw_only=True)
class Line:
    """Something that is asked or done, with its verdicts."""

    asked: str
    verdicts: Sequence[Verdict] = ()


@dataclass(frozen=True, kw_only=True)
class Story:
    """One figure."""

    game: AnyGame
    frames: Sequence[Frame] = ()
    lines: Sequence[Line] = ()
    why: str = ""
    settings: Sequence[str] = ()
    """The name of its preset, or else how its rules differ from the defaults."""
    example: str = ""
    """The name under which the playground opens it."""

    @property
    def house_rules(self) -> dict[str, str]:
        """Its settings in words, by option. A preset has none."""
        default = registry.default_rules(self.game.name)
        rules = registry.reader().changed(default, read_settings(each for each in self.settings if "=" in each))
        changed = departures(default, rules).items()
        return {option: self.game.book.words(option, getattr(rules, option), keys) for option, keys in changed}


def of_example(game: AnyGame, example: Example) -> Story:
    """Why, the table before and after, and the ruling. An example of bad input has no table, and speaks of JSON."""
    if "error" in example.expect:
        request = with_nulls(game, example.request)
        error = oracle.Oracle(registry.default_rules(game.name)).ask(request)["error"]
        verdict = Verdict(text="An error", legal=False, reason=f"`{error['code']}` {error['message']}")
        return Story(game=game, why=example.why, lines=[Line(asked=f"`{json.dumps(request)}`", verdicts=[verdict])])
    question = question_of(game, example)
    return Story(
        game=game,
        why=spoken(example.why),
        settings=settings_of([question]),
        frames=[*before([question]), *after(question, "After" if question.scenes[0] else "")],
        lines=lines(question),
        example=example.name,
    )


def of_deal(rules: RuleSet, players: int) -> Story:
    """A table as it is dealt."""
    question = Question(rules=rules, request={"op": "deal", "players": players})
    if "error" in question.answer:
        raise InvalidInput(question.answer["error"]["message"])
    return Story(game=question.game, frames=list(after(question, f"A deal for {players} players")))


def settings_of(questions: Sequence[Question]) -> list[str]:
    """How the rules of all these questions differ from the game's defaults: by being a preset, or by some settings."""
    rules, settings = questions[0].rules, shared_settings(questions)
    is_preset = rules.name in registry.preset_files() and all(each.rules == rules for each in questions)
    return [rules.name] if settings and is_preset else settings


def before(questions: Sequence[Question]) -> Iterator[Frame]:
    """What one request starts from, if it has a table."""
    request, (start, end) = questions[0].request, questions[0].scenes
    if request["op"] == "fits":
        top = [request["top"]] if request["top"] else []
        piles = (all_shown("card", "this", [request["card"]]), all_shown("top", "on this", top))
        two = Drawing(scene=Scene(areas=(Area(label="", piles=piles),)), pips=view_of(questions[0].game).pips)
        yield Frame(caption="", drawing=two, style="fit")
    elif start:
        yield Frame(caption="Before" if end else "", drawing=Focus(start, questions).before())


def after(question: Question, caption: str) -> Iterator[Frame]:
    """The table in the answer, if it has one."""
    start, end = question.scenes
    if end and not start:
        dealt = Drawing(scene=focus.only_seats(end, _SEATS_OF_A_DEAL), pips=view_of(question.game).pips)
        yield Frame(caption=caption, drawing=dealt, style="deal")
    elif end and question.answer["position"] == question.request["position"]:
        yield Frame(caption=caption, drawing=None, style="same")
    elif end and start:
        yield Frame(caption=caption, drawing=Focus(start, [question]).after(end))


def lines(question: Question) -> list[Line]:
    """What is asked, line by line, with each answer beside its line."""
    answered, said = answers(question), asked(question)
    padded: list[Sequence[Verdict]] = [*[()] * (len(said) - len(answered)), *answered]
    return [Line(asked=text, verdicts=each) for text, each in zip(said, padded, strict=False) if answered]


def asked(question: Question) -> list[str]:
    """A request in sentences."""
    said = drawing.question_words(question.rules, question.request)
    texts = (text if label in ("move", "question", "counts") else f"{label}: {text}" for label, text in said)
    return [sentence(spoken(text)) for text in texts]


def answers(question: Question) -> list[list[Verdict]]:
    """The verdicts on each move, or else the one answer."""
    answer = question.answer
    if "error" in answer:
        return [[Verdict(text="Not possible", legal=False, reason=spoken(answer["error"]["message"]))]]
    if "rulings" in answer:
        return [_on_move(*pair) for pair in zip(question.request["moves"], answer["rulings"], strict=True)]
    if "fits" in answer:
        return [[_verdict({**answer, "legal": answer["fits"]}, "Yes", "No")]]
    if "scores" in answer:
        scores = (f"seat {seat} scores {score}" for seat, score in enumerate(answer["scores"]))
        return [[Verdict(text=spoken(", ".join(scores)))]]
    if question.request["op"] == "deal":
        return []
    return [[Verdict(text=sentence(spoken(drawing.answer_words(question.rules, answer))))]]


def _on_move(move: Data, ruling: Data) -> list[Verdict]:
    """The ruling on a move, or on each play of a race."""
    if not ruling.get("plays"):
        return [_verdict(ruling, "Legal", "Refused")]
    plays = zip((spoken(f"seat {play['player']}") for play in move["plays"]), ruling["plays"], strict=True)
    return [_verdict(play, f"{player}'s card lands.", f"{player} is refused.") for player, play in plays]


def _verdict(ruling: Data, yes: str, no: str) -> Verdict:
    if ruling["legal"]:
        return Verdict(text=yes, legal=True)
    return Verdict(text=no, legal=False, reason=spoken(ruling["message"]), rule=ruling["rule"])
