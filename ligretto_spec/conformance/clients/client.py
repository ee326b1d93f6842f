"""Putting requests to one program, without waiting on it for ever."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import TypeAlias, TypeVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.questions import Question

from .hello import Hello, read_hello
from .process import ProcessProgram
from .program import Function, FunctionProgram, NoAnswer, Program
from .replies import Reply, read_reply

T = TypeVar("T")
Subject: TypeAlias = Function | Sequence[str | os.PathLike[str]]
"""A function from request to answer, or a command as a list of words."""
Reader: TypeAlias = Callable[[AnyGame, RuleSet, Question, Data], Reply]

_PATIENCE = 2.9
"""How many timeouts' worth of time may go to crashes and silences in all."""
_RESTARTS_IN_VAIN = 6
"""For a kind of question that the program has never answered."""


class CouldNotRun(Exception):
    """The program cannot be tested at all."""

    def __init__(self, why: str, log: str = "") -> None:
        super().__init__(why)
        self.log = log


@contextmanager
def connect(subject: Subject, game: str, timeout: float) -> Iterator["Client"]:
    """Start a program and greet it, or raise `CouldNotRun`. It is ended afterwards."""
    if not 0 < timeout <= 3600:
        raise InvalidInput(f"timeout: expected more than 0 and at most 3600 seconds, not {timeout}.")
    program = _program(subject, timeout)
    try:
        yield Client(program, _hello(program, game), timeout)
    finally:
        program.close()


def _program(subject: Subject, timeout: float) -> Program:
    if callable(subject):
        return FunctionProgram(subject)
    if isinstance(subject, str) or not isinstance(subject, Sequence) or not subject:
        raise InvalidInput(f'expected a function, or a command such as ["node", "adapter.js"], not {quoted(subject)}.')
    return ProcessProgram([os.fspath(word) for word in subject], timeout)


def _hello(program: Program, game: str) -> Hello:
    try:
        return read_hello(program.greet(), game)
    except NoAnswer as trouble:
        raise CouldNotRun(f"The program did not answer hello: {trouble}.", trouble.log) from None
    except InvalidInput as error:
        raise CouldNotRun(f"The program's answer to hello cannot be used: {error}") from None


class Client:
    """Restarts a program that dies, and stops asking a kind of question on which it keeps dying."""

    def __init__(self, program: Program, hello: Hello, timeout: float) -> None:
        self.hello = hello
        self._program, self._timeout = program, timeout
        self._lost: Counter[str] = Counter()
        """Milliseconds spent on crashes and silences, by kind of question."""
        self._restarts: Counter[str] = Counter()
        self._answered: set[str] = set()

    @property
    def is_process(self) -> bool:
        """Whether a crash ends the program, and its game with it."""
        return self._program.is_costly

    @property
    def exhausted(self) -> bool:
        """Whether the program has used up all the time that crashes and silences may take."""
        return self._lost.total() > 1000 * self._timeout * _PATIENCE

    def has_given_up(self, kind: str, *, insist: bool = False) -> bool:
        """Whether a kind of question is no longer asked. Shrinking insists, and gets a little further."""
        if kind not in self._answered and self._restarts[kind] >= _RESTARTS_IN_VAIN * (2 if insist else 1):
            return True
        return self.exhausted or (self._lost[kind] > 1000 * self._timeout / 4 and not insist)

    def as_sent(self, request: Data) -> Data:
        """A program that has no `deal` is asked to `start`."""
        return request | {"op": "start"} if request["op"] == "deal" and "deal" not in self.hello.limits.ops else request

    def ask(self, rules: RuleSet, question: Question, request: Data, read: Reader = read_reply) -> Reply:
        """Send a question as this request, and read the answer."""
        return self._ask(rules, question, self.as_sent(request), None, read)

    def ask_each(self, rules: RuleSet, asks: Iterable[tuple[Question, Data, T]]) -> Iterator[tuple[Question, Reply, T]]:
        """Ask many questions, each with its request and anything to keep beside it. Read all that this yields.

        The program works on one question while we read the last answer and make the next question.
        """
        sent = ((question, self.as_sent(request), kept) for question, request, kept in asks)
        for current, following in pairwise(chain(sent, [None])):
            if current and not self.has_given_up(current[0].kind):
                question, request, kept = current
                ahead = following[1] if following and not self.has_given_up(following[0].kind) else None
                yield question, self._ask(rules, question, request, ahead, read_reply), kept

    def _ask(self, rules: RuleSet, question: Question, request: Data, following: Data | None, read: Reader) -> Reply:
        start = time.monotonic()
        try:
            answer = self._program.ask(request, following)
        except NoAnswer as trouble:
            if self._program.is_costly and trouble.kind != "malformed":
                self.restart()
                self._lost[question.kind] += round(1000 * (time.monotonic() - start))
                self._restarts[question.kind] += 1
            return Reply(trouble=trouble.kind, what=str(trouble), log=trouble.log)
        self._answered.add(question.kind)
        return read(self.hello.game, rules, question, answer)

    def restart(self) -> bool:
        """Start the program afresh, and return whether that worked. A function cannot be restarted."""
        if not self._program.is_costly or self.exhausted:
            return False
        try:
            self._program.greet()
        except NoAnswer:
            self._lost["hello"] += round(1000 * self._timeout * _PATIENCE) + 1
            return False
        return True
