"""A request with its rule set, and the parts of its table that are worth drawing."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from ligretto_spec.protocol import oracle, registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import write_settings
from ligretto_spec.protocol.values import read_moves, with_nulls
from ligretto_spec.render import focus
from ligretto_spec.render.scene import Area, Scene
from ligretto_spec.render.svg import Place
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support import drawing
from ligretto_spec.support.view import view_of


@dataclass(frozen=True, kw_only=True)
class Question:
    """A request with a whole position, if it has one, put to a rule set."""

    rules: RuleSet
    request: Data
    sketch: Data | None = None
    """What the position was completed from."""

    @property
    def game(self) -> AnyGame:
        """The game that it is about."""
        return registry.game_of(self.rules)

    @cached_property
    def answer(self) -> Data:
        """The oracle's answer, which may be an error."""
        return oracle.Oracle(self.rules).ask(self.request)

    @cached_property
    def outcome(self) -> str:
        """Equal for answers that people at the table could not tell apart."""
        return json.dumps([drawing.answer_words(self.rules, self.answer), self.answer.get("position")])

    @cached_property
    def scenes(self) -> tuple[Scene | None, Scene | None]:
        """The table before and after."""
        return (None, None) if "error" in self.answer else drawing.scenes(self.rules, self.request, self.answer)


def question_of(game: AnyGame, example: Example) -> Question:
    """A well-formed example's question, with its sketch completed."""
    request = with_nulls(game, example.request)
    rules = registry.rules_for(game, request.pop("rules", game.preset))
    if "sketch" not in request:
        return Question(rules=rules, request=request)
    position = game.wire.write_position(oracle.position_of(game, rules, request))
    sketch = request.pop("sketch")
    return Question(rules=rules, request={**request, "position": position}, sketch=sketch)


def with_shuffles(question: Question) -> Question:
    """Give a shuffle or a roll to each move that these rules refuse only for lack of one."""
    if "rulings" not in question.answer:
        return question
    game, rules, moves = question.game, question.rules, []
    position = oracle.position_of(game, rules, question.request)
    for move in read_moves(game, rules, question.request["moves"]):
        tries = (move, game.shuffled(rules, position, move, Random(0)))
        made = next((each for each in tries if game.judge(rules, position, each).legal), move)
        position = game.judge(rules, position, made).position
        moves.append(game.wire.write_move(made))
    return replace(question, request={**question.request, "moves": moves})


def shared_settings(questions: Sequence[Question]) -> list[str]:
    """The settings in which all of these questions differ from the game's defaults."""
    first, *others = (write_settings(registry.default_rules(each.rules.game), each.rules) for each in questions)
    return [setting for setting in first if all(setting in other for other in others)]


@dataclass(frozen=True, kw_only=True)
class Drawing:
    """A table, with the cards to frame and the piles to fade."""

    scene: Scene
    pips: bool = False
    marked: Collection[Place] = ()
    faded: Collection[str] = ()


class Focus:
    """What matters at a table, given one request under one or more rule sets."""

    def __init__(self, start: Scene, questions: Sequence[Question]) -> None:
        self._question, self._start = questions[0], start
        self._ends = [after for _, after in (question.scenes for question in questions) if after]
        self._moves = self._question.request.get("moves", [])

    def before(self) -> Drawing:
        """The table at the start, showing every card that moves in any of the answers."""
        scene = self._start
        for end in self._ends:
            scene = focus.with_changes(scene, end)
        moved = {place for end in self._ends for place in focus.changes(scene, end)}
        return self._drawn(scene, moved | self._tried(scene))

    def after(self, end: Scene) -> Drawing:
        """The table after one of the answers."""
        return self._drawn(end, focus.changes(end, self._start))

    def _drawn(self, scene: Scene, marked: set[Place]) -> Drawing:
        """Where a move is some seats' own, idle areas are left out, and the piles that only fill the table fade."""
        faded: set[str] = set()
        if self._moves and all(list(drawing.values_under(move, "player")) for move in self._moves):
            scene = replace(scene, areas=tuple(area for area in scene.areas if self._matters(area)))
            faded = self._fillers(scene) - {key for key, _ in marked}
        return Drawing(scene=scene, pips=view_of(self._question.game).pips, marked=marked, faded=faded)

    def _matters(self, area: Area) -> bool:
        if any(_contents(scene, area.label) != _contents(self._start, area.label) for scene in self._ends):
            return True
        if area.seat is None:
            return bool(area.note) or any(pile.cards for pile in area.piles)
        sketched = (self._question.sketch or {}).get("players", [])[area.seat : area.seat + 1]
        return area.seat in drawing.values_under(self._moves, "player") or any(sketched)

    def _fillers(self, scene: Scene) -> set[str]:
        """The seats' piles that stay as they are, and show no card that the sketch or the moves name."""
        if self._question.sketch is None:
            return set()
        named = set(re.findall(r'"([^"]+)"', json.dumps([self._question.sketch, self._moves])))
        return {
            pile.key
            for area in scene.areas
            for pile in (area.piles if area.seat is not None else ())
            if pile.shown and named.isdisjoint(pile.cards[index] for index in pile.shown)
            if all((pile.key, pile.cards) in _contents(each, area.label)[1] for each in (self._start, *self._ends))
        }

    def _tried(self, scene: Scene) -> set[Place]:
        """The cards that the moves try to lay."""
        plays = (play for move in self._moves for play in move.get("plays", [move]))
        named = {(play.get("player"), card) for play in plays for card in play.get("cards") or [play.get("card")]}
        piles = ((area.seat, pile) for area in scene.areas for pile in area.piles)
        return {(pile.key, at) for seat, pile in piles for at, card in enumerate(pile.cards) if (seat, card) in named}


def _contents(scene: Scene, label: str) -> tuple[list[str], list[tuple[str, tuple[str, ...]]]]:
    """An area's note and its cards, whichever of them are shown."""
    areas = [area for area in scene.areas if area.label == label]
    return [area.note for area in areas], [(pile.key, pile.cards) for area in areas for pile in area.piles]
