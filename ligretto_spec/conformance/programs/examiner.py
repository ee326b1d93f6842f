"""Putting questions to one program, without waiting on it for ever."""

import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from ligretto_spec.conformance.asking.compare import differences
from ligretto_spec.conformance.asking.trials import IMPOSSIBLE, kind_of_question, objection, trial_of
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import Ask, Difference, Trial, conformance_of

from .hello import Greeting, allowances, read_greeting
from .process import ProcessProgram
from .program import Function, FunctionProgram, NoAnswer, Program

Subject: TypeAlias = Function | Sequence[str | os.PathLike[str]]
"""A function from request to answer, or a command as a list of words."""

_PATIENCE = 2.9
"""How many timeouts' worth of time may go to crashes and silences in all."""
_RESTARTS_IN_VAIN = 6
"""For a kind of question that the program has never answered."""
_REPLIES_KEPT = 10_000


class CouldNotRun(Exception):
    """The program cannot be tested at all."""

    def __init__(self, why: str, log: str = "") -> None:
        super().__init__(why)
        self.log = log


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What came back."""

    got: Data = field(default_factory=dict)
    trouble: Literal["error", "crash", "silence"] | None = None
    what: str = ""
    """The trouble, in words."""
    log: str = ""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """One question, asked and judged."""

    trial: Trial[RuleSet]
    sent: Data
    reply: Reply
    wrong: Sequence[Difference] = ()
    declined: str = ""
    """Why the answer says nothing either way."""

    @property
    def failed(self) -> bool:
        """Whether it shows a fault."""
        return bool(self.wrong or self.reply.trouble) and not self.declined

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return not (self.wrong or self.reply.trouble or self.declined)


@contextmanager
def examining(subject: Subject, game: str, timeout: float) -> Iterator["Examiner"]:
    """Start a program and greet it, or raise `CouldNotRun`. It is ended afterwards."""
    if not 0 < timeout <= 3600:
        raise InvalidInput(f"timeout: expected more than 0 and at most 3600 seconds, not {timeout}.")
    program = _program(subject, timeout)
    try:
        yield Examiner(program, _greeting(program, game), timeout)
    finally:
        program.close()


def _program(subject: Subject, timeout: float) -> Program:
    if callable(subject):
        return FunctionProgram(subject)
    if isinstance(subject, str) or not isinstance(subject, Sequence) or not subject:
        raise InvalidInput(f'expected a function, or a command such as ["node", "adapter.js"], not {quoted(subject)}.')
    return ProcessProgram([os.fspath(word) for word in subject], timeout)


def _greeting(program: Program, game: str) -> Greeting:
    try:
        return read_greeting(program.greet(), game)
    except NoAnswer as trouble:
        raise CouldNotRun(f"The program did not answer hello: {trouble}.", trouble.log) from None
    except InvalidInput as error:
        raise CouldNotRun(f"The program's answer to hello cannot be used: {error}") from None


class Examiner:
    """Asks each question once, and stops asking a kind of question on which the program keeps dying."""

    def __init__(self, program: Program, greeting: Greeting, timeout: float) -> None:
        self.greeting = greeting
        self.game, self.hello = greeting.game, greeting.hello
        self.doubts: Sequence[RuleSet] = ()
        """Other rule sets that the program may be following. No position is sent that is impossible under one."""
        self.sends_rules = False
        self.troubles: list[Data] = []
        """The questions that cost a restart."""
        self._program, self._timeout = program, timeout
        self._replies: dict[str, Reply] = {}
        self._lost: Counter[tuple[object, ...]] = Counter()
        """Milliseconds spent on crashes and silences, by kind of question."""
        self._restarts: Counter[tuple[object, ...]] = Counter()
        self._answered: set[tuple[object, ...]] = set()

    @property
    def exhausted(self) -> bool:
        """Whether the program has used up our patience."""
        return self._lost.total() > 1000 * self._timeout * _PATIENCE

    def trial(self, rules: RuleSet, request: Data, *, wary: bool = False) -> Trial[RuleSet] | None:
        """The question with its answer, if it is valid and the program may be asked it."""
        trial = trial_of(rules, request, self.hello, wary) if request["op"] in self.hello.ops else None
        return trial if trial and not self.objection(trial) else None

    def objection(self, trial: Trial[RuleSet]) -> str | None:
        """Why the program may not be asked a question."""
        position = trial.request.get("position")
        if position and not all(conformance_of(self.game).is_possible(rules, position) for rules in self.doubts):
            return IMPOSSIBLE
        return objection(trial)

    def attempt(self, rules: RuleSet, request: Data) -> Outcome | None:
        """Ask a question if it may be asked, even one of a kind that makes the program crash."""
        trial = self.trial(rules, request)
        return self.examine(trial, insist=True) if trial else None

    def examine(self, trial: Trial[RuleSet], *, insist: bool = False) -> Outcome:
        """Ask a question, and judge the reply."""
        return self.start(trial, insist=insist)()

    def start(self, trial: Trial[RuleSet], *, insist: bool = False, ahead: bool = False) -> Callable[[], Outcome]:
        """A function that gives a question's outcome. Call it before anything else is asked.

        With `ahead`, the program works on the question meanwhile.
        """
        sent = conformance_of(self.game).hinted(trial.rules, trial.request)
        if self.sends_rules:
            sent = {**sent, "rules": write_rules(trial.rules)}
        key = json.dumps(sent)
        if ahead and key not in self._replies and not self._is_given_up(kind_of_question(sent), insist):
            self._program.send_ahead(sent)

        def finish() -> Outcome:
            if reply := self._reply(key, sent, insist):
                return self.judged(trial, sent, reply)
            return Outcome(trial=trial, sent=sent, reply=Reply(), declined="the program kept crashing or hanging")

        return finish

    def judged(self, trial: Trial[RuleSet], sent: Data, reply: Reply) -> Outcome:
        """What a reply comes to, as the answer to a question."""
        declined = ""
        if reply.got.get("unsupported") not in (None, False):
            declined = f"the program answered unsupported: {quoted(reply.got['unsupported'])}"
        elif reply.trouble and conformance_of(self.game).is_foreign(trial):
            declined = "neither these rules nor the program have that move"
        wrong = () if declined or reply.trouble else differences(trial, reply.got)
        return Outcome(trial=trial, sent=sent, reply=reply, wrong=wrong, declined=declined)

    def passes_under(self, rules: RuleSet, outcome: Outcome, *, even_if_unfair: bool = False) -> bool | None:
        """Whether an answer is right under other rules; `None` if the question is not theirs to ask."""
        trial = trial_of(rules, outcome.trial.request, self.hello, wary=True)
        if trial is None or (not even_if_unfair and self.objection(trial)):
            return None
        return self.judged(trial, outcome.sent, outcome.reply).passed

    def passes_afresh(self, outcome: Outcome) -> bool:
        """Whether a program that is started again gives the right answer. A function cannot be."""
        if not self._program.is_costly or self.exhausted or outcome.reply.trouble == "silence":
            return False
        self._restart()
        return self.judged(outcome.trial, outcome.sent, self._ask(outcome.sent)).passed

    def is_allowable(self, outcome: Outcome) -> bool:
        """Whether entries of `lacks`, other than refusal codes, could make an answer pass."""
        hello = replace(self.hello, lacks=frozenset(allowances(self.game)) - set(self.game.book.codes))
        return self.judged(replace(outcome.trial, hello=hello), outcome.sent, outcome.reply).passed

    def is_in_doubt(self, outcome: Outcome) -> bool:
        """Whether an answer is right under another rule set that the program may be following."""
        return any(self.passes_under(rival, outcome, even_if_unfair=True) for rival in self.doubts)

    def asker(self, rules: RuleSet) -> Ask:
        """A function that gives the program's answers to what it may be asked under these rules."""

        def ask(request: Data) -> Data | None:
            trial = self.trial(rules, request)
            outcome = trial and self.examine(trial)
            return outcome.reply.got if outcome and not (outcome.declined or outcome.reply.trouble) else None

        return ask

    def probe(self, request: Data) -> Data | None:
        """The program's answer to a request that may suit no rule set, an error included; `None` for a crash."""
        reply = self._reply(json.dumps(request), request, insist=False) if request["op"] in self.hello.ops else None
        return reply.got if reply and reply.trouble in (None, "error") else None

    def _reply(self, key: str, sent: Data, insist: bool) -> Reply | None:
        if key in self._replies:
            return self._replies[key]
        kind = kind_of_question(sent)
        if self._is_given_up(kind, insist):
            return None
        start, reply = time.monotonic(), self._ask(sent)
        if reply.trouble in ("crash", "silence") and self._program.is_costly:
            self.troubles.append(sent)
            self._restart()
            self._lost[kind] += round(1000 * (time.monotonic() - start))
            self._restarts[kind] += 1
        else:
            self._answered.add(kind)
        if len(self._replies) < _REPLIES_KEPT:
            self._replies[key] = reply
        return reply

    def _is_given_up(self, kind: tuple[object, ...], insist: bool) -> bool:
        if kind not in self._answered and self._restarts[kind] >= _RESTARTS_IN_VAIN * (1 + insist):
            return True
        return self.exhausted or (self._lost[kind] > 1000 * self._timeout / 4 and not insist)

    def _restart(self) -> None:
        try:
            self._program.greet()
        except NoAnswer:
            self._lost[("hello",)] += round(1000 * self._timeout * _PATIENCE)

    def _ask(self, sent: Data) -> Reply:
        try:
            got = {key: value for key, value in self._program.ask(sent).items() if key != "id"}
        except NoAnswer as trouble:
            return Reply(trouble=trouble.kind, what=str(trouble), log=trouble.log)
        if got.get("error") not in (None, False):
            return Reply(got=got, trouble="error", what=f"an error: {quoted(got['error'], 300)}")
        return Reply(got=got)
