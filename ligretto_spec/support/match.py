"""A whole match as one immutable value, for any game."""

import datetime
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Json
from ligretto_spec.protocol.game import AnyGame, M, P, R
from ligretto_spec.protocol.records import RecordSource, read_record, write_record
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.text import parse_json
from ligretto_spec.protocol.values import read_move
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling

U = TypeVar("U", bound=Ruling[object])


@dataclass(frozen=True, slots=True)
class _Round(Generic[P, M]):
    """A first position and the moves since."""

    first: P
    blocks: tuple[tuple[M, ...], ...] = ()
    """The moves. Blocks of equal length are joined, so that adding a move seldom copies the others."""

    def with_move(self, move: M) -> "_Round[P, M]":
        blocks, last = list(self.blocks), cast(tuple[M, ...], (move,))
        while blocks and len(blocks[-1]) == len(last):
            last = blocks.pop() + last
        return _Round(self.first, (*blocks, last))


@dataclass(frozen=True, kw_only=True, repr=False)
class BaseMatch(Generic[R, P, M, U]):
    """The base of each game's `Match`."""

    _game: ClassVar[AnyGame]

    rules: R
    """The rules of the match."""
    position: P
    """The table now."""
    ruling: U | None = field(default=None, compare=False)
    """The ruling on the last move, or `None` before a round's first move."""
    rounds: tuple[tuple[int, ...], ...] = ()
    """The scores of each finished round, one for each seat."""
    totals: tuple[int, ...]
    """Each seat's scores in the finished rounds, added up."""
    winners: tuple[int, ...] = ()
    """The seats that have won, as of the round that decided the match. Empty while it goes on."""
    names: tuple[str, ...] = ()
    """The players' names by seat, if they were given."""
    _meta: str
    """As JSON text, which cannot be changed."""
    _earlier: tuple[_Round[P, M], ...] = ()
    _round: _Round[P, M]

    @classmethod
    def start(
        cls,
        rules: RulesSource | RuleSet,
        players: int,
        seed: int = 0,
        *,
        names: Sequence[str] | None = None,
        meta: Mapping[str, object] | None = None,
    ) -> Self:
        """Deal the first round. `names` has one name for each seat, and `meta` is any JSON data for the record."""
        own = registry.rules_for(cls._game, rules)
        position, data = cls._game.deal(own, players, seed), _plain({} if meta is None else meta)
        if names is not None:
            if not _are_names(names, players):
                raise InvalidInput(
                    f"names: expected {counted(players, 'string')}, one for each seat, not {quoted(names)}."
                )
            if "names" in data:
                raise InvalidInput('meta: the key "names" is where the record keeps `names`. Give only one of the two.')
            data["names"] = list(names)
        return cls._opened(own, position, data)

    @classmethod
    def from_record(cls, record: RecordSource, *, kinds: Iterable[type[Policy]] = ()) -> Self:
        """Resume a match from a record, given as a path or a mapping. `kinds` are classes that its rules may name.

        As in `replay`, a round that was left unfinished does not count, and later rounds do not change the winners.
        """
        read, match = read_record(record), None
        rules = read.rules(registry.reader(kinds, cls._game.name))
        with error_context(read.place):
            if (game := registry.game_of(rules)) is not cls._game:
                raise InvalidInput(f"this is a record of {game.title}. Use {game.module}.Match.")
            meta = _plain(read.data.get("meta", {}))
        for index, (first, moves) in enumerate(read.rounds(game, rules)):
            match = cls._opened(rules, first, meta) if match is None else match._dealt(first)
            for number, move in enumerate(moves):
                with read.at(index), error_context(f"moves[{number}]"):
                    match = match._judged(game.judge(rules, match.position, move), move)
        if match is None:
            with error_context(read.place):
                raise InvalidInput("rounds: there is no round to resume. Begin with Match.start.")
        return match

    @property
    def meta(self) -> dict[str, Json]:
        """A copy of the record's `meta`, without the `names`."""
        return cast(dict[str, Json], json.loads(self._meta))

    def after(self, move: M) -> Self:
        """The match after one more move. A refused move is recorded too, and `ruling` says why it was refused.

        A malformed move raises `InvalidInput`. For a move that shuffles or rolls, first fill it in with `shuffled`.
        """
        game = self._game
        ruling = game.judge(self.rules, self.position, move)
        # The move is kept as a record would give it back. One that a record cannot hold is refused now, not on loading.
        return self._judged(ruling, read_move(game, self.rules, game.wire.write_move(move), closed=True))

    def next_round(self, seed: int) -> Self:
        """Deal the next round. It raises `InvalidInput` while this round is running, and once the match is won."""
        if self.winners:
            raise InvalidInput("the match has been won, so it has no next round. Begin another with Match.start.")
        if not self.position.over:
            raise InvalidInput("the round is still running. Call next_round once position.over is true.")
        return self._dealt(self._game.deal_after(self.rules, len(self.position.players), seed, self.rounds))

    def to_record(self) -> dict[str, Json]:
        """The match so far as a record, which `from_record` and `replay` read."""
        rounds = ((each.first, [*chain(*each.blocks)]) for each in (*self._earlier, self._round))
        names = {"names": list(self.names)} if self.names else {}
        return write_record(self._game, self.rules, rounds, names | self.meta)

    def __repr__(self) -> str:
        number, moves = len(self._earlier) + 1, counted(sum(map(len, self._round.blocks)), "move")
        return f"<Match in round {number} after {moves}, totals={self.totals}, winners={self.winners}>"

    @classmethod
    def _opened(cls, rules: Any, first: Any, meta: dict[str, Any]) -> Self:
        players = len(first.players)
        return cls(
            rules=rules,
            position=first,
            totals=(0,) * players if cls._game.scores else (),
            names=tuple(meta.pop("names")) if _are_names(meta.get("names"), players) else (),
            _meta=json.dumps(meta, sort_keys=True),
            _round=_Round(first),
        )._scored()

    def _dealt(self, first: P) -> Self:
        earlier = (*self._earlier, self._round)
        winners = () if self._game.outcome else self.winners  # Without scores, each round stands alone.
        return replace(
            self, position=first, ruling=None, winners=winners, _earlier=earlier, _round=_Round(first)
        )._scored()

    def _judged(self, ruling: Ruling[Any], move: M) -> Self:
        match = replace(self, position=ruling.position, ruling=cast(U, ruling), _round=self._round.with_move(move))
        return match if self.position.over else match._scored()

    def _scored(self) -> Self:
        """The match with this round on the score sheet, if it is over."""
        game, rules = self._game, self.rules
        if not self.position.over:
            return self
        if game.outcome:
            return replace(self, winners=tuple(game.outcome(rules, self.position)["winners"]))
        assert game.scores
        scores = tuple(game.scores(rules, self.position))
        rounds = (*self.rounds, scores)
        totals = tuple(map(sum, zip(self.totals, scores, strict=True)))
        winners = self.winners or tuple(cast(Any, rules).win.winners(rounds))
        return replace(self, rounds=rounds, totals=totals, winners=winners)


def _are_names(names: object, players: int) -> bool:
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    return is_list and [isinstance(name, str) for name in cast(Sequence[object], names)] == [True] * players


def _plain(meta: object) -> dict[str, Any]:
    """A copy that a JSON file can hold. Dates and times, which TOML has, become ISO 8601 strings."""
    with error_context("meta"):
        if not isinstance(meta, Mapping):
            raise InvalidInput(f"expected a mapping, not {quoted(meta)}.")
        try:
            text = json.dumps({"meta": meta}, default=_as_json, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise InvalidInput(f"{error}. Use strings, finite numbers, lists and dicts.") from None
        return cast(dict[str, dict[str, Any]], parse_json(text))["meta"]


def _as_json(value: object) -> object:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be saved as JSON")
