"""A record: the deals and moves of a match, of any game."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, printable, quoted
from ligretto_spec.spec.core.rule_set import RuleSet

from .data import Data
from .game import Game, M, P, R
from .rule_sets import RulesReader
from .shapes import FAIL_FAST, Whole, validate
from .text import read_file
from .values import read_moves, read_position, with_nulls
from .writing import save_rules

FORMAT = 1

RecordSource: TypeAlias = str | os.PathLike[str] | Mapping[str, object]
"""The path of a JSON or TOML file, or the same object inline."""


class _Record(TypedDict):
    format: Whole
    rules: NotRequired[object]
    meta: NotRequired[dict[str, object]]
    rounds: Annotated[list[object], FAIL_FAST]


class _Round(TypedDict):
    position: object
    moves: list[object]


@dataclass(frozen=True, kw_only=True)
class Record:
    """A record whose outline is checked. Its rounds are read one at a time, once the rules are known."""

    data: Data
    place: str
    """What errors call it."""
    folder: Path
    """Where a path in its `rules` starts."""
    is_toml: bool

    def rules(self, reader: RulesReader) -> RuleSet:
        """The rules that it names, else the defaults."""
        with error_context(self.place), error_context("rules"):
            return reader.read(self.data.get("rules", {}), self.folder)

    def rounds(self, game: Game[R, P, M], rules: R) -> Iterator[tuple[P, list[M]]]:
        """Each round's first position, and its moves."""
        table = None
        for index, data in enumerate(self.data["rounds"]):
            with self.at(index):
                position, moves = self._round(game, rules, data)
                table = table or len(position.players)
                if len(position.players) != table:
                    raise InvalidInput(
                        f"this round has {counted(len(position.players), 'player')}, but rounds[0] has {table}. "
                        "One table plays a whole match: start another record."
                    )
            yield position, moves

    def at(self, index: int) -> error_context:
        """Name one round in the errors of a block."""
        return error_context(f"{self.place}: rounds[{index}]" if self.place else f"rounds[{index}]")

    def _round(self, game: Game[R, P, M], rules: R, data: object) -> tuple[P, list[M]]:
        if isinstance(data, Mapping) and (shortcut := next((key for key in ("sketch", "seed") if key in data), None)):
            raise InvalidInput(f'a record stores the whole deal, never a {shortcut}. Give it as "position".')
        played = validate(_Round, data, closed=True)
        with error_context("position"):
            position = read_position(game, rules, played["position"], closed=True)
        moves = (with_nulls(game, played) if self.is_toml else played)["moves"]
        return position, read_moves(game, rules, moves, closed=True)


def read_record(source: RecordSource) -> Record:
    """A record from a file or a mapping."""
    if not isinstance(source, str | os.PathLike):
        return record_of(source)
    path = Path(source)
    data, is_toml = read_file(path)
    return record_of(data, is_toml, printable(str(path)), path.parent)


def record_of(data: object, is_toml: bool = False, place: str = "", folder: Path = Path()) -> Record:
    """A record from its data. The format comes first, as a later one may have other keys."""
    with error_context(place):
        refuse_match(data)
        if not (isinstance(data, Mapping) and {"format", "rounds"} & set(data)):
            raise InvalidInput(f'expected a record, an object with "format" and "rounds", not {quoted(data)}.')
        if type(version := data.get("format")) is int and version != FORMAT:
            raise InvalidInput(f"format: this release reads format {FORMAT}, not {quoted(version)}.")
        own = {key: value for key, value in data.items() if key != "$schema"}
        return Record(data=validate(_Record, own, closed=True), place=place, folder=folder, is_toml=is_toml)


def refuse_match(value: object) -> None:
    """Say what to do with a `Match` that was given in place of its record."""
    if hasattr(value, "to_record"):
        raise InvalidInput("this is a Match, not its record. Call its to_record() first.")


def write_record(
    game: Game[R, P, M], rules: R, rounds: Iterable[tuple[P, Sequence[M]]], meta: Data | None = None
) -> Data:
    """A record that stands alone, with its rules in full."""
    written = [
        {"position": game.wire.write_position(position), "moves": [game.wire.write_move(move) for move in moves]}
        for position, moves in rounds
    ]
    return {"format": FORMAT, "rules": save_rules(rules), **({"meta": meta} if meta else {}), "rounds": written}
