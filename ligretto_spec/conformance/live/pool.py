"""The pool of a program that has `start` and `move`: it also plays games, and replays saved ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from ligretto_spec.conformance import generate, habits
from ligretto_spec.conformance.clients.client import Client
from ligretto_spec.conformance.clients.replies import Reply
from ligretto_spec.conformance.judge import Judge, Observation, Outcome
from ligretto_spec.conformance.plan import IMPOSSIBLE
from ligretto_spec.conformance.pool import MOST_KEPT, Pool, with_hints
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import LIVE_OPS
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Habit, StorageHabit
from ligretto_spec.support.questions import Question, Scenario, playing

from .games import Follower, LiveQuestion, Transcript, exchanged
from .steering import Choice, Chooser, Steering

_WHOLE, _SHORT = 500, 60
_SCHEDULE = (
    (0, _WHOLE),
    (0, _SHORT),
    (2, _WHOLE),
    (0, _SHORT),
    (1, _WHOLE),
    (0, _SHORT),
    (10, 180),
    (0, _SHORT),
    (3, _WHOLE),
)
"""Each game's place among the table sizes, and its most moves. Short games are for stalemates, which come early."""
_OVERRUN = 1.1
"""The last game may pass the budget by so much, to reach its end."""
_MOVES_FOR_A_START = 10
_ENOUGH_ALIKE = 6
"""A right step is only counted once so many have had each of its features."""
_PEEKS = 3
_OPENING = 80
_NOT_REACHED = "it did not come up in the live games"
_NO_SCORES = 'no live round ended with "scores" and the right position in the answer, and the program has no op "score"'


class LivePool(Pool):
    """An ordinary pool unless the program can play live games."""

    def __init__(self, client: Client, seed: int) -> None:
        super().__init__(client)
        ops = client.hello.limits.ops
        self.is_live = ops.issuperset(LIVE_OPS)
        self.is_only_live = self.is_live and "play" not in ops
        self.allowed: Sequence[Habit] = ()
        self.spent = 0.0
        """How much of the budget of moves the games so far have taken."""
        self.transcripts: list[Transcript] = []
        self.keeps_transcripts = False
        """Whether games are kept whole, to be read again under other rules."""
        self._steering, self._schedule = Steering(seed), cycle(_SCHEDULE)
        self._read_under: set[RuleSet] = set()
        self._routine: set[tuple[Transcript, int]] = set()
        self._refused: set[int] = set()
        """The table sizes that the program does not deal."""
        self._is_askable: dict[Scenario[RuleSet], bool] = {}
        self._peeked: list[Question] = []

    def ask_share(self, judge: Judge, scenario: Scenario[RuleSet], rules: RuleSet, share: int, seed: int) -> int:
        """No time is spent on making positions that the program cannot load."""
        if self.is_only_live and scenario not in self._is_askable:
            made = generate.stream(scenario, rules, generate.table_sizes(rules, judge.limits), seed)
            if questions := list(filter(None, islice(made, _PEEKS))):
                self._is_askable[scenario] = any(judge.limits.asks(each.op) for each in questions)
                self._peeked += questions
        is_askable = not self.is_only_live or self._is_askable.get(scenario, True)
        return super().ask_share(judge, scenario, rules, share, seed) if is_askable else 0

    def play(self, judge: Judge, budget: float) -> None:
        """Play games until all games have taken about so many moves."""
        is_stale = True
        while self.spent < budget and not (self.is_full or self.client.has_given_up("deal")):
            sizes = [each for each in generate.table_sizes(judge.rules, judge.limits) if each not in self._refused]
            if not sizes:
                return
            judge, known = habits.lenient(self, judge, self.allowed) if is_stale else judge, len(self.observations)
            table, longest = next(self._schedule)
            if longest > _SHORT or (judge.conformance.remedy and judge.limits.has(judge.conformance.remedy.do)):
                players = sizes[min(table, len(sizes) - 1)]
                left = (budget * _OVERRUN - self.spent) / _cost(players)
                self._play_one(judge, players, round(min(longest / _cost(players), left)))
            # A wrong answer may show a habit, or a kind of move that the program does not have.
            is_stale = any(judge.outcome(seen).failed for seen in islice(self.observations.values(), known, None))

    def _play_one(self, judge: Judge, players: int, longest: int) -> None:
        transcript = Transcript(Question("deal", players=players, seed=self._steering.rng.randrange(10**6)))
        self._send_live(judge, transcript, transcript.deal, self.request(judge, transcript.deal) | {"op": "start"})
        follower = Follower(self._tolerant(judge), transcript)
        self._keep(judge, follower.dealt())
        if transcript.exchanges[0].reply.trouble in ("error", "unsupported"):
            self._refused.add(players)
        chooser = Chooser(self._steering, judge, follower, self.client, hurried=longest == _SHORT)
        for choice in islice(chooser.choices(), longest):
            self._make(judge, follower, choice, chooser.with_order(choice.step))
        self.spent += _MOVES_FOR_A_START + _cost(players) * len(transcript.exchanges)
        if self.keeps_transcripts:
            self.transcripts.append(transcript)
            self._read_under.add(judge.rules)

    def _make(self, judge: Judge, follower: Follower, choice: Choice, move: Any) -> None:
        transcript, hints = follower.transcript, judge.conformance.hints(follower.as_written, move)
        request = {"op": "move", "move": with_hints(judge.game.wire.write_move(move), hints)}
        self._send_live(judge, transcript, playing(follower.position, move), request)
        for seen in follower.moved(number := len(transcript.exchanges) - 1):
            if self._is_routine(judge, choice, seen):
                self.not_kept += 1
                self._routine.update([(transcript, number)] if self.keeps_transcripts else [])
            else:
                self._keep(judge, seen)

    def _send_live(self, judge: Judge, transcript: Transcript, question: Question, request: Data) -> None:
        last = transcript.exchanges[-1].reply if transcript.exchanges else None
        transcript.exchanges.append(exchanged(self.client, judge.rules, question, request, last))

    def _is_routine(self, judge: Judge, choice: Choice, seen: Observation) -> bool:
        """Whether a step is right, and shows neither a habit nor anything that earlier ones have not."""
        step, covered = choice.step, self._steering.covered
        is_plain = isinstance(seen.question, LiveQuestion) and seen.question.moves and not seen.question.history
        is_known = bool(is_plain) and all(covered[each] >= _ENOUGH_ALIKE for each in choice.features)
        is_alike = is_known and judge.readings(step.before, step.move) == [step.move]
        return (is_alike or len(self.observations) >= MOST_KEPT) and judge.outcome(seen).passed

    def _tolerant(self, judge: Judge) -> Judge:
        """The judge that follows a game. It has every storage habit, since one may first show in any step."""
        return replace(judge, habits=tuple(each for each in self.allowed if isinstance(each, StorageHabit)))

    def _keep(self, judge: Judge, seen: Observation) -> None:
        """A wrong step that the program also gets wrong when it is loaded is kept in that form, which can shrink."""
        question = seen.question
        if question.moves and not self.is_only_live and judge.outcome(seen).failed:
            loaded = self.ask(judge, playing(question.position, *question.moves))
            if loaded and loaded.failed:
                return
        self.observations[question] = seen

    def read_again(self, judge: Judge) -> None:
        """Follow every game under other rules, which can make another position of the same answer."""
        if self._read_under <= {judge.rules}:
            return
        self._read_under = {judge.rules}
        self.observations = {question: seen for question, seen in self.observations.items() if not question.is_live}
        for transcript in self.transcripts:
            follower = Follower(self._tolerant(judge), transcript)
            for seen in follower.observations():
                assert isinstance(seen.question, LiveQuestion)
                if not (
                    follower.was_right and seen.question.moves and (transcript, seen.question.number) in self._routine
                ):
                    self.observations[seen.question] = seen

    def count_right(self, judge: Judge) -> int:
        """How many of the first steps of the games so far some rules explain."""
        followers = (Follower(self._tolerant(judge), each) for each in self.transcripts)
        return sum(follower.was_right for follower in followers for _ in islice(follower.observations(), _OPENING))

    def conclude(self, judge: Judge) -> None:
        """Bring the pool in line with the habits and limits that the program turns out to have."""
        # A position may have been completed for a habit that it does not have.
        for question in list(self.observations):
            if isinstance(question, LiveQuestion) and not question.is_faithful(judge):
                del self.observations[question]
        if self.is_only_live:
            self._explain_withheld(judge)

    def _explain_withheld(self, judge: Judge) -> None:
        """Where moves stand in for a missing op, `hello` has barred a rule's moves, or no game has reached them."""
        missing = {op for op in ("play", "fits", "score") if not judge.limits.asks(op)}
        with_them = replace(judge, limits=replace(judge.limits, ops=judge.limits.ops | missing))
        questions = [*(each.seen.question for each in self.withheld.values()), *self._peeked]
        self.withheld = {sort: each for sort, each in self.withheld.items() if each.seen.question.op not in missing}
        for question in (each for each in questions if each.op in missing):
            if (plan := with_them.plan(question)).skipped != IMPOSSIBLE:
                why = _NO_SCORES if question.op == "score" else plan.skipped or _NOT_REACHED
                self.withheld[question] = Outcome(Observation(question, Reply()), plan.steps, skipped=why)


def _cost(players: int) -> float:
    """A move at a large table takes longer, so it counts for more of the budget."""
    return max(1, players / 4)
