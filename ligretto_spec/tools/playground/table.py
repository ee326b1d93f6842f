"""What a link holds: rules, a position, and the moves that were tried from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.settings import departures, read_settings, write_settings
from ligretto_spec.protocol.values import read_moves, read_position
from ligretto_spec.spec.core.book import Example
from ligretto_spec.spec.core.errors import InvalidInput, counted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.editor import editor_of

from .words import preset_title

MOST_MOVES = 1000
RACE = "race"
"""The move whose `plays` are moves of the kind `play`, each with its time."""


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

    def changed(self, *settings: str) -> Self:
        """These rules with settings such as `misplay=fine`."""
        return replace(self, rules=registry.reader().changed(self.rules, read_settings(settings)))

    @property
    def settings(self) -> list[str]:
        """The house rules."""
        return write_settings(self.preset, self.rules)

    @property
    def sentences(self) -> list[str]:
        """The house rules in words, one for each option that differs from the preset's."""
        book, changed = registry.game_of(self.rules).book, departures(self.preset, self.rules)
        return [book.words(option, getattr(self.rules, option), keys) for option, keys in changed.items()]

    @property
    def title(self) -> str:
        """Such as "Nerts with 2 house rules"."""
        name, count = preset_title(self.preset.name), len(self.sentences)
        return f"{name} with {counted(count, 'house rule')}" if count else name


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
    race: Any = None
    """The race that is being staged."""
    seed: int | None = None
    """The seed that dealt the start, if one did."""
    rounds: tuple[tuple[int, ...], ...] = ()
    """The scores of the match's earlier rounds."""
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

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat would score if the round ended now; nothing in a game without scores."""
        return tuple(self.game.scores(self.rules, self.position)) if self.game.scores else ()

    @property
    def has_cards(self) -> bool:
        """False while an example is open that asks about no position. The start is then only a deal to go on from."""
        if self.example is None:
            return True
        request = self.example.request
        return "error" not in self.example.expect and (
            request["op"] == "deal" or bool({"sketch", "position"} & {*request})
        )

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
        return replace(self, start=self.undone().position, steps=self.steps[-1:], race=None, other=None)

    def shuffled(self, move: Any) -> Any:
        """The move with its shuffle or roll. The same move at the same point gets the same one."""
        rng = Random(repr((len(self.steps), self.game.wire.write_position(self.position))))
        return self.game.shuffled(self.rules, self.position, move, rng)

    def under(self, house: HouseRules) -> Self:
        """The same cards and moves, judged by other rules of the game; `InvalidInput` if those cannot have them."""
        game, wire = self.game, self.game.wire
        moves = [*(step.move for step in self.steps), *filter(None, [self.race])]
        try:
            start = read_position(game, house.rules, wire.write_position(self.start))
        except InvalidInput:
            start, carried = editor_of(game).carried(house.rules, self.start, moves)
            game.check_position(house.rules, start)
            moves = [*carried]
        moves = read_moves(game, house.rules, map(wire.write_move, moves))
        table = replace(self, house=house, start=start, steps=(), race=self.race and moves.pop())
        for step, move in zip(self.steps, moves, strict=True):
            tried = table.after([move])
            if not tried.steps[-1].ruling.legal and step.ruling.code != tried.steps[-1].ruling.code:
                # These rules may ask for a shuffle that the first did not need.
                reshuffled = table.after([table.shuffled(move)])
                tried = reshuffled if reshuffled.steps[-1].ruling.legal else tried
            table = tried
        return table


def dealt(house: HouseRules, players: int, seed: int, rounds: tuple[tuple[int, ...], ...] = ()) -> SharedTable:
    """A fresh deal for the nearest number of players that the rules allow. Another number starts a new match."""
    game = registry.game_of(house.rules)
    size = min(game.seats(house.rules), key=lambda size: abs(size - players))
    rounds = rounds if size == players else ()
    return SharedTable(house=house, start=game.deal_after(house.rules, size, seed, rounds), seed=seed, rounds=rounds)
