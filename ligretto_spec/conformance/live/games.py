"""One live game: what was sent, what came back, and the questions that this answers under some rules."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple

from ligretto_spec.conformance.clients.client import Client
from ligretto_spec.conformance.clients.replies import Reply, read_reply
from ligretto_spec.conformance.judge import OVER, Judge, Observation
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Premise
from ligretto_spec.support.live import live_play_of
from ligretto_spec.support.places import Place, places_of, value_at, with_value
from ligretto_spec.support.questions import AnyStep, Question


class Exchange(NamedTuple):
    """A request of a live game with its reply."""

    request: Data
    reply: Reply
    move: Any = None
    scores: Reply | None = None
    """What the program says that the round scored, if it says so."""


@dataclass(eq=False)
class Transcript:
    """A `start` and the moves after it. It does not depend on any rules."""

    deal: Question
    exchanges: list[Exchange] = field(default_factory=list)


@dataclass(frozen=True, slots=True, kw_only=True)
class LiveQuestion(Question):
    """A question that a live game answered. It cannot be asked alone, since the program may have hidden state."""

    is_live: ClassVar[bool] = True
    transcript: Transcript
    number: int
    """How many moves had been sent, with this one."""
    history: tuple[Premise, ...] = ()
    """The special cases that it is because of earlier moves."""

    @property
    def requests(self) -> list[Data]:
        """All that was sent up to its answer."""
        return [each.request for each in self.transcript.exchanges[: self.number + 1]]

    def is_faithful(self, judge: Judge) -> bool:
        """Whether its position is the one that the program showed, but for what the program leaves out."""
        shown = self.transcript.exchanges[self.number - len(self.moves)].reply
        return self.position is None or not judge.compare(self.position, as_position(shown))[1]


def exchanged(client: Client, rules: RuleSet, question: Question, request: Data, last: Reply | None) -> Exchange:
    """Send a `start` or a `move`. Many engines refuse a move by throwing, so an error counts as a refusal."""
    scores: list[Reply] = []

    def read(game: AnyGame, rules: RuleSet, question: Question, answer: Data) -> Reply:
        if answer.get("scores") is not None:
            scores.append(read_reply(game, rules, Question("score"), answer))
        if not isinstance(ruling := answer.get("ruling"), dict | None):
            return Reply(trouble="malformed", what=f"ruling: expected an object, or none at all, not {quoted(ruling)}.")
        return read_reply(game, rules, question, {**answer, "rulings": None if ruling is None else [ruling]})

    reply = client.ask(rules, question, request, read)
    if last and (reply.trouble == "error" or (reply.trouble == "crash" and not client.is_process)):
        reply = replace(last, trouble=None, rulings=[{"legal": False}], what=reply.what, log=reply.log)
    elif last and reply.trouble == "unsupported":
        reply = replace(last, trouble=reply.trouble, what=reply.what)
    return Exchange(request, reply, next(iter(question.moves), None), next(iter(scores), None))


def was_error(reply: Reply) -> bool:
    """Whether a reply is an error that was taken as a refusal."""
    return bool(reply.what) and not reply.trouble


def as_position(reply: Reply) -> Reply:
    """After a move that is not supported, the game stands where it stood."""
    return replace(reply, trouble=None) if reply.trouble == "unsupported" and reply.contents else reply


class Follower:
    """Reads a transcript under one judge, always going on from the program's own position."""

    def __init__(self, judge: Judge, transcript: Transcript) -> None:
        self.judge, self.transcript, self._live = judge, transcript, live_play_of(judge.game)
        self.position: Any = None
        """`None` once the program has no position that can be gone on from."""
        self.as_written: Any = None
        self._steps: list[AnyStep] = []
        self.was_right = True
        """Whether the last answer has the position that the rules lead to."""

    def observations(self) -> Iterator[Observation]:
        """All that the transcript answers."""
        yield self.dealt()
        for number in range(1, len(self.transcript.exchanges)):
            if self.position is None:
                return
            yield from self.moved(number)

    def dealt(self) -> Observation:
        """Read the answer to `start`."""
        judge, deal, reply = self.judge, self.transcript.deal, self.transcript.exchanges[0].reply
        seats = judge.game.seats(judge.rules)
        self._go_on(reply, judge.game.deal(judge.rules, deal.players if deal.players in seats else seats[0], 0))
        return Observation(self._question(0, "deal", players=deal.players, seed=deal.seed, rounds=deal.rounds), reply)

    def moved(self, number: int) -> list[Observation]:
        """Read the answer to a move, and the scores if it ends the round."""
        judge, before, (_, reply, move, scores) = self.judge, self.position, self.transcript.exchanges[number]
        self.position, seen = None, []
        # Under another deck or layout than the one that it was chosen for, a move can be malformed.
        with suppress(InvalidInput):
            self._steps.append(step := judge.step(before, move))
            history = tuple(self._live.history(self._steps))
            question = self._question(number, "play", position=before, moves=(move,), history=history)
            seen.append(Observation(question, reply, (step,)))
            ours, self.was_right = self._nearest(step, reply)
            if self.was_right and ours.over and not before.over and scores and judge.game.scores:
                seen.append(Observation(self._question(number, "score", position=ours), scores))
            if self._is_known(before, ours, reply):
                self._go_on(reply, ours)
        return seen

    def _is_known(self, before: Any, ours: Any, reply: Reply) -> bool:
        """Whether a reply tells how the game stands. After a wrong step, a value that it leaves out is a guess."""
        if reply.contents.get(OVER):
            return self.was_right and "final-position" not in self.judge.limits.lacks
        return self.was_right or not (self._unsent(before, reply) or self._unsent(ours, reply))

    def _question(self, number: int, op: str, **own: Any) -> LiveQuestion:
        return LiveQuestion(op, transcript=self.transcript, number=number, **own)

    def _nearest(self, sent: AnyStep, reply: Reply) -> tuple[Any, bool]:
        """The position that the rules lead to, and whether the program has it."""
        judge, before, move = self.judge, sent.before, sent.move
        if reply.trouble == "unsupported":
            return before, True
        steps = [sent if each == move else judge.step(before, each) for each in judge.readings(before, move)]
        for step in judge.with_own_shuffles(steps, reply):
            if not judge.compare(step.ruling.position, reply)[1]:
                return step.ruling.position, True
        return steps[0].ruling.position, False

    def _go_on(self, reply: Reply, ours: Any) -> None:
        """Take the program's position, with what it leaves out. One that is not valid ends the game."""
        judge, wire = self.judge, self.judge.game.wire
        if as_position(reply).trouble:
            return
        with suppress(InvalidInput):
            written = json.loads(reply.text)["position"]
            if written == wire.write_position(ours):
                self.position = self.as_written = ours
                return
            position = wire.read_unchecked(self._live.completed(judge.rules, written))
            for place in self._unsent(ours, reply):
                position = with_value(position, place, value_at(ours, place))
            wire.check_position(judge.rules, position)
            self.position, self.as_written = position, self._live.as_written(position, written)

    def _unsent(self, position: Any, reply: Reply) -> Sequence[Place]:
        """The optional values that a position has, and a reply does not."""
        optional = places_of(self.judge.game).optional
        return [
            Place(each.name, seat)
            for seat, holder in ((None, position), *enumerate(position.players))
            for each in fields(holder)
            if each.name in optional
            and each.default not in (MISSING, getattr(holder, each.name))
            and Place(each.name, seat) not in reply.contents
        ]
