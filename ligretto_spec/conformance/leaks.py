"""Whether a program's `view` gives hidden cards away: it must not change when only those cards change places."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from math import ceil
from random import Random
from typing import Any, TypeAlias

from ligretto_spec.protocol.data import HIDDEN
from ligretto_spec.protocol.values import read_position
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.support.contents import contents_of, pieces_in
from ligretto_spec.support.places import Place, places_of
from ligretto_spec.support.questions import Question

from . import generate
from .audit import Audit, Flaw
from .clients.replies import VIEW, Reply
from .judge import Judge
from .pool import Pool

_POSITIONS = 30
_MOST_POSITIONS = 3000
_TRIES_FOR_EACH = 4
_SMALL_TABLES = 3
_REPEATS = 32
"""Requests over which a part must follow the hidden cards. A coin toss does so once in 2^31 tries."""
_MOST_PATHS_SHOWN = 2

Path: TypeAlias = tuple[str | int, ...]
Leaves: TypeAlias = Mapping[Path, str]
"""The JSON text of each value in a view that holds no other."""


class _Troubled(Exception):
    """The program gave no view."""

    def __init__(self, question: Question, reply: Reply) -> None:
        self.question, self.reply = question, reply


def questions_for(judge: Judge, seed: int, effort: float) -> Iterator[Question]:
    """Views of a deal, and then of a position from each scenario in turn."""
    rules, rng = judge.rules, Random(seed)
    sizes = generate.table_sizes(rules, judge.limits)[:_SMALL_TABLES]
    streams = [generate.stream(each, rules, sizes, f"{seed}/view") for each in generate.scenarios(judge.game)]
    count = min(ceil(_POSITIONS * effort), _MOST_POSITIONS)
    made = (next(stream) for stream in islice(cycle(streams), count * _TRIES_FOR_EACH))
    for size in sizes:
        yield Question("view", judge.game.deal(rules, size, abs(seed)), player=size % 2)
    for position in islice((each.position for each in made if each and each.position is not None), count):
        yield Question("view", position, player=rng.randrange(len(position.players)))


def audit(pool: Pool, judge: Judge, questions: Iterable[Question]) -> Audit:
    """Ask for each view with its hidden cards in several orders."""
    if "view" not in judge.limits.ops or not judge.conformance.dealing.hidden:
        return Audit()
    search = _Search(pool, judge)
    for question in questions:
        if not judge.plan(question).skipped and not pool.client.has_given_up(question.kind):
            try:
                search.examine(question)
            except _Troubled as troubled:
                search.note_trouble(troubled.question, troubled.reply)
    return Audit(flaws=list(search.flaws.values()), answers=search.answers)


class _Search:
    def __init__(self, pool: Pool, judge: Judge) -> None:
        self.pool, self.judge, self.hidden = pool, judge, judge.conformance.dealing.hidden
        self.flaws: dict[tuple[str, str], Flaw] = {}
        self.answers = 0

    def examine(self, question: Question) -> None:
        """Exchange the cards within each kind of place, which tells the rule at fault, and then among them all."""
        reply, rng = self._ask(question), Random(0)
        cards = pieces_in(places_of(self.judge.game), contents_of(places_of(self.judge.game), question.position))
        first = _leaves(reply)
        for names in dict.fromkeys([*((name,) for name in self.hidden), tuple(self.hidden)]):
            if (twin := _exchanged(self.judge, question, names, rng)) is None:
                continue
            second = _leaves(self._ask(twin))
            known = {context for flaw in self.flaws.values() for context in flaw.contexts}
            changed = [path for path in {**first, **second} if first.get(path) != second.get(path)]
            new = [path for path in changed if _context(path, cards) not in known]
            for path in self._steady(new, (question, first), (twin, second)):
                name = next((name for name in names if name in _written(path).lower()), names[0])
                values = " and then ".join(_short(each.get(path)) for each in (first, second))
                difference = _written(path), "the same when hidden cards change places", values
                self._note(self.hidden[name], question, reply, _context(path, cards), difference)

    def _ask(self, question: Question) -> Reply:
        reply = self.pool.client.ask(self.judge.rules, question, self.pool.request(self.judge, question))
        if reply.trouble:
            raise _Troubled(question, reply)
        self.answers += 1
        return reply

    def _steady(self, paths: Sequence[Path], *twins: tuple[Question, Leaves]) -> Sequence[Path]:
        """The paths that keep their value whenever a request is repeated, unlike a clock or a random ID."""
        for turn in range(2, _REPEATS):
            if not paths:
                break
            # The Thue-Morse sequence has no period, so no counter keeps step with it.
            question, before = twins[turn.bit_count() % 2]
            now = _leaves(self._ask(question))
            paths = [path for path in paths if now.get(path) == before.get(path)]
        return paths

    def _note(self, rule: str, question: Question, reply: Reply, context: str, part: tuple[str, str, str]) -> None:
        request = self.pool.request(self.judge, question)
        flaw = self.flaws.get((rule, "leaks")) or Flaw(
            rule=rule, symptom="leaks", request=request, reply=reply, differences=()
        )
        is_shown = flaw.request == request and context not in flaw.contexts
        parts = (*flaw.differences, part)[:_MOST_PATHS_SHOWN] if is_shown else flaw.differences
        self.flaws[rule, "leaks"] = replace(flaw, contexts=flaw.contexts | {context}, differences=parts)

    def note_trouble(self, question: Question, reply: Reply) -> None:
        """An answer that is not a view is a finding, unless the program cannot hold the position."""
        if reply.trouble == "unsupported" or self.pool.changes_on_loading(self.judge, question.position):
            return
        self.answers += 1
        rule, symptom = next(iter(self.hidden.values())), f"no-view-{reply.trouble}"
        request, differences = self.pool.request(self.judge, question), (("answer", "a view", reply.what),)
        flaw = Flaw(rule=rule, symptom=symptom, request=request, reply=reply, differences=differences)
        self.flaws.setdefault((rule, symptom), flaw)


def _exchanged(judge: Judge, question: Question, names: Collection[str], rng: Random) -> Question | None:
    """The question with the hidden cards of these places in another order, if there is one that may be asked."""
    game, own_decks = judge.game, judge.conformance.dealing.own_decks
    data: Any = game.wire.write_position(question.position)
    seen: Any = game.view(judge.rules, question.position, question.player).to_json()
    decks: dict[int | None, list[tuple[list[str], int]]] = {}
    for place, _, _ in places_of(game).piles_in(question.position):
        if place.name in names and not (own_decks and place.seat == question.player):
            slots = [(_at(data, place), index) for index, card in enumerate(_at(seen, place)) if card == HIDDEN]
            decks.setdefault(place.seat if own_decks else None, []).extend(slots)
    for slots in decks.values():
        # Each card moves on by one in a random ring, so none stays where it was.
        rng.shuffle(slots)
        cards = [pile[index] for pile, index in slots]
        for (pile, index), card in zip(slots, cards[1:] + cards[:1], strict=True):
            pile[index] = card
    with suppress(InvalidInput):
        twin = replace(question, position=read_position(game, judge.rules, data))
        if twin != question and not judge.plan(twin).skipped:
            return twin
    return None


def _at(data: Any, place: Place) -> list[str]:
    pile: list[str] = (data if place.seat is None else data["players"][place.seat]).get(place.name, [])
    return pile


def _leaves(reply: Reply) -> Leaves:
    return dict(_walk(reply.contents[VIEW], ()))


def _walk(value: object, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(item, (*path, key))
    else:
        yield path, json.dumps(value)


def _written(path: Path) -> str:
    """A JSON path, such as `view.players[1].hand[0]`."""
    steps = (f".{key[:40]}" if isinstance(key, str) and key.isidentifier() else f"[{quoted(key)}]" for key in path)
    return "view" + "".join(steps)


def _context(path: Path, cards: Collection[str]) -> str:
    """A path without the indexes, numbers and cards in it, which differ from one position to the next."""
    words = (key for key in path if isinstance(key, str) and key not in cards)
    return ".".join(word[:40] for word in words if word.replace("_", "").replace("-", "").isalpha()) or "view"


def _short(text: str | None) -> str:
    if text is None:
        return "nothing"
    return text if len(text) <= 60 else f"{text[:57]}..."
