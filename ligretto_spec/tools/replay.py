"""Referee a record, and report one ruling for each move, the scores and the winners."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data, Json
from ligretto_spec.protocol.game import AnyGame, AnyPosition
from ligretto_spec.protocol.records import Record, RecordSource, read_record
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.writing import write_rules, write_ruling
from ligretto_spec.render.terminal import coloured, indented, labelled, scene_lines
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.drawing import answer_words, ruling_words, winner_words
from ligretto_spec.support.own_kinds import Guard
from ligretto_spec.support.view import view_of

from .replay_notes import BEATEN, follow_on_faults, is_fault
from .score_sheet import ScoreSheet


@dataclass(frozen=True, kw_only=True)
class PlayedRound:
    """What the report needs of one round."""

    first: AnyPosition
    last: AnyPosition
    moves: Sequence[object]
    rulings: tuple[Ruling[None], ...]
    scores: tuple[int, ...]
    outcome: Data | None
    causes: Mapping[int, int]
    """For each illegal move that probably follows from an earlier one, the index of that move."""


@dataclass(frozen=True, kw_only=True)
class Replay:
    """What the rules say of a record. `str` gives the report. `if result:` is always true, so test `legal`."""

    legal: bool
    """Whether every move was legal. Losing a race does not count as illegal."""
    rulings: tuple[tuple[Ruling[None], ...], ...] = field(repr=False)
    """For each round, one ruling a move. They keep no position."""
    scores: tuple[tuple[int, ...], ...]
    """For each round, one score a seat, as the cards lie at its end; none in a game without scores."""
    winners: tuple[int, ...]
    """The seats that won the match when it was first won; in a game without a match, the last round."""
    unfinished: tuple[int, ...]
    """The rounds, counted from 0, that stop before they are over. They do not count towards the match."""
    after_win: tuple[int, ...]
    """The rounds, counted from 0, that were played after the match was won."""
    not_dealt: tuple[int, ...] = field(default=(), repr=False)
    """The rounds, counted from 0, whose first position is not a deal. This is a note, not a fault."""
    follow_on: tuple[tuple[int, ...], ...] = field(default=(), repr=False)
    """For each round, the illegal moves, counted from 0, that probably only follow from an earlier one."""
    rules: RuleSet = field(repr=False)
    """The rules under which it was refereed."""
    _rounds: tuple[PlayedRound, ...] = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Json]:
        """The result as `replay --json` writes it."""
        return {
            "legal": self.legal,
            "rules": write_rules(self.rules),
            "rulings": [[write_ruling(ruling) for ruling in rulings] for rulings in self.rulings],
            "scores": [list(scores) for scores in self.scores],
            "winners": list(self.winners),
            "unfinished": list(self.unfinished),
            "after_win": list(self.after_win),
            "not_dealt": list(self.not_dealt),
            "follow_on": [list(moves) for moves in self.follow_on],
        }

    def __str__(self) -> str:
        return "\n".join(line.plain for line in replay_lines(self))


def replay(
    record: RecordSource, rules: RulesSource | RuleSet | None = None, *, kinds: Iterable[type[Policy]] = ()
) -> Replay:
    """Referee a record, given as a path or a mapping. Bad input raises `InvalidInput`.

    `rules` take the place of the record's own, and `kinds` are classes of your own that the rules may name.
    """
    read = read_record(record)
    return refereed(read, read.rules(registry.reader(kinds)) if rules is None else registry.any_rules(rules, kinds))


def _game_of(record: Record) -> AnyGame | None:
    """The game of the rules that a record names, if it names any that can be read."""
    with suppress(InvalidInput):
        return registry.game_of(record.rules(registry.reader())) if "rules" in record.data else None
    return None


def refereed(record: Record, rules: RuleSet) -> Replay:
    """Referee a record under these rules, whatever it names."""
    game, rounds = registry.game_of(rules), []
    if (own := _game_of(record)) and own is not game:
        with error_context(record.place):
            raise InvalidInput(f"the record is of {own.title}, but the rules are of {game.title}. Name others or none.")
    guard = Guard(game, rules)
    for index, (position, moves) in enumerate(record.rounds(game, rules)):
        with record.at(index):
            rounds.append(_played(guard, position, moves))
    winners, needed = _match(game, rules, rounds)
    guard.check_winners(winners, len(rounds[0].first.players) if rounds else 0)
    return Replay(
        legal=not any(is_fault(ruling) for each in rounds for ruling in each.rulings),
        rulings=tuple(each.rulings for each in rounds),
        scores=tuple(each.scores for each in rounds),
        winners=tuple(winners),
        unfinished=tuple(index for index, each in enumerate(rounds) if not each.last.over),
        after_win=tuple(range(needed, len(rounds))),
        not_dealt=tuple(_not_dealt(game, rules, rounds)),
        follow_on=tuple(tuple(each.causes) for each in rounds),
        rules=rules,
        _rounds=tuple(rounds),
    )


def _played(guard: Guard[Any, Any, Any], first: AnyPosition, moves: Sequence[object]) -> PlayedRound:
    game, rules, position, rulings = guard.game, guard.rules, first, []
    for index, move in enumerate(moves):
        with error_context(f"moves[{index}]"):
            ruling = guard.judge(position, move)
        position = ruling.position
        rulings.append(_without_position(ruling))
    scores = tuple(game.scores(rules, position)) if game.scores else ()
    guard.check_scores(scores)
    outcome = game.outcome(rules, position) if game.outcome else None
    return PlayedRound(
        first=first,
        last=position,
        moves=moves,
        rulings=tuple(rulings),
        scores=scores,
        outcome=outcome,
        causes=follow_on_faults(moves, rulings),
    )


def _without_position(ruling: Ruling[object]) -> Ruling[None]:
    if ruling.legal and ruling.plays is None:
        return _allowed(ruling.steps)
    plays = None if ruling.plays is None else tuple(map(_without_position, ruling.plays))
    bare: Ruling[None] = Ruling(legal=ruling.legal, position=None, steps=ruling.steps, plays=plays)
    return bare if ruling.legal else replace(bare, code=ruling.code, rule=ruling.rule, message=ruling.message)


@lru_cache(maxsize=1024)
def _allowed(steps: tuple[str, ...]) -> Ruling[None]:
    """Most rulings of a long record are alike, and can be one object."""
    return Ruling(legal=True, position=None, steps=steps)


def _not_dealt(game: AnyGame, rules: RuleSet, rounds: Sequence[PlayedRound]) -> Iterator[int]:
    """A record may also hold rounds that stand alone, so the first deal of a match will do anywhere."""
    earlier: list[Sequence[int]] = []
    for index, each in enumerate(rounds):
        if not (game.is_deal(rules, each.first, ()) or game.is_deal(rules, each.first, earlier)):
            yield index
        if each.last.over:
            earlier.append(each.scores)


def _match(game: AnyGame, rules: RuleSet, rounds: Sequence[PlayedRound]) -> tuple[Sequence[int], int]:
    """The winners, and how many rounds it took to find them."""
    if rounds and rounds[-1].outcome is not None:
        return rounds[-1].outcome["winners"], len(rounds)
    sheet = ScoreSheet(rules)
    for number, each in enumerate(rounds, start=1):
        if game.winners and each.last.over and (winners := sheet.add(each.scores)):
            return winners, number
    return (), len(rounds)


def replay_lines(result: Replay, every_move: bool = False) -> Iterator[Text]:
    """The report. Of the legal moves it shows only races and each round's last, unless asked for all."""
    rules, after_win, not_dealt = result.rules, set(result.after_win), set(result.not_dealt)
    for index, each in enumerate(result._rounds):
        size = f"{counted(len(each.first.players), 'player')}, {counted(len(each.moves), 'move')}"
        yield coloured(f"Round {index + 1}: {size}", "bold")
        yield from (indented([line])[0] if line else line for line in _round_lines(rules, each, every_move))
        if index in not_dealt:
            yield from indented([labelled("note", "the round does not start from a deal")])
        yield from indented(_cause_lines(each))
        if index in after_win:
            yield from indented([labelled("EXTRA", f"round {index + 1} was played after the match was won")])
        yield coloured("")
    faults = sum(is_fault(ruling) for rulings in result.rulings for ruling in rulings)
    moves = f"{counted(faults, 'illegal move')} of {sum(map(len, result.rulings))}" if faults else "Every move is legal"
    if following := sum(map(len, result.follow_on)):
        moves += f" ({following} probably caused by an earlier one)"
    extra = f"; {counted(len(after_win), 'round')} played after that" if after_win else ""
    yield coloured(f"{moves}; {winner_words(result.winners)}{extra}.", "bold")


def _cause_lines(played: PlayedRound) -> Iterator[Text]:
    for cause, count in Counter(played.causes.values()).items():
        later = counted(count, "later illegal move")
        yield labelled("note", f"move {cause + 1} probably caused {later}: the game went on from a different position")


def _round_lines(rules: RuleSet, played: PlayedRound, every_move: bool) -> Iterator[Text]:
    view = view_of(registry.game_of(rules))
    if played.moves:
        yield from scene_lines(view.scene(rules, played.first))
        yield coloured("")
        for number, (move, ruling) in enumerate(zip(played.moves, played.rulings, strict=True), start=1):
            if every_move or not ruling.legal or ruling.plays is not None or number == len(played.moves):
                yield from _move_lines(number, view.describe(move), ruling)
        yield coloured("")
    yield from scene_lines(view.scene(rules, played.last))
    if played.scores:
        yield labelled("scores", answer_words(rules, {"scores": played.scores}))
    if not played.last.over:
        yield labelled("note", "the round is unfinished, and does not count towards a match")
    elif played.outcome is not None:
        yield labelled("result", answer_words(rules, played.outcome))


def _move_lines(number: int, words: str, ruling: Ruling[None]) -> Iterator[Text]:
    yield labelled(f"move {number}", words)
    if ruling.plays:
        yield labelled("", ruling_words(write_ruling(ruling)))
    rulings: list[Ruling[None]] = [ruling, *(ruling.plays or ())]
    for refused in (each for each in rulings if not each.legal):
        why = f"{refused.rule} ({refused.code}): {refused.message}"
        beaten = refused is not ruling and refused.code in BEATEN
        yield labelled("", coloured(why) if beaten else Text.assemble(("ILLEGAL ", "bold red"), coloured(why)))
