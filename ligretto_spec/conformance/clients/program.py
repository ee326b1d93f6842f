"""What the tools need of a program under test, and a Python function as such a program."""

import json
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Literal, TypeAlias

from ligretto_spec.protocol.data import Data, Json
from ligretto_spec.protocol.game import PROTOCOL

Function: TypeAlias = Callable[[dict[str, Json]], object] | Callable[[dict[str, object]], object]
"""A request in, its answer out."""

HELLO: Data = {"op": "hello", "protocol": PROTOCOL}


class NoAnswer(Exception):
    """The program crashed, kept silent, or answered past a limit."""

    def __init__(self, kind: Literal["crash", "silence", "malformed"], what: str, log: str = "") -> None:
        super().__init__(what)
        self.kind = kind
        self.log = log
        """The tail of its standard error, or of the traceback. Raw: escape it before it is shown."""


class Program(ABC):
    """Something that answers requests."""

    is_costly: bool = False
    """Whether a crash costs a restart."""

    @abstractmethod
    def ask(self, request: Data, following: Data | None = None) -> Data:
        """The answer to a request, to which an `id` is added. Raises `NoAnswer`.

        Once it has answered, the program may start on `following`, which is the request that will be asked next.
        """

    def greet(self) -> Data:
        """The answer to `hello`."""
        return self.ask(HELLO)

    @abstractmethod
    def close(self) -> None:
        """Leave nothing running."""


class FunctionProgram(Program):
    """A function in this process. It gets, and gives, only what would survive a trip through JSON."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self._asked = 0

    def ask(self, request: Data, following: Data | None = None) -> Data:
        self._asked += 1
        try:
            result = self._function(json.loads(json.dumps({"id": self._asked, **request})))
        except (Exception, SystemExit) as error:
            log = "".join(traceback.format_tb(error.__traceback__)[1:][-2:])
            raise NoAnswer("crash", f"the function raised {type(error).__name__}: {str(error)[:200]}", log) from None
        if not isinstance(result, Mapping):
            raise NoAnswer("crash", f"the function returned {type(result).__name__}, not a dict")
        try:
            answer: Data = json.loads(json.dumps(dict(result), allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise NoAnswer("crash", f"the function's answer is not JSON: {error}") from None
        return answer

    def close(self) -> None:
        """There is nothing to end."""
