"""All that a program has answered. Rules, habits and findings are worked out from this one pool."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, tee
from random import Random
from typing import Any, TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.contents import Contents, Difference
from ligretto_spec.support.questions import AnyStep, Question, Scenario, playing, steps_of, write_request

from . import generate
from .clients.client import Client
from .clients.replies import Reply
from .judge import Judge, Observation, Outcome
from .plan import IMPOSSIBLE

CANNOT_HOLD = "the program cannot hold such positions"
_GIVEN_UP = "the program kept crashing or hanging"
_TRIES_FOR_EACH = 4
_MOST_BARRED_IN_A_ROW = 40
MOST_KEPT = 20_000
"""Past this many answers, right ones are only counted, so that a long run needs no more memory."""
_MOST_KEPT_WITH_FAILURES = 60_000
_Planned: TypeAlias = tuple[Question, Sequence[AnyStep]]


class Pool:
    """Asks each question once, and keeps the answer."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.sends_rules = False
        self.observations: dict[Question, Observation] = {}
        self.not_kept = 0
        self.withheld: dict[object, Outcome] = {}
        """One question of each sort that was not asked, with the reason."""
        self._begun: dict[object, Iterator[Question | None]] = {}
        """Streams that the search for the rules drew on. Their first questions need not be made again."""
        self._loads: dict[object, Reply] = {}
        self._can_load: bool | None = None

    @property
    def is_full(self) -> bool:
        """Whether no more questions are asked, since the program keeps dying or nearly always fails."""
        return self.client.exhausted or len(self.observations) >= _MOST_KEPT_WITH_FAILURES

    def request(self, judge: Judge, question: Question) -> Data:
        """A question as it is sent, with its hints."""
        return self._request(
            judge, question, judge.hints(steps_of(judge.game, judge.rules, question.position, question.moves))
        )

    def _request(self, judge: Judge, question: Question, hints: Iterable[Data]) -> Data:
        request = write_request(judge.game, judge.rules, question)
        if question.moves:
            request["moves"] = [with_hints(move, own) for move, own in zip(request["moves"], hints, strict=True)]
        return request | {"rules": write_rules(judge.rules)} if self.sends_rules else request

    def ask(self, judge: Judge, question: Question) -> Outcome | None:
        """The outcome of a question, if it may be asked. It is asked even if its kind makes the program crash."""
        if question not in self.observations:
            plan = judge.plan(question)
            if plan.skipped or self.client.has_given_up(question.kind, insist=True):
                return None
            reply = self.client.ask(judge.rules, question, self._request(judge, question, judge.hints(plan.steps)))
            self.observations[question] = Observation(question, reply, plan.steps)
        return self.outcome(judge, self.observations[question])

    def probe(self, rules: RuleSet, question: Question) -> Contents | None:
        """The answer to a question that need not suit any rules. It is not kept."""
        if not self.client.hello.limits.asks(question.op) or self.client.has_given_up(question.kind):
            return None
        judge = Judge(rules)
        hints = [judge.conformance.hints(question.position, move) for move in question.moves]
        reply = self.client.ask(rules, question, self._request(judge, question, hints))
        return None if reply.trouble else reply.contents

    def ask_each(self, judge: Judge, questions: Iterable[Question]) -> None:
        """Ask those that may be asked."""
        self._ask_planned(judge, filter(None, (self._planned(judge, [question]) for question in questions)))

    def ask_share(self, judge: Judge, scenario: Scenario[RuleSet], rules: RuleSet, share: int, seed: int) -> int:
        """Ask so many of a scenario's questions under some rules, as far as it has any. Return how many that was."""
        key = scenario, rules, seed
        made = self._begun.pop(key, None) or generate.stream(
            scenario, rules, generate.table_sizes(rules, judge.limits), seed
        )
        if judge.limits.probing:
            made, self._begun[key] = tee(made)
        tries = islice(made, max(share * _TRIES_FOR_EACH, _MOST_BARRED_IN_A_ROW))
        return self._ask_planned(judge, islice(self._askable(judge, tries), share))

    def _askable(self, judge: Judge, made: Iterable[Question | None]) -> Iterator[_Planned]:
        barred = 0
        for question in made:
            if planned := question and self._planned(judge, _fallbacks(judge, question)):
                yield planned
            barred = 0 if planned else barred + 1
            if barred > _MOST_BARRED_IN_A_ROW or self.is_full:
                return

    def _planned(self, judge: Judge, questions: Iterable[Question]) -> _Planned | None:
        """The first of some questions that may be asked."""
        for question in questions:
            plan = judge.plan(question)
            skipped = plan.skipped or (_GIVEN_UP if self.client.has_given_up(question.kind) else "")
            if not skipped:
                return question, plan.steps
            if skipped != IMPOSSIBLE:
                sort = skipped, question.kind, plan.steps[-1].ruling.steps if plan.steps else ()
                self.withheld.setdefault(sort, Outcome(Observation(question, Reply()), plan.steps, skipped=skipped))
        return None

    def _ask_planned(self, judge: Judge, planned: Iterable[_Planned]) -> int:
        """Ask those that are new, and count them all."""
        counter = count()
        asks = (
            (question, self._request(judge, question, judge.hints(steps)), steps)
            for (question, steps), _ in zip(planned, counter, strict=False)
            if question not in self.observations
        )
        for question, reply, steps in self.client.ask_each(judge.rules, asks):
            seen = Observation(question, reply, steps)
            if len(self.observations) >= MOST_KEPT and replace(judge).outcome(seen).passed:
                self.not_kept += 1
            else:
                self.observations[question] = seen
        return next(counter)

    def outcomes(self, judge: Judge) -> list[Outcome]:
        """Every answer, judged."""
        return [self.outcome(judge, seen) for seen in self.observations.values()]

    def outcome(self, judge: Judge, seen: Observation) -> Outcome:
        """A wrong answer is no evidence against a rule if the program cannot hold its position."""
        outcome, position = judge.outcome(seen), seen.question.position
        if outcome.failed and position is not None and seen.reply.trouble != "silence" and not seen.question.is_live:
            return replace(outcome, skipped=CANNOT_HOLD) if self.changes_on_loading(judge, position) else outcome
        return outcome

    def changes_on_loading(self, judge: Judge, position: Any) -> list[Difference]:
        """How a position comes back changed from a `play` with no moves."""
        reply = self.load(judge, position)
        if reply is None or reply.trouble in ("malformed", "silence"):
            return []
        if reply.trouble and not self._loads_at_all(judge):
            return []
        exact = replace(judge, limits=replace(judge.limits, probing=False)) if judge.limits.probing else judge
        return exact.compare(position, reply)[1]

    def load(self, judge: Judge, position: Any) -> Reply | None:
        """The answer to a `play` with no moves, if the program can be asked one."""
        if position not in self._loads:
            if (
                "play" not in judge.limits.ops
                or self._can_load is False
                or self.client.has_given_up("play", insist=True)
            ):
                return None
            question = playing(position)
            self._loads[position] = self.client.ask(judge.rules, question, self._request(judge, question, ()))
        return self._loads[position]

    def _loads_at_all(self, judge: Judge) -> bool:
        """Some adapters take no empty list of moves. They show it on a position in which they have made a move."""
        if self._can_load is None:
            played = (seen for seen in self.observations.values() if seen.question.moves and not seen.reply.trouble)
            replies = [self.load(judge, seen.question.position) for seen in islice(played, 1)]
            self._can_load = any(reply and not reply.trouble for reply in replies)
        return self._can_load


def with_hints(move: Data, hints: Data) -> Data:
    """A move as it is sent. A race has the hints of each play in that play."""
    plays = [play | more for play, more in zip(move.get("plays", ()), hints.get("plays", ()), strict=True)]
    return move | hints | ({"plays": plays} if "plays" in move else {})


def _fallbacks(judge: Judge, question: Question) -> Iterator[Question]:
    """A question, and then the nearest ones that a partial engine might be asked instead."""
    moves = question.moves
    if len(moves) == 1 and getattr(moves[0], "card", None) is None:
        # Rules that the program may be following can need a shuffle, and the others ignore it.
        for rules in judge.doubts:
            if judge.game.judge(rules, question.position, moves[0]).code in judge.conformance.chance_codes:
                question = playing(
                    question.position, judge.game.shuffled(rules, question.position, moves[0], Random(0))
                )
                break
    yield question
    if len(moves) > 1 and (reached := len(judge.plan(question).steps)):
        yield from (playing(question.position, *moves[:some]) for some in (reached, reached - 1) if some)
    if moves and "play" not in judge.limits.ops and hasattr(moves[0], "player"):
        yield Question("legal", question.position, player=moves[0].player)
