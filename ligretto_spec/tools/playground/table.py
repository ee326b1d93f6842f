"""What a link holds (rules, a position and the moves tried from it), and its last ruling in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import departures, write_settings
from ligretto_spec.protocol.values import read_move, read_position
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.view import view_of

MOST_MOVES = 1000


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """A rule set, and the preset that it is based on."""

    preset: RuleSet
    rules: RuleSet

    @classmethod
    def read(cls, source: object, game: str = registry.GAMES[0]) -> Self:
        """The rules that a name or an object stands for. No file but a preset is opened."""
        reader = registry.reader(game=game)
        rules = reader.read(source, None)
        base = source.get("extends", registry.game_of(rules).preset) if isinstance(source, Mapping) else source
        preset = reader.read(base, None)
        return cls(preset=preset, rules=preset if rules == preset else rules.replace())

    def write(self) -> Data:
        """The shortest object that reads back."""
        return {"extends": self.preset.name, **departures(self.preset, self.rules)}

    @property
    def title(self) -> str:
        """Such as "nerts with misplay=fine"."""
        return " with ".join(filter(None, [self.preset.name, ", ".join(write_settings(self.preset, self.rules))]))


@dataclass(frozen=True, kw_only=True)
class PlayedMove:
    """A move, and what the rules said of it."""

    move: Any
    ruling: Ruling[Any]


@dataclass(frozen=True, kw_only=True)
class SharedTable:
    """A round so far."""

    house: HouseRules
    start: Any
    steps: tuple[PlayedMove, ...] = ()
    other: HouseRules | None = None
    """The rules to compare with."""
    example: Example | None = None

    @property
    def rules(self) -> RuleSet:
        return self.house.rules

    @property
    def game(self) -> AnyGame:
        return registry.game_of(self.rules)

    @property
    def position(self) -> Any:
        return self.steps[-1].ruling.position if self.steps else self.start

    def after(self, moves: Iterable[Any]) -> Self:
        """The table after some more moves, whether they are legal or not."""
        steps, position = list(self.steps), self.position
        for move in moves:
            if len(steps) == MOST_MOVES:
                raise InvalidInput(f"a table keeps at most {MOST_MOVES:,} moves. Undo some, or deal again.")
            steps.append(PlayedMove(move=move, ruling=self.game.judge(self.rules, position, move)))
            position = steps[-1].ruling.position
        return replace(self, steps=tuple(steps))

    def undone(self) -> Self:
        """The table before its last move."""
        return replace(self, steps=self.steps[:-1])

    def last_move(self) -> Self:
        """A table that starts just before the last move."""
        return replace(self, start=self.undone().position, steps=self.steps[-1:])

    def shuffled(self, move: Any) -> Any:
        """The move with its shuffle or roll. The same move at the same point gets the same one."""
        rng = Random(repr((len(self.steps), self.game.wire.write_position(self.position))))
        return self.game.shuffled(self.rules, self.position, move, rng)

    def under(self, house: HouseRules) -> Self:
        """The same start and moves, judged by other rules of the game; `InvalidInput` if those have no such start."""
        start = read_position(self.game, house.rules, self.game.wire.write_position(self.start))
        table = replace(self, house=house, start=start, steps=())
        for step in self.steps:
            with error_context("a move"):
                move = read_move(self.game, house.rules, self.game.wire.write_move(step.move))
            tried = table.after([move])
            if step.ruling.legal and not tried.steps[-1].ruling.legal:
                # These rules may ask for a shuffle that the first did not need.
                reshuffled = table.after([table.shuffled(move)])
                tried = reshuffled if reshuffled.steps[-1].ruling.legal else tried
            table = tried
        return table


def dealt(house: HouseRules, players: int, seed: int) -> SharedTable:
    """A fresh deal for the nearest number of players that the rules allow."""
    game = registry.game_of(house.rules)
    seats = game.seats(house.rules)
    return SharedTable(house=house, start=game.deal(house.rules, min(max(players, seats[0]), seats[-1]), seed))


def sentence(words: str) -> str:
    """The words with a capital and a full stop."""
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def verdict(ruling: Ruling[Any]) -> str:
    """Such as "Legal.", or "Refused." and why."""
    if ruling.plays:
        cards = enumerate(ruling.plays, start=1)
        return " ".join(f"Card {number}: {'lands.' if play.legal else verdict(play)}" for number, play in cards)
    return "Legal." if ruling.legal else f"Refused. {sentence(ruling.message or '')}"


def step_words(table: SharedTable) -> str:
    """The last move and its ruling."""
    step = table.steps[-1]
    end = " The round is over." if table.position.over and step.ruling.legal else ""
    made = "A race." if step.ruling.plays else sentence(view_of(table.game).describe(step.move))
    return f"{made} {verdict(step.ruling)}{end}"
